"""The two papers' own models, baselines and tables. Imported only when one is asked for."""
