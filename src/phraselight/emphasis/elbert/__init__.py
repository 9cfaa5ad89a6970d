"""The scorers of the EL-BERT paper, a BiLSTM and a CRF, and their features. They need torch."""
