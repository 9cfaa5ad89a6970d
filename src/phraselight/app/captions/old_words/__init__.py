"""What captions shared with words, until they are rebuilt on Transcript."""
