"""SubRip captions."""

from phraselight.documents.captions import subrip
from phraselight.documents.captions.cue import Cue
from phraselight.documents.captions.short_video import lay_out
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document

TARGETS = ("srt", "ass")
OPTIONS = ()


def read(conversion: Conversion) -> Document[list[Cue]]:
    return subrip.read_document(conversion, vtt=False)


def write(document: Document[list[Cue]], choices: list[Choice], conversion: Conversion) -> bytes:
    if conversion.target == "ass":
        return lay_out(document.body, choices, conversion.options)
    return conversion.spliced(subrip.insertions(choices, conversion.options.look, vtt=False))
