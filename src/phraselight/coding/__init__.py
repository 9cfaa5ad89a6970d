"""Several codes for each answer, learnt from the rows that the user has coded."""
