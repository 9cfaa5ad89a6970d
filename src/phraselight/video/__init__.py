"""Video and sound: listening to a recording, and drawing captions on it."""
