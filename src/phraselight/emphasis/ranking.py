"""One ranking of all the words of a document, which a density cuts."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np

from phraselight.emphasis.selection import Scored, count_of

DENSITY = 0.1

_NOTHING = 0.2
"""A calibrated model that scores no word of a text this high has found nothing in it."""
_MOSTLY = 0.6
"""The share of light words that makes such a text filler. Any other text needs all to be."""
_SURE = 0.6
"""From this score on, a calibrated model knows better than the lists of light words."""
_LIGHT = 0.4
"""What is left of a function word's score."""
_HALF_LIFE = 1000
"""The words after which a reader has half forgotten one."""
_STEM = 7
"""Words that start with this many of the same letters are forms of one word."""
_NEAR = 6
_CROWDED = 0.75
"""What is left of a score for each better word that is within `_NEAR` words."""


class _Entry(NamedTuple):
    weight: float
    text: int
    word: int
    place: int
    """Among the words of the whole document."""


class Ranking:
    """The words of a document's passages, best first. `locked` words cannot be marked.

    The order depends on no marks and no density. So a higher density only adds words, and a
    document that has been marked gets the same choice again.
    """

    def __init__(self, texts: Sequence[Scored], locked: Sequence[Set[int]]) -> None:
        self._texts = texts
        entries = list(_entries(texts, locked))
        # A word on its own has nothing to stand out from, unless every word is on its own.
        entries = [entry for entry in entries if len(texts[entry.text].words) > 1] or entries
        self._order = _spread(entries, texts)
        sizes = [len(text.words) - len(shut) for text, shut in zip(texts, locked, strict=True)]
        saying = sum(sizes[text] for text in {entry.text for entry in entries})
        # Where most is filler, the rest would drown if it got the whole document's share.
        self._size = min(sum(sizes), 2 * saying)

    def cut(
        self, density: float, given: Sequence[Set[int]], barred: Sequence[Set[int]]
    ) -> list[set[int]]:
        """For each passage, the `given` words and the best others that make up the share."""
        chosen = [set(words) for words in given]
        left = count_of(density, self._size) - sum(map(len, chosen))
        for _, text, word, _ in self._order:
            if left <= 0:
                break
            if word not in chosen[text]:
                unit = self._texts[text].bonds.with_equals(word, barred[text])
                left -= len(unit - chosen[text])
                chosen[text] |= unit
        return chosen


def _entries(texts: Sequence[Scored], locked: Sequence[Set[int]]) -> Iterator[_Entry]:
    """Each word that may be stressed. One that keeps coming back fades."""
    heard: dict[tuple[str, ...], tuple[float, int]] = {}
    start = 0
    for number, (text, shut) in enumerate(zip(texts, locked, strict=True)):
        for index, weight in _weights(text):
            place = start + index
            # "Nine pounds" is news, however often "pounds" has been said.
            keys = (text.bonds.wording.keys[i] for i in [index, *sorted(text.bonds.needs(index))])
            stem = tuple(key.rstrip("s")[:_STEM] for key in keys)
            familiar, last = heard.get(stem, (0.0, place))
            familiar *= 0.5 ** ((place - last) / _HALF_LIFE)
            # A word that stood out is remembered better than one that was said in passing.
            heard[stem] = familiar + 0.1 + weight, place
            if index not in shut:
                yield _Entry(weight / (1 + familiar), number, index, place)
        start += len(text.words)


def _weights(text: Scored) -> Iterator[tuple[int, float]]:
    """The scores of a text's words. Filler has none, whether it is a word or the whole text."""
    keys, lexicon = text.bonds.wording.keys, text.bonds.wording.lexicon
    spelt = [index for index, word in enumerate(text.words) if word.kind == "word"]
    fillers = lexicon.fillers(keys)
    light = fillers | {index for index in spelt if keys[index] in lexicon.function.words}
    finds_nothing = text.calibrated and max(text.scores, default=0) < _NOTHING
    if len(light) >= len(spelt) * (_MOSTLY if finds_nothing else 1):
        return
    for index in spelt:
        score = text.scores[index]
        if index not in light or (text.calibrated and score >= _SURE):
            yield index, score
        elif index not in fillers:
            yield index, _LIGHT * score


def _spread(entries: list[_Entry], texts: Sequence[Scored]) -> list[_Entry]:
    """Best first, once each has given way to the better words around it."""
    crowd = np.zeros(sum(len(text.words) for text in texts), np.int32)
    spread = []
    for weight, text, word, place in sorted(entries, key=_rank):
        spread.append(_Entry(weight * _CROWDED ** int(crowd[place]), text, word, place))
        crowd[max(0, place - _NEAR) : place + _NEAR + 1] += 1
    return sorted(spread, key=_rank)


def _rank(entry: _Entry) -> float:
    return -entry.weight
