"""A card for each row of a sheet: its options, its file name and the batch."""
