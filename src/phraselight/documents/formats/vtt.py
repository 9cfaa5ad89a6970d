"""WebVTT captions."""

import re
import warnings

from phraselight.documents.captions import subrip, tags
from phraselight.documents.captions.cue import Cue
from phraselight.documents.captions.short_video import lay_out
from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document
from phraselight.emphasis.markup.look import Look
from phraselight.errors import PhraselightWarning

TARGETS = ("vtt", "ass")
OPTIONS = ()


def read(conversion: Conversion) -> Document[list[Cue]]:
    return subrip.read_document(conversion, vtt=True)


def write(document: Document[list[Cue]], choices: list[Choice], conversion: Conversion) -> bytes:
    if conversion.target == "ass":
        return lay_out(document.body, choices, conversion.options)
    look = conversion.options.look
    marks = subrip.insertions(choices, look, vtt=True)
    return conversion.spliced([*_style_block(conversion.text, look), *marks] if marks else [])


def _style_block(source: str, look: Look) -> list[Insertion]:
    """What defines the class of a colour that WebVTT has none for."""
    rule = f"::cue(.{tags.vtt_class(look)}) {{ color: #{look.hex}; }}"
    if not look.color or look.hex in tags.VTT_COLORS or rule in source:
        return []
    warnings.warn(
        "this color needs a STYLE block, and some versions of ffmpeg then find no cues. "
        f"For ffmpeg, choose one of: {', '.join(tags.VTT_COLORS.values())}.",
        PhraselightWarning,
        stacklevel=2,
    )
    line_end = re.findall(r"\r\n|\r|\n|$", source[:1000])[0] or "\n"
    return [Insertion(subrip.header_end(source), line_end.join(["STYLE", rule, "", ""]))]
