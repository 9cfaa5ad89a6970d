"""Phrases become vectors: the views, and the encoders behind them."""
