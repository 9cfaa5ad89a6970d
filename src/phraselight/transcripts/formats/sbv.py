"""YouTube's SBV."""

import re
from itertools import pairwise

from phraselight.errors import warn
from phraselight.text.look import Look
from phraselight.text.passage import LINE, Passage
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.formats.markup import (
    CLOCK,
    bad_timing,
    clock,
    no_captions,
    note_unnamed_speakers,
    seconds,
)
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.reading.repair import in_order

_TIMING = re.compile(rf"[\s\ufeff]*+({CLOCK})\s*+,\s*+({CLOCK})\s*+")
_PART_OF_TIMING = re.compile(r"\s*+\d+:\d+:\d\S*+\s*+")


def parse(source: str, name: str) -> list[Block]:
    """SBV has no markup but "[br]", which is a line break."""
    found: list[tuple[re.Match[str], list[str]]] = []
    lines = ["", *(line[1].strip() for line in LINE.finditer(source))]
    for number, (previous, line) in enumerate(pairwise(lines), 1):
        if timing := _TIMING.fullmatch(line):
            found.append((timing, []))
        elif not previous and _PART_OF_TIMING.fullmatch(line):
            raise bad_timing(name, number, line, "0:00:01.000,0:00:03.000")
        elif line and found:
            found[-1][1].append(line.replace("[br]", "\n"))
    if not found and source.strip():
        raise no_captions(name, "0:00:01.000,0:00:03.000")
    return in_order(
        [Block(seconds(t[1]), seconds(t[2]), Passage.of("\n".join(own))) for t, own in found]
    )


def write(cues: list[Cue], _: Look) -> str:
    note_unnamed_speakers(cues, "SBV")
    if any(word.emphasized for cue in cues for word in cue.words):
        warn("SBV cannot show stressed words. SRT and WebVTT can.")
    times = (f"{clock(cue.start, hours=1)},{clock(cue.end, hours=1)}" for cue in cues)
    return "".join(f"{timing}\n{cue.text}\n\n" for timing, cue in zip(times, cues, strict=True))
