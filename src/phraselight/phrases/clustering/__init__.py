"""Vectors become labels: found groups, a codebook's groups, and duplicates."""
