"""The EL-BERT paper's tables and figure."""
