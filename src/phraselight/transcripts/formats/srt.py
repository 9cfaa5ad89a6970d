"""SubRip. Its parser also reads WebVTT, which grew out of it."""

import re
from collections.abc import Iterator
from functools import partial

from phraselight.text.look import Look
from phraselight.text.passage import LINE
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.formats import tags
from phraselight.transcripts.formats.markup import (
    CLOCK,
    JOINER,
    Speller,
    bad_timing,
    clock,
    no_captions,
    note_unnamed_speakers,
    position_tag,
    seconds,
)
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.reading.repair import in_order

# WebVTT's parser asks for no space before a cue's settings.
_TIMING = re.compile(
    rf"[\s\ufeff]*+({CLOCK})\s*+(?:-{{1,3}}|[–—])>\s*+({CLOCK})"
    r"(?:(?!\S)|(?<=[.,]\d{3})(?=[A-Za-z]))"
)
_NUMBER = re.compile(r"[\s\ufeff]*+\d++\s*+")
_ARROW_BY_A_TIME = re.compile(r"\d:\d\S{0,9}\s{0,9}[-–—]{1,3} ?>|--> ?\d+:\d")
_PART_OF_A_TIME = re.compile(r"\s*+\d+:\d")
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION|\ufeff?WEBVTT)(?!\S)")
_STARTS_MARKUP = re.compile(r"[<{\\]|&(?=#?\w+;)|-(?=>)")

Line = re.Match[str]


def parse(source: str, name: str, *, vtt: bool = False) -> list[Block]:
    blocks = []
    for timing, lines in _blocks(source, name, vtt):
        body = _vtt_body(lines) if vtt else _srt_body(lines)
        low, high = (body[0].start(), body[-1].end(1)) if body else (0, 0)
        start, end = map(seconds, timing.groups())
        settings = " ".join(timing.string[timing.end() :].split()) if vtt else ""
        blocks.append(tags.read_block(source, low, high, start, end, settings, vtt=vtt))
    if not blocks and source.strip() and not (vtt and _VTT_BLOCK.match(source.lstrip())):
        raise no_captions(name, "00:00:01,000 --> 00:00:03,000")
    return in_order(blocks)


def write(cues: list[Cue], look: Look) -> str:
    note_unnamed_speakers(cues, "SRT")
    escape = partial(_STARTS_MARKUP.sub, rf"\g<0>{JOINER}")
    speller, written = Speller(cues, look, partial(tags.spell, vtt=False), escape), []
    for number, cue in enumerate(cues, 1):
        timing = f"{clock(cue.start)} --> {clock(cue.end)}".replace(".", ",")
        text = position_tag(cue) + "\n".join(map(speller.spell, cue.lines))
        written.append(f"{number}\n{timing}\n{text}\n\n")
    return "".join(written)


def header_end(source: str) -> int:
    """Where a WebVTT file can take a STYLE block: at the start of its first cue."""
    block = 0
    for line in LINE.finditer(source):
        if _TIMING.match(line[1]):
            return block or line.start()
        if not line[1].strip():
            block = line.end()
    return len(source)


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
                example = "00:00:01.000 --> 00:00:03.000".replace(".", "." if vtt else ",")
                raise bad_timing(name, number, text, example)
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
