"""Stressing the words of a document, which is written back with its marks."""
