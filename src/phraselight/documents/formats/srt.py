"""SubRip captions."""

from typing import Any

from phraselight.documents.captions import subrip
from phraselight.documents.captions.cue import Cue
from phraselight.documents.captions.transcript import to_lay_out
from phraselight.documents.captions.writing import write_captions
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document

TARGETS = ("srt", "ass")
OPTIONS = ()


def cues(conversion: Conversion) -> list[Cue]:
    return subrip.cues_of(conversion, vtt=False)


def read(conversion: Conversion) -> Document[Any]:
    if conversion.target == "srt":
        return subrip.to_mark(cues(conversion), conversion)
    return to_lay_out(cues(conversion), conversion.name)


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    options = conversion.options
    if conversion.target != "srt":
        return write_captions(document.body, choices, conversion.target, options)
    return conversion.spliced(subrip.insertions(choices, document.body, options.look, vtt=False))
