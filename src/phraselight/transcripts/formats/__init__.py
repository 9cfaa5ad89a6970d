"""The caption formats. A new one needs a module here, and a row in `FORMATS`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from phraselight.errors import UsageError
from phraselight.text.look import Look
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.formats import ass, recognizers, stored, subrip
from phraselight.transcripts.reading.asides import without_confidence
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.reading.cues import Contents, read_blocks
from phraselight.transcripts.words import without_stops


class Format(NamedTuple):
    endings: tuple[str, ...]
    parse: Callable[[str, str], list[Block]]
    """The blocks of a file's text, given what messages call the file."""
    write: Callable[[list[Cue], Look], str] | None


FORMATS = {
    "srt": Format((".srt",), partial(subrip.parse, vtt=False), subrip.write_srt),
    "vtt": Format((".vtt",), partial(subrip.parse, vtt=True), subrip.write_vtt),
    "sbv": Format((".sbv",), subrip.parse_sbv, subrip.write_sbv),
    "ass": Format((".ass", ".ssa"), ass.parse, ass.write),
    "json": Format((".json", ".json3"), recognizers.parse, None),
}
"""JSON is read in any recogniser's shape or in ours, and is written in ours."""

ENDINGS = {ending: name for name, format in FORMATS.items() for ending in format.endings}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise UsageError(
            f"{path} is not a caption file with times. Its name should end in one of: "
            f"{', '.join(ENDINGS)}."
        )
    return ENDINGS[path.suffix.lower()]


def read(text: str, format: str, name: str, language: str | None) -> Contents:
    """`name` is what messages call the file. With no `language`, it is detected."""
    if format == "json" and stored.is_ours(text):
        return stored.read(text, name, language)
    blocks = without_confidence(FORMATS[format].parse(text, name))
    return read_blocks(blocks, name, language, is_recognized=format == "json")


def write(contents: Contents, format: str, look: Look, *, punctuation: bool) -> str:
    """Without `punctuation`, subtitles lack commas and full stops. JSON keeps everything."""
    if not (writer := FORMATS[format].write):
        return stored.write(contents)
    cues = list(contents.cues)
    if not punctuation:
        cues = [replace(cue, words=tuple(without_stops(cue.words))) for cue in cues]
    return writer(cues, look)
