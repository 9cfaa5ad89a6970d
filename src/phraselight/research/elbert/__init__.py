"""The EL-BERT paper's models, tables and figure. The models need the models extra."""
