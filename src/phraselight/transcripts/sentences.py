"""The sentences that are spoken in captions, as passages for the emphasis model to score."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from phraselight.text.bonds import find_ties
from phraselight.text.language import detect_language
from phraselight.text.passage import Passage, TextRun, gap
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.sentences import sentence_ends
from phraselight.transcripts.reading.block import Block

_PAUSE = 2.0
"""Seconds of silence that end a sentence."""
_MOST_WORDS = 24
"""Automatic captions have no full stops. The model does best on texts about this long."""

_NAME = r"\p{Lu}[\p{L}\d.'’\-]{0,24}+"
_BREAK = regex.compile(
    rf"""
      (?P<remark> \[[^\[\]]*+\] | \([^()]*+\) | （[^（）]*+） | 【[^【】]*+】 | ^\*[^*\n]++\*$ )
    | (?P<heading> ^[ ]{{0,9}} {_NAME} (?:[ _](?:{_NAME}|\#?\d{{1,3}})){{0,2}} :(?!\S) )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_TRAILS_OFF = regex.compile(r"""(?r)(?:\.\.|…)["'”’]*""")


class _Stretch(NamedTuple):
    block: Block
    low: int
    high: int
    markable: bool

    @property
    def runs(self) -> list[TextRun]:
        runs = self.block.passage.cut(self.low, self.high)
        return list(runs if self.markable else (run._replace(markable=False) for run in runs))


def sentences(blocks: Sequence[Block]) -> Iterator[Passage]:
    """The sentences of blocks of speech that are in order. Headings and remarks take no mark."""
    tracks = defaultdict(list)
    for block in blocks:
        tracks[block.track].append(block)
    language = cache(lambda: detect_language(block.passage.text for block in blocks))
    for track in tracks.values():
        for is_speech, group in groupby(_speech(track, language), key=bool):
            if is_speech:
                yield _sentence([stretch for stretch in group if stretch])


def _sentence(stretches: list[_Stretch]) -> Passage:
    runs = stretches[0].runs
    for before, stretch in pairwise(stretches):
        goes_on = stretch.block is before.block and stretch.low == before.high
        runs += [gap()] * (not goes_on) + stretch.runs
    (first, low, _, _), (last, _, high, _) = stretches[0], stretches[-1]
    start, end = first.start, last.end
    if (index := bisect_right(first.timings, low, key=lambda timing: timing.high)) < len(
        first.timings
    ):
        start = first.timings[index].start
    if stop := bisect_left(last.timings, high, key=lambda timing: timing.low):
        end = last.timings[stop - 1].end
    return Passage(runs, start, end, first.speaker)


def _speech(blocks: list[Block], language: Callable[[], str]) -> Iterator[_Stretch | None]:
    """Stretches of speech, with None wherever a sentence ends."""
    words, trailing, last = 0, False, blocks[0]
    for block in blocks:
        other_voice = block.turn or (block.speaker and block.speaker != last.speaker)
        is_full = words >= _MOST_WORDS and (
            words >= 2 * _MOST_WORDS or not _are_tied(last, block, language())
        )
        if other_voice or block.start - last.end > _PAUSE or is_full:
            words = 0
            yield None
        for low, high, ending in _stretches(block.passage.text):
            if text := block.passage.text[low:high].strip():
                if trailing and text[0].isupper():
                    words = 0
                    yield None
                # A remark inside a sentence is part of it. One between sentences stands alone.
                if ending == "remark" and not words:
                    ending = "heading"
                words += len(text.split()) + len(UNSPACED_LETTER.findall(text)) // 2
                trailing = ending == "trail"
                yield _Stretch(block, low, high, ending not in ("heading", "remark"))
            if ending in ("heading", "stop"):
                words = 0
                yield None
        last = block


def _are_tied(last: Block, block: Block, language: str) -> bool:
    """Whether a negation or an amount goes on from one block into the next."""
    before = " ".join(last.passage.text.split()[-6:])
    ties = find_ties(" ".join([before, *block.passage.text.split()[:6]]), language)
    return any(tie.start < len(before) < tie.end for tie in ties)


def _stretches(text: str) -> Iterator[tuple[int, int, str]]:
    """The stretches of a text, each with what it is or with the kind of thing that ends it."""
    breaks = [(*match.span(), match.lastgroup or "") for match in _BREAK.finditer(text)]
    for end in sentence_ends(text):
        breaks.append((end, end, "trail" if _TRAILS_OFF.match(text, 0, end) else "stop"))
    done = 0
    for start, end, kind in sorted(breaks):
        if start > done or (start == done and end > start):
            yield done, start, {"heading": "stop", "remark": ""}.get(kind, kind)
            if end > start:
                yield start, end, kind
            done = end
    yield done, len(text), ""
