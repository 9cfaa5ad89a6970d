"""One ranking of all the words of a document, which a density cuts."""

from collections.abc import Iterator, Sequence, Set
from operator import itemgetter
from typing import NamedTuple

from phraselight.emphasis.selection import Scored, count_of

DENSITY = 0.1

_FILLER_SCORE = 0.2
"""A calibrated model that scores no word of a text this high has found nothing in it."""
_FILLER_SHARE = 0.6
"""The share of light words that makes such a text filler. Any other text needs all to be."""
_TRUSTED_SCORE = 0.6
"""From this score on, a calibrated model knows better than the lists of light words."""
_FUNCTION_WORD_FACTOR = 0.4
"""What is left of a function word's score."""
_HALF_LIFE = 1000
"""The words after which a reader has half forgotten one."""
_STEM_LETTERS = 7
"""Words that start with this many of the same letters are forms of one word."""
_NEAR = 6
_CROWDING_FACTOR = 0.75
"""What is left of a score for each better word that is within `_NEAR` words."""


class _Entry(NamedTuple):
    weight: float
    text: int
    word: int
    position: int
    """Among the words of the whole document."""


class Ranking:
    """The words of a document's passages, best first. `locked` words cannot be marked.

    The order depends on no marks and no density. So a higher density only adds words, and a
    document that has been marked gets the same choice again.
    """

    def __init__(self, texts: Sequence[Scored], locked: Sequence[Set[int]]) -> None:
        self._texts = texts
        locked = [own | text.spared for own, text in zip(locked, texts, strict=True)]
        entries = list(_entries(texts, locked))
        # A word on its own has nothing to stand out from, unless every word is on its own.
        entries = [entry for entry in entries if len(texts[entry.text].words) > 1] or entries
        self._order = _spread(entries, texts)
        sizes = [len(text.words) - len(closed) for text, closed in zip(texts, locked, strict=True)]
        with_content = sum(sizes[text] for text in {entry.text for entry in entries})
        # Where most is filler, the rest would drown if it got the whole document's share.
        self._size = min(sum(sizes), 2 * with_content)

    def cut(self, density: float, fixed: Sequence[tuple[Set[int], Set[int]]]) -> list[set[int]]:
        """Each passage's words that make up the share, given what `Selection.fixed` says of it."""
        chosen, barred = [set(on) for on, _ in fixed], [off for _, off in fixed]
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
    """An entry for each word that may be stressed, with less weight for each repeat."""
    seen: dict[tuple[str, ...], tuple[float, int]] = {}
    start = 0
    for number, (text, closed) in enumerate(zip(texts, locked, strict=True)):
        stems = [key.rstrip("s")[:_STEM_LETTERS] for key in text.bonds.wording.keys]
        for index, weight in _weights(text):
            position = start + index
            # "Nine pounds" is news, however often "pounds" has been said.
            stem = stems[index], *map(stems.__getitem__, sorted(text.bonds.needs(index)))
            familiarity, last = seen.get(stem, (0.0, position))
            familiarity *= 0.5 ** ((position - last) / _HALF_LIFE)
            # A word that stood out is remembered better than one that was said in passing.
            seen[stem] = familiarity + 0.1 + weight, position
            if index not in closed:
                yield _Entry(weight / (1 + familiarity), number, index, position)
        start += len(text.words)


def _weights(text: Scored) -> Iterator[tuple[int, float]]:
    """The scores of a text's words. Filler has none, whether it is a word or the whole text."""
    keys, lexicon = text.bonds.wording.keys, text.bonds.wording.lexicon
    written = [index for index, word in enumerate(text.words) if word.kind == "word"]
    fillers = lexicon.fillers(keys)
    light = fillers | {index for index in written if keys[index] in lexicon.function.words}
    is_flat = text.calibrated and max(text.scores, default=0) < _FILLER_SCORE
    if len(light) >= len(written) * (_FILLER_SHARE if is_flat else 1):
        return
    for index in written:
        score = text.scores[index]
        if index not in light or (text.calibrated and score >= _TRUSTED_SCORE):
            yield index, score
        elif index not in fillers:
            yield index, _FUNCTION_WORD_FACTOR * score


def _spread(entries: list[_Entry], texts: Sequence[Scored]) -> list[_Entry]:
    """The entries, best first, after a penalty for each better word nearby."""
    is_better = bytearray(sum(len(text.words) for text in texts))
    spread = []
    for weight, text, word, position in sorted(entries, key=itemgetter(0), reverse=True):
        crowd = is_better.count(1, max(0, position - _NEAR), position + _NEAR + 1)
        spread.append(_Entry(weight * _CROWDING_FACTOR**crowd, text, word, position))
        is_better[position] = 1
    return sorted(spread, key=itemgetter(0), reverse=True)
