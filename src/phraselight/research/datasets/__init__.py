"""Readers and downloads for the public benchmark data."""
