"""Drawing captions on a recording."""
