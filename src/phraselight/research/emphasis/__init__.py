"""Rebuilding the bundled emphasis models."""
