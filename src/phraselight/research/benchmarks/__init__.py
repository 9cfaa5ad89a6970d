"""The papers' tables, measured here and set beside the published figures."""
