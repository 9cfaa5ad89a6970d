"""The report of a coding. The app shows the same view of shares and answers."""
