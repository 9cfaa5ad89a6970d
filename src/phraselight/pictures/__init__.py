"""Pictures of phrases: those that a generator makes, and those that the user has."""
