"""The page on which a draft is corrected. It parses, calls and shows, as the command line does."""
