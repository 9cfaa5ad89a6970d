"""The cues of SRT, and of WebVTT, which grew out of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from phraselight.documents.captions.cue import CLOCK, Cue, seconds
from phraselight.documents.captions.repeats import Echo, once_each, with_echoes
from phraselight.documents.captions.sentences import sentences
from phraselight.documents.captions.speech import speech_of, without_confidence
from phraselight.documents.captions.tags import read_cue, spell
from phraselight.documents.captions.times import Slot, bad_times, in_order, repair
from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.errors import InputError, warn
from phraselight.text.look import Look
from phraselight.text.passage import LINE
from phraselight.text.scripts import has_right_to_left

# WebVTT's parser asks for no space before a cue's settings.
_TIMING = re.compile(
    rf"[\s\ufeff]*+({CLOCK})\s*+(?:-{{1,3}}|[–—])>\s*+({CLOCK})"
    r"(?:(?!\S)|(?<=[.,]\d{3})(?=[A-Za-z]))"
)
_NUMBER = re.compile(r"[\s\ufeff]*+\d++\s*+")
_ARROW_BY_A_TIME = re.compile(r"\d:\d\S{0,9}\s{0,9}[-–—]{1,3} ?>|--> ?\d+:\d")
_PART_OF_A_TIME = re.compile(r"\s*+\d+:\d")
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION|\ufeff?WEBVTT)(?!\S)")

Line = re.Match[str]


def cues_of(conversion: Conversion, *, vtt: bool) -> list[Cue]:
    cues = read_cues(conversion.text, conversion.name, vtt=vtt)
    return without_confidence(in_order(cues), conversion.options.look.hex)


def to_mark(cues: list[Cue], conversion: Conversion) -> Document[list[Echo]]:
    """A document whose marks go into the source. Its body is the text that the source repeats."""
    look = conversion.options.look
    cues, echoes = once_each(cues, frozenset({look.style, f"color:{look.hex}"}))
    cues = speech_of(cues)
    slots = [Slot(c.passage.text, len(c.passage.text.split()), c.start, c.end) for c in cues]
    repair(slots)
    if found := bad_times(slots):
        warn(f"{conversion.name} has {found}. Times are left as they were written.")
    cues = [replace(cue, start=s.start, end=s.end) for cue, s in zip(cues, slots, strict=True)]
    return Document(list(sentences(_minding_direction(cues, conversion))), echoes)


def insertions(
    choices: list[Choice], echoes: Sequence[Echo], look: Look, *, vtt: bool
) -> list[Insertion]:
    return [
        Insertion(offset, tag)
        for run, missing in marks_in_order(with_echoes(choices, echoes), look)
        for offset, tag in zip((run.start, run.end), spell(missing, vtt=vtt), strict=True)
    ]


def read_cues(source: str, name: str, *, vtt: bool) -> list[Cue]:
    cues = []
    for timing, lines in _blocks(source, name, vtt):
        body = _vtt_body(lines) if vtt else _srt_body(lines)
        low, high = (body[0].start(), body[-1].end(1)) if body else (0, 0)
        cues.append(read_cue(source, low, high, *map(seconds, timing.groups()), vtt=vtt))
    if not cues and source.strip() and not (vtt and _VTT_BLOCK.match(source.lstrip())):
        raise InputError(
            f"{name}, line 1: no captions found. Each needs a line such as "
            '"00:00:01,000 --> 00:00:03,000". For plain text, give --from text.'
        )
    return cues


def header_end(source: str) -> int:
    """Where a WebVTT file can take a STYLE block: at the start of its first cue."""
    block = 0
    for line in LINE.finditer(source):
        if _TIMING.match(line[1]):
            return block or line.start()
        if not line[1].strip():
            block = line.end()
    return len(source)


def _minding_direction(cues: list[Cue], conversion: Conversion) -> list[Cue]:
    """A tag in a right-to-left line of SRT or WebVTT makes libass show its parts reversed."""
    options = conversion.options
    safe = [cue for cue in cues if not has_right_to_left(cue.passage.text)]
    asked = bool(options.always) or (options.top, options.share, options.density) != (None,) * 3
    if len(safe) < len(cues):
        warn(
            f"{conversion.name} has right-to-left cues, whose words ffmpeg shows out of order "
            "around a tag. "
            + (
                "Burn it with force_style=Encoding=-1, or give --to ass."
                if asked
                else "They were left alone. To mark them, give --to ass, --top or --always."
            ),
        )
    return cues if asked else safe


def _blocks(source: str, name: str, vtt: bool) -> Iterator[tuple[Line, list[Line | None]]]:
    """Each timing with the lines after it. None stands for the next timing."""
    timing, lines = None, list[Line | None]()
    before, previous, in_note = "", "", False
    for number, line in enumerate(LINE.finditer(source), 1):
        text = line[1]
        if found := _TIMING.match(text):
            if timing:
                yield timing, [*lines, None]
            timing, lines, in_note = found, [], False
        else:
            if vtt and not previous.strip():
                in_note = bool(_VTT_BLOCK.match(text))
            numbered = not before.strip() and _NUMBER.fullmatch(previous)
            if not in_note and (
                _ARROW_BY_A_TIME.search(text) or (numbered and _PART_OF_A_TIME.match(text))
            ):
                raise InputError(
                    f'{name}, line {number}: cannot read the timing "{text.strip()[:60]}". '
                    f"Write it as 00:00:01{'.' if vtt else ','}000 --> "
                    f"00:00:03{'.' if vtt else ','}000."
                )
            lines.append(line)
        before, previous = previous, text
    if timing:
        yield timing, lines


def _srt_body(lines: list[Line | None]) -> list[Line]:
    """All up to the next cue's number, as players show text after a stray blank line too."""
    filled = [index for index, line in enumerate(lines) if line and line[1].strip()]
    body = [line for line in lines if line and line[1].strip()]
    if body and _NUMBER.fullmatch(body[-1][1]):
        last = filled[-1]
        after_blank = last > 0 and last - 1 not in filled[-2:]
        if after_blank or lines[last + 1 :] == [None]:
            body.pop()
    return body


def _vtt_body(lines: list[Line | None]) -> list[Line]:
    """Up to the first empty line. After it come notes and the next cue's name."""
    body: list[Line] = []
    for index, line in enumerate(lines):
        if line is None:
            return _srt_body(lines)
        # YouTube starts cues with a line of one space.
        if not line[1] or (body and not line[1].strip()):
            break
        if line[1].strip() or index:
            body.append(line)
    return body
