"""Captions for video: a transcript cut into screens, and drawn in a look."""
