"""YouTube's SBV captions. They have no tags, so the marks go into another format."""

from phraselight.documents.transcript import read as read, write as write

TARGETS = ("srt", "vtt", "sbv", "ass", "transcript")
OPTIONS = ()
