"""Which words belong together, so that neither a mark nor a break between them misleads."""

from collections.abc import Container, Iterable, Sequence, Set
from functools import cached_property
from typing import Literal, NamedTuple

from phraselight.text.amounts import find_amounts
from phraselight.text.equals import find_lists
from phraselight.text.names import find_names
from phraselight.text.negations import find_negations
from phraselight.text.terms import find_terms
from phraselight.text.wording import Wording
from phraselight.text.words import Unit, find_words

Kind = Literal["amount", "name", "negation"]

_MOST_NEEDED = 24
"""Far more than any sentence needs. It keeps "not not not ..." from taking quadratic time."""
_MOST_EQUALS = 5
"""A longer list gets no marks, since it would need one on every item."""


class Tie(NamedTuple):
    """Characters that a line or a screen should not end inside."""

    start: int
    end: int
    kind: Kind


def find_ties(text: str, language: str) -> list[Tie]:
    """A text's ties, by their starts: "-30 %", "New York", "not very good". They may overlap."""
    words = find_words(text)
    wording = Wording(text, words, language)
    found: dict[Kind, Iterable[range]] = {
        "amount": find_amounts(wording),
        "name": find_names(wording),
        "negation": (negation.core for negation in find_negations(wording)),
    }
    return sorted(
        Tie(words[unit[0]].start, words[unit[-1]].end, kind)
        for kind, units in found.items()
        for unit in units
        if len(unit) > 1 or (kind == "amount" and not words[unit[0]].text.isalnum())
    )


class Bonds:
    """The bonds between the words of a text, which are named by their indices.

    `breaks` is as for `Wording`, and `links` as for `find_terms`.
    """

    def __init__(
        self,
        text: str,
        words: Sequence[Unit],
        language: str,
        breaks: Container[int] | None = None,
        links: Sequence[float] = (),
    ) -> None:
        self.wording = Wording(text, words, language, breaks)
        self._needs: dict[int, set[int]] = {}
        runs = [*find_amounts(self.wording), *find_names(self.wording)]
        for run in runs:
            for index in run if len(run) > 1 else ():
                self._needs.setdefault(index, set()).update(run)
        for word, scope, _ in find_negations(self.wording):
            for index in scope:
                self._needs.setdefault(index, set()).add(word)
        self._terms = find_terms(self.wording, links, runs)

    def needs(self, index: int, *, terms: bool = True) -> set[int]:
        """A word and those that it is never stressed without: its term, name, amount, negation."""
        if index not in self._needs and index not in self._terms:
            return {index}
        needed, waiting = {index}, [index]
        while waiting and len(needed) < _MOST_NEEDED:
            word = waiting.pop()
            term = self._terms.get(word, ()) if terms else ()
            more = {*self._needs.get(word, ()), *term} - needed
            needed |= more
            waiting += more
        return needed

    def unit(self, index: int, barred: Set[int] = frozenset(), *, terms: bool = True) -> set[int]:
        """A word with those that it needs and those in between, or none if it needs a `barred` one.

        Leave out `terms` for a word that the user named: they are only the model's guess.
        """
        unit = self.needs(index, terms=terms)
        if not unit.isdisjoint(barred):
            return set()
        for other in range(min(unit) + 1, max(unit)):
            # A hesitation that commas set off is no part of it.
            is_between = other not in unit and self.wording.joined(other + 1)
            if is_between and self.wording.joined(other):
                needed = self.needs(other, terms=terms)
                unit |= needed if needed.isdisjoint(barred) else set()
        return unit

    def with_equals(self, index: int, barred: Set[int] = frozenset()) -> set[int]:
        """A word's `unit` and, in a list, that of the same word of each other item, or nothing."""
        unit = self.unit(index, barred)
        listed = index if index in self._lists else max(unit & self._lists.keys(), default=None)
        if listed is None or not unit:
            return unit
        items, own = self._lists[listed]
        if len(items) > _MOST_EQUALS:
            return set()
        others = [self.unit(max(item[0], item[-1] - own[-1] + listed), barred) for item in items]
        return unit.union(*others) if all(others) else set()

    @cached_property
    def _lists(self) -> dict[int, tuple[list[range], range]]:
        """For each word of a list of equals, all the items and its own."""
        lists = find_lists(self.wording)
        return {index: (items, item) for items in lists for item in items for index in item}
