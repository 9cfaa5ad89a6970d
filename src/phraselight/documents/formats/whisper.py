"""JSON transcripts: ours, and those of Whisper and other recognisers."""

from phraselight.documents.transcript import read as read, write as write

TARGETS = ("ass", "srt", "vtt", "sbv", "transcript")
OPTIONS = ()
