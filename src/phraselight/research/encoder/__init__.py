"""Rebuilds the bundled phrase encoders, and the vocabulary of the multilingual models."""
