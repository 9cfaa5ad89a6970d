"""Fonts, their metrics, and theme files, for cards and captions alike."""
