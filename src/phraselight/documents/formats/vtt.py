"""WebVTT captions."""

import re
from typing import Any

from phraselight.documents.captions import subrip, tags
from phraselight.documents.captions.cue import Cue
from phraselight.documents.captions.transcript import to_lay_out
from phraselight.documents.captions.writing import write_captions
from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document
from phraselight.text.look import Look

TARGETS = ("vtt", "ass")
OPTIONS = ()


def cues(conversion: Conversion) -> list[Cue]:
    return subrip.cues_of(conversion, vtt=True)


def read(conversion: Conversion) -> Document[Any]:
    if conversion.target == "vtt":
        return subrip.to_mark(cues(conversion), conversion)
    return to_lay_out(cues(conversion), conversion.name)


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    if conversion.target != "vtt":
        return write_captions(document.body, choices, conversion.target, conversion.options)
    look = conversion.options.look
    marks = subrip.insertions(choices, document.body, look, vtt=True)
    return conversion.spliced([*_style_block(conversion.text, look), *marks] if marks else [])


def _style_block(source: str, look: Look) -> list[Insertion]:
    if (rule := tags.vtt_style(look)) in source:
        return []
    tags.warn_of_style()
    line_end = re.findall(r"\r\n|\r|\n|$", source[:1000])[0] or "\n"
    return [Insertion(subrip.header_end(source), line_end.join(["STYLE", rule, "", ""]))]
