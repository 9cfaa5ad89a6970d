"""The models of the EL-BERT paper. They need the models extra."""
