"""Pretrained models that turn a text or a picture into a vector."""
