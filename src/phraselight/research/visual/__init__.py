"""Visually-Enhanced Phrase Understanding (Hsu et al. 2023): its baselines and its tables."""
