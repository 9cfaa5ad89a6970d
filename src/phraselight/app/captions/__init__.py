"""Correcting the captions of a recording, or a file of captions by itself."""
