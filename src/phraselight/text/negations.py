"""Finding negations, and the words that each one negates."""

from collections.abc import Iterator
from typing import NamedTuple

from phraselight.text.wording import Wording

_MOST_LIGHT = 3
_MOST_NEGATED = 3


class Negation(NamedTuple):
    """Indices of words."""

    word: int
    scope: range
    """The words whose meaning it turns round, and itself."""
    core: range
    """The least that makes sense with it: "not very good", of "not very good coffee"."""


def find_negations(wording: Wording) -> Iterator[Negation]:
    words, closed = wording.lexicon, -1
    for index in wording.candidates:
        key = wording.keys[index]
        if index <= closed:
            continue
        if key in words.negation_opener and (closer := _closer(wording, index)):
            # "ne marche pas": the second half is the one that negates.
            closed = closer
            _, scope, core = _reach(wording, closer, 1)
            has_verb = closer - index > 1 and not words.is_light(wording.keys[closer - 1])
            stop = closer + 1 if has_verb else core.stop
            yield Negation(closer, range(index, scope.stop), range(index, stop))
        elif key in words.negation_after:
            yield _reach(wording, index, -1)
        elif key in words.negation:
            yield from _in_both_directions(wording, index)
        elif key in words.negation_suffix.words and _follows_content(wording, index):
            yield Negation(index, range(index - 1, index + 1), range(index, index + 1))
            if wording.length_at(words.negation_suffix, index - 1) == 2:
                yield Negation(index - 1, range(index - 1, index + 1), range(index - 1, index + 1))


def _in_both_directions(wording: Wording, index: int) -> Iterator[Negation]:
    forward = _reach(wording, index, 1)
    yield forward
    words = wording.lexicon
    if words.verb_before_negation or wording.keys[index] in words.negation_closer:
        if len(forward.scope) == 1:
            # "Das gefällt mir nicht", "ça marche pas".
            yield _reach(wording, index, -1)
        elif _follows_content(wording, index) and (
            not wording.typed[index - 1][0].isupper() or wording.starts_sentence(index - 1)
        ):
            # "Wir liefern nicht nach Wien".
            yield Negation(index, range(index - 1, index + 1), range(index, index + 1))


def _closer(wording: Wording, opener: int) -> int | None:
    for index in range(opener + 1, opener + 5):
        if not wording.joined(index):
            break
        if wording.keys[index] in wording.lexicon.negation_closer:
            return index
    return None


def _follows_content(wording: Wording, index: int) -> bool:
    return wording.joined(index) and not wording.lexicon.is_light(wording.keys[index - 1])


def _filler_length(wording: Wording, word: int, index: int) -> int:
    """How many words from `index` on are filler between commas: "not, you know, cheap"."""
    words, keys, gaps = wording.lexicon, wording.keys, wording.gaps
    if gaps[index] != ", " or keys[word] in words.answer.words:
        return 0
    length = wording.length_at(words.filler, index)
    return length if length and gaps[index + length] in (", ", " ") else 0


def _reach(wording: Wording, word: int, step: int) -> Negation:
    """A negation reaches over a few light words to the next words that say something.

    Going forward it reaches over one more gap, from a verb to its object: "don't need a card".
    """
    words = wording.lexicon
    index = last = word
    first = None
    light = negated = 0
    while light <= _MOST_LIGHT and negated < _MOST_NEGATED:
        if step > 0 and not negated and (hesitation := _filler_length(wording, word, index + 1)):
            index, light = index + hesitation, light + 1
        elif not wording.joined(index + (step > 0)):
            break
        index += step
        key = wording.keys[index]
        if negated and key in words.negation_passes.words:
            # It starts afresh on the other side: "no hidden fees or yearly contracts".
            light, negated = light + 1, 1
            continue
        if key in words.conjunction.words:
            break
        ends = key in words.ends_negation.words
        if words.is_light(key) and not ends:
            if negated and (negated > 1 or key not in words.determiner):
                break
            light += 1
            # "not very" and "no longer" are negated too, even when nothing follows them.
            last = last if negated or step < 0 else index
            continue
        last, first, negated = index, index if first is None else first, negated + 1
        if ends:
            break
    near = last if first is None else first
    return Negation(
        word,
        range(min(word, last), max(word, last) + 1),
        range(min(word, near), max(word, near) + 1),
    )
