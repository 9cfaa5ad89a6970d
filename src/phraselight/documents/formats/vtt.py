"""WebVTT captions, which are marked as SubRip's are."""

from phraselight.documents.formats.srt import read as read, write as write

TARGETS = ("vtt", "srt", "sbv", "ass", "transcript")
OPTIONS = ()
