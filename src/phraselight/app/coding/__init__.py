"""The app's coding screen."""
