"""`Groups`: making, correcting, assigning to, saving and showing them."""
