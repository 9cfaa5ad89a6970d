"""Captions that show a word more than once: rolling, growing, in layers, or a cue for each word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from phraselight.documents.captions.cue import Cue, Spoken
from phraselight.documents.document import Choice
from phraselight.emphasis.result import Emphasis, Word
from phraselight.text.passage import Passage, Styles

_FLASH = 0.05
"""YouTube holds each finished line in a cue of 10 ms."""
_LONGEST_REPEAT = 500
_WORD = re.compile(r"\S+")


class Echo(NamedTuple):
    """The same letters in two places. White space may differ."""

    original: Passage
    copy: Passage


def once_each(cues: Sequence[Cue], ours: Styles = frozenset()) -> tuple[list[Cue], list[Echo]]:
    """Cues that have each word once, and where the others repeat them.

    `ours` are the styles that marks are given, which a second run must not take for a highlight.
    """
    echoes: list[Echo] = []
    shown = [cue for cue in cues if cue.passage.text.strip()]
    if (style := _highlight(shown)) and style not in ours:
        shown = list(_highlights_joined(shown, style, echoes))
    return list(_unrolled(shown, echoes)), echoes


def with_echoes(choices: list[Choice], echoes: Sequence[Echo]) -> list[Choice]:
    """`choices`, and the same for each repeat, so that a mark stays while its word is shown."""
    if not echoes:
        return choices
    choices = list(choices)
    marked = {at for choice in choices for run in choice.runs for at in range(run.start, run.end)}
    for original, copy in echoes:
        pairs = zip(_letters(original), _letters(copy), strict=False)
        words = []
        for is_marked, group in groupby(pairs, key=lambda pair: pair[0][1] in marked):
            if is_marked:
                indices, places = zip(*(letter for _, letter in group), strict=True)
                low, high = indices[0], indices[-1] + 1
                words.append(Word(copy.text[low:high], low, high, 1.0, True))
                marked.update(places)
        choices.append(Choice(copy, Emphasis(copy.text, tuple(words))))
    return choices


def _letters(passage: Passage) -> Iterator[tuple[int, int]]:
    """Where each character but white space is: in the passage's text, and in the source."""
    done = 0
    for run in passage.runs:
        for index, character in enumerate(run.text):
            if not character.isspace():
                yield done + index, min(run.start + index, run.end - 1)
        done += len(run.text)


def _highlight(cues: list[Cue]) -> str | None:
    """Whisper and its kin repeat a line for each word, with an underline or a colour that moves."""
    moves, uses = Counter[str](), Counter[str]()
    lines = (cue for cue in cues if len(cue.passage.runs) <= _LONGEST_REPEAT)
    for _, group in groupby(lines, key=lambda cue: cue.passage.text):
        reached: dict[str, int] = {}
        for cue in group:
            for style in frozenset().union(*(run.styles for run in cue.passage.runs)):
                high = _extent(cue, style)[1]
                moves[style] += high > reached.get(style, high)
                reached[style], uses[style] = high, uses[style] + 1
    moving = sorted(style for style in moves if 3 * moves[style] >= uses[style])
    return max(moving, key=moves.__getitem__, default=None)


def _highlights_joined(cues: list[Cue], style: str, echoes: list[Echo]) -> Iterator[Cue]:
    looks = Counter(r.styles for cue in cues for r in cue.passage.runs if style not in r.styles)
    usual = max(looks, key=looks.__getitem__, default=frozenset())
    group: list[Cue] = []
    spoken: list[Spoken] = []
    for cue in cues:
        low, high = _extent(cue, style)
        done = spoken[-1].high if spoken else 0
        if group and (cue.passage.text != group[0].passage.text or 0 < high < done):
            yield _as_one(group, spoken, style, usual, echoes)
            group, spoken, done = [], [], 0
        group.append(cue)
        if high > done:
            spoken.append(Spoken(max(low, done), high, cue.start, cue.end))
    yield _as_one(group, spoken, style, usual, echoes)


def _extent(cue: Cue, style: str) -> tuple[int, int]:
    """From the first character in `style` to the last."""
    low = high = done = 0
    for run in cue.passage.runs:
        if style in run.styles and run.text.strip():
            low, high = low if high else done, done + len(run.text)
        done += len(run.text)
    return low, high


def _as_one(
    group: list[Cue], spoken: list[Spoken], style: str, usual: Styles, echoes: list[Echo]
) -> Cue:
    first = group[0]
    echoes += [Echo(first.passage, cue.passage) for cue in group[1:]]
    runs = (
        run._replace(styles=run.styles - {style} | usual) if style in run.styles else run
        for run in first.passage.runs
    )
    return replace(
        first, end=group[-1].end, passage=Passage(runs), spoken=tuple(spoken) or first.spoken
    )


def _unrolled(cues: list[Cue], echoes: list[Echo]) -> Iterator[Cue]:
    """People repeat themselves too, so an overlap is cut only from a file that has many."""
    overlaps = [_overlap(*pair) for pair in pairwise(cues)]
    lines = sum(
        bool(cue.passage.text[high:].strip()) and "\n" in cue.passage.text[high : high + 3]
        for cue, (_, high) in zip(cues[1:], overlaps, strict=True)
        if high
    )
    count = sum(high > 0 for _, high in overlaps)
    rolls = 4 * count >= len(overlaps) and (lines > 0 or count > 1)
    yield from cues[:1]
    for (last, cue), (low, high) in zip(pairwise(cues), overlaps, strict=True):
        text = cue.passage.text
        is_layer = (cue.start, cue.end, text) == (last.start, last.end, last.passage.text)
        # Where lines roll, one that is said again comes below itself. Alone, it is only held.
        is_held = rolls and lines and text == last.passage.text and "\n" not in text.strip()
        if (is_layer and cue.end - cue.start > _FLASH) or (is_held and cue.start <= last.end):
            low, high = 0, len(text)
        elif not rolls or not high:
            yield cue
            continue
        copy = Passage(cue.passage.cut(0, high))
        echoes.append(Echo(Passage(last.passage.cut(low, len(last.passage.text))), copy))
        if rest := text[high:].lstrip():
            yield cue.keeping([(len(text) - len(rest), len(text))])


def _overlap(last: Cue, cue: Cue) -> tuple[int, int]:
    """Where the words that `cue` starts with begin at the end of `last`, and where they end."""
    before, text = last.passage.text, cue.passage.text
    if max(len(before), len(text)) > _LONGEST_REPEAT:
        return 0, 0
    old, new = before.split(), text.split()
    sizes = [n for n in range(min(len(old), len(new)), 0, -1) if old[-n:] == new[:n]]
    for size in sizes:
        low = list(_WORD.finditer(before))[-size].start()
        high = list(_WORD.finditer(text))[size - 1].end()
        starts_a_line = not before[:low].rpartition("\n")[2].strip()
        is_said_again = size == len(new) == len(old) and not 0 < cue.end - cue.start < _FLASH
        # A word with its own time inside the cue is said there.
        is_timed = bool(cue.spoken) and cue.spoken[0].high <= high
        if (starts_a_line or size > 2) and not is_said_again and not is_timed:
            return low, high
    return 0, 0
