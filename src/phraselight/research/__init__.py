"""The two papers' models and tables, the benchmarks and their data, and the encoders' rebuild."""
