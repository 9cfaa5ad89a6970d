"""Labels get names."""
