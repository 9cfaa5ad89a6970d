"""Captions that show a word more than once: rolling, growing, in layers, or lit word by word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from phraselight.text.passage import Passage, Styles
from phraselight.transcripts.reading.block import Block, Timing

_FLASH = 0.05
"""YouTube holds each finished line in a cue of 10 ms."""
_PAUSE = 0.3
_LONGEST_REPEAT = 500
_WORD = re.compile(r"\S+")


class Echo(NamedTuple):
    """The same letters in two places. White space may differ."""

    original: Passage
    copy: Passage


class Unrepeated(NamedTuple):
    """Blocks that have each word once, and where the others repeat them."""

    blocks: list[Block]
    echoes: list[Echo]
    is_stream: bool
    """Whether the file's cues only served to roll or to light its words."""


def once_each(blocks: Sequence[Block], ours: Styles = frozenset()) -> Unrepeated:
    """The blocks less their repeats. `ours` are our marks' styles, which are no highlight."""
    echoes: list[Echo] = []
    shown = [block for block in blocks if block.passage.text.strip()]
    is_lit = False
    if (style := _highlight(shown)) and style not in ours:
        shown, is_lit = list(_highlights_joined(shown, style, echoes)), True
    overlaps = [_overlap(*pair) for pair in pairwise(shown)]
    lines = sum(
        bool(block.passage.text[high:].strip()) and "\n" in block.passage.text[high : high + 3]
        for block, (_, high) in zip(shown[1:], overlaps, strict=True)
        if high
    )
    count = sum(high > 0 for _, high in overlaps)
    # People repeat themselves too, so an overlap is cut only from a file that has many, and in
    # which most cues follow at once.
    pauses = sum(block.start - last.end > _PAUSE for last, block in pairwise(shown))
    are_many = 4 * count >= len(overlaps) if lines > 1 else 2 * count > len(overlaps)
    rolls = are_many and count + lines > 1 and len(overlaps) > 2 * pauses
    overlaps = overlaps if rolls else [(0, 0)] * len(overlaps)
    unrolled = list(_unrolled(shown, overlaps, echoes, by_lines=rolls and lines > 0))
    return Unrepeated(unrolled, echoes, is_lit or rolls)


def _highlight(blocks: list[Block]) -> str | None:
    """The style that moves from word to word, if a line is repeated for each of its words."""
    moves, uses = Counter[str](), Counter[str]()
    lines = (block for block in blocks if len(block.passage.runs) <= _LONGEST_REPEAT)
    for _, group in groupby(lines, key=lambda block: block.passage.text):
        reached: dict[str, int] = {}
        for block in group:
            for style in frozenset().union(*(run.styles for run in block.passage.runs)):
                high = _extent(block, style)[1]
                moves[style] += high > reached.get(style, high)
                reached[style], uses[style] = high, uses[style] + 1
    moving = sorted(style for style in moves if 3 * moves[style] >= uses[style])
    return max(moving, key=moves.__getitem__, default=None)


def _highlights_joined(blocks: list[Block], style: str, echoes: list[Echo]) -> Iterator[Block]:
    looks = Counter(
        r.styles for block in blocks for r in block.passage.runs if style not in r.styles
    )
    usual = max(looks, key=looks.__getitem__, default=frozenset())
    group: list[Block] = []
    timings: list[Timing] = []
    for block in blocks:
        low, high = _extent(block, style)
        done = timings[-1].high if timings else 0
        if group and (block.passage.text != group[0].passage.text or 0 < high < done):
            yield _as_one(group, timings, style, usual, echoes)
            group, timings, done = [], [], 0
        group.append(block)
        if high > done:
            timings.append(Timing(max(low, done), high, block.start, block.end))
    yield _as_one(group, timings, style, usual, echoes)


def _extent(block: Block, style: str) -> tuple[int, int]:
    """From the first character in `style` to the last."""
    low = high = done = 0
    for run in block.passage.runs:
        if style in run.styles and run.text.strip():
            low, high = low if high else done, done + len(run.text)
        done += len(run.text)
    return low, high


def _as_one(
    group: list[Block], timings: list[Timing], style: str, usual: Styles, echoes: list[Echo]
) -> Block:
    first = group[0]
    echoes += [Echo(first.passage, block.passage) for block in group[1:]]
    runs = (
        run._replace(styles=run.styles - {style} | usual) if style in run.styles else run
        for run in first.passage.runs
    )
    return replace(
        first, end=group[-1].end, passage=Passage(runs), timings=tuple(timings) or first.timings
    )


def _unrolled(
    blocks: list[Block], overlaps: list[tuple[int, int]], echoes: list[Echo], *, by_lines: bool
) -> Iterator[Block]:
    yield from blocks[:1]
    for (last, block), (low, high) in zip(pairwise(blocks), overlaps, strict=True):
        text = block.passage.text
        is_layer = (block.start, block.end, text) == (last.start, last.end, last.passage.text)
        # Where lines roll, one that is said again comes below itself. Alone, it is only held.
        is_held = by_lines and text == last.passage.text and "\n" not in text.strip()
        if (is_layer and block.end - block.start > _FLASH) or (is_held and block.start <= last.end):
            low, high = 0, len(text)
        elif not high:
            yield block
            continue
        copy = Passage(block.passage.cut(0, high))
        echoes.append(Echo(Passage(last.passage.cut(low, len(last.passage.text))), copy))
        if rest := text[high:].lstrip():
            yield block.keeping([(len(text) - len(rest), len(text))])


def _overlap(last: Block, block: Block) -> tuple[int, int]:
    """Where the words that `block` starts with begin at the end of `last`, and where they end."""
    before, text = last.passage.text, block.passage.text
    if max(len(before), len(text)) > _LONGEST_REPEAT:
        return 0, 0
    old, new = before.split(), text.split()
    sizes = [n for n in range(min(len(old), len(new)), 0, -1) if old[-n:] == new[:n]]
    for size in sizes:
        low = list(_WORD.finditer(before))[-size].start()
        high = list(_WORD.finditer(text))[size - 1].end()
        starts_a_line = not before[:low].rpartition("\n")[2].strip()
        is_said_again = size == len(new) == len(old) and not 0 < block.end - block.start < _FLASH
        # A word with its own time inside the block is said there.
        is_timed = bool(block.timings) and block.timings[0].high <= high
        if (starts_a_line or size > 2) and not is_said_again and not is_timed:
            return low, high
    return 0, 0
