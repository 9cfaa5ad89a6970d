"""WebVTT."""

import html
import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from phraselight.text.look import Look
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.formats import srt, tags
from phraselight.transcripts.formats.markup import JOINER, Speller, clock

_STARTS_OVERRIDE = re.compile(r"[{\\]")
"""Players turn WebVTT into ASS too."""

parse = partial(srt.parse, vtt=True)


def write(cues: list[Cue], look: Look) -> str:
    speller, written = Speller(cues, look, partial(tags.spell, vtt=True), _escape), []
    for cue in cues:
        timing = f"{clock(cue.start)} --> {clock(cue.end)} {cue.settings.replace('>', '')}"
        written.append("\n".join([timing.rstrip(), *_lines(cue, speller)]))
    style = tags.vtt_style("".join(written))
    return "".join(f"{part}\n\n" for part in ["WEBVTT", "\n".join(style), *written] if part)


def _lines(cue: Cue, speller: Speller) -> Iterator[str]:
    """A tag names each speaker, unless the text has a label that does."""
    labels, voice = " ".join(word.text for word in cue.words if word.aside), ""
    for line in cue.lines:
        written = ""
        for speaker, group in groupby(line, key=lambda word: word.speaker):
            words, name = list(group), "" if speaker in labels else speaker
            tag = "</v>" * bool(voice) + f"<v {_escape(name)}>" * bool(name)
            written += words[0].space * bool(written) + tag * (name != voice) + speller.spell(words)
            voice = name
        yield written


def _escape(text: str) -> str:
    return _STARTS_OVERRIDE.sub(rf"\g<0>{JOINER}", html.escape(text, quote=False))
