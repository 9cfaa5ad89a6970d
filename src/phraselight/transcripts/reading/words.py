"""The words of a block: their text, their speaker and their look, but not yet their times."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, groupby, pairwise
from math import nan
from typing import NamedTuple

import regex

from phraselight.files.decoding import encodable
from phraselight.text.marks import find_marks
from phraselight.text.passage import STARRED, Passage, Styles, flags_of
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.reading.asides import Stretch, stretches
from phraselight.transcripts.reading.block import DRAFTED, Block
from phraselight.transcripts.words import space_between, word_spans

_LONGEST_MARK = 300
_STRESS = frozenset({"bold", STARRED})
_OWN_SPACES = ("", "\xa0", "\u202f", "\u3000")


class Placed(NamedTuple):
    """A word, and where it is in its block's text."""

    word: TimedWord
    low: int
    high: int


def words_in(
    blocks: Sequence[Block], ids: Iterator[int], known: Container[str] = ()
) -> Iterator[tuple[Block, list[Placed]]]:
    """Each block that has words, less its **stars**, with those words. `known` are speakers."""
    blocks, last = list(_without_stars(blocks)), ""
    plain = _plain_look(blocks)
    for block, own in zip(blocks, stretches(blocks, known), strict=True):
        if placed := list(_words(block, own, last, ids)):
            is_styled = any(run.styles for run in block.passage.runs)
            yield block, _with_looks(block, placed, plain) if is_styled else placed
            last = placed[-1].word.text


def typed_words(text: str, speakers: Container[str]) -> list[TimedWord]:
    """The words of a text that the user typed. Stars pin those that they are round."""
    block = Block(nan, nan, Passage.of(text))
    return [
        replace(word, mark=frozenset(), pin=True) if word.mark else word
        for _, placed in words_in([block], count(), speakers)
        for word, _, _ in placed
    ]


def _words(
    block: Block, parts: Sequence[Stretch], last: str, ids: Iterator[int]
) -> Iterator[Placed]:
    """A block's words, with no times or looks yet. `last` is the word before the block."""
    text, done = block.passage.text, -1
    for part in parts:
        turn = part.turn
        for low, high in word_spans(text[part.low : part.high]):
            low, high = part.low + low, part.low + high
            shown = encodable(text[low:high])
            if done < 0:
                space = space_between(last or shown, shown)
            elif (space := text[done:low]) not in _OWN_SPACES:
                space = "\n" if "\n" in space or "\r" in space else " "
            word = TimedWord(
                next(ids),
                shown,
                nan,
                nan,
                space,
                timed=bool(block.timings),
                speaker=encodable(" ".join(part.speaker.split())),
                turn=turn,
                aside=part.is_aside,
            )
            yield Placed(word, low, high)
            done, turn = high, False


def _plain_look(blocks: Sequence[Block]) -> Styles:
    """What all of a file's text has, even its spaces. Some editors export every cue in bold."""
    runs = [run for block in blocks for run in block.passage.runs if run.text.strip("\n")]
    if not any(" " in run.text for run in runs):
        return frozenset()
    return frozenset.intersection(*(run.styles for run in runs)) - {STARRED, DRAFTED}


def _with_looks(block: Block, placed: list[Placed], plain: Styles) -> list[Placed]:
    """The words with their looks. Bold is stress, as is any look that the rest of a line lacks."""
    ignored = (plain | block.base) - {"italic"}
    looks = [
        frozenset().union(*(run.styles for run in block.passage.cut(low, high))) - ignored
        for _, low, high in placed
    ]
    lines = list(accumulate(int(word.space == "\n") for word, _, _ in placed))
    found, everywhere = [], frozenset.intersection(*looks)
    for _, group in groupby(range(len(placed)), key=lines.__getitem__):
        line = list(group)
        said = [looks[index] for index in line if not placed[index].word.aside]
        common = (frozenset.intersection(*said) if len(said) > 1 else everywhere) - _STRESS
        for index in line:
            word, look = placed[index].word, looks[index] - {DRAFTED}
            mark = look & _STRESS if word.aside else look - common
            word = replace(word, styles=look - mark, mark=mark, drafted=DRAFTED in looks[index])
            found.append(placed[index]._replace(word=word))
    return found


def _without_stars(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks with a style in place of their **stars**, which may span several."""
    whole = "\n".join(block.passage.text for block in blocks)
    marks = [mark for mark in find_marks(whole) if mark.end - mark.start <= _LONGEST_MARK]
    signs = flags_of((span for mark in marks for span in (mark[:2], mark[2:])), len(whole))
    inside = flags_of(((mark.start, mark.end) for mark in marks), len(whole))
    edges = accumulate((len(block.passage.text) + 1 for block in blocks), initial=0)
    for block, (low, high) in zip(blocks, pairwise(edges), strict=True):
        if 1 not in inside[low : high - 1]:
            yield block
            continue
        runs = [
            run._replace(styles=run.styles | {STARRED}) if part[0][0] else run
            for part in regex.finditer(b"\0+|\1+", inside[low : high - 1])
            for run in block.passage.cut(*part.span())
        ]
        kept = [part.span() for part in regex.finditer(b"\0+", signs[low : high - 1])]
        yield replace(block, passage=Passage(runs)).keeping(kept)
