"""A document that is scored once, with the words chosen in it and the user's corrections."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import regex

from phraselight.documents.document import Choice, Document
from phraselight.documents.options import Options
from phraselight.documents.selection import DraftWord, PassageWords, Selector
from phraselight.emphasis.emphasizer import score_many, score_passages
from phraselight.emphasis.result import Emphasis
from phraselight.emphasis.selection import Scored, Selection
from phraselight.progress import Task

_OPENING = regex.compile(r"""(?r)[\p{Ps}\p{Pi}¿¡"']*\Z""")
_CLOSING = regex.compile(r"\A(?:\s?[!?»]|(?![\p{Ps}\p{Pi}])\p{P})*")


@dataclass(frozen=True)
class Corrections:
    """What the user has decided. It names words by their spelling, so it outlives any model."""

    density: float | None = None
    """In place of the amount that the options ask for."""
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    """Unlike the options of these names, they move no word but their own."""
    pins: Mapping[str, bool] = field(default_factory=dict)
    """Single words that are stressed or not whatever else is asked for, by their keys."""

    def with_rule(self, phrase: str, rule: Literal["always", "never"] | None) -> Self:
        """With `rule` in place of any that names the same words."""
        always, never = (
            tuple(other for other in phrases if _words_of(other) != _words_of(phrase))
            + (phrase,) * (name == rule)
            for name, phrases in (("always", self.always), ("never", self.never))
        )
        return replace(self, always=always, never=never)


class Draft:
    """The constructor scores the passages, but for those whose text is among the `known` scores.

    An edit returns a new draft, which shares the scores.
    """

    def __init__(
        self,
        document: Document[Any],
        options: Options,
        known: Sequence[Scored] = (),
        *,
        task: Task | None = None,
    ) -> None:
        self.document, self.options, self.corrections = document, options, Corrections()
        self.scored = _scores(document, options, known, task)
        self._selector = Selector(document, self.scored, options)

    def pin(self, keys: Iterable[str], stressed: bool) -> Self:
        """Turn the stress of single words on or off."""
        return self._edited(pins={**self.corrections.pins, **dict.fromkeys(keys, stressed)})

    def rule(self, phrase: str, rule: Literal["always", "never"] | None) -> Self:
        """Stress a word or phrase always or never, in place of earlier pins on it and its rule."""
        pins = self.corrections.pins
        if rule and pins:
            keys = {word.key for word in self.matches(phrase)}
            pins = {key: stressed for key, stressed in pins.items() if key not in keys}
        return self.with_corrections(replace(self.corrections.with_rule(phrase, rule), pins=pins))

    def with_density(self, density: float | None) -> Self:
        return self._edited(density=density)

    def with_corrections(self, corrections: Corrections) -> Self:
        draft = copy(self)
        draft.corrections = corrections
        return draft

    def with_options(self, **changes: Any) -> Self:
        """With another amount or look. The scores stay, and so do the words that are locked."""
        draft = copy(self)
        draft.options = replace(self.options, **changes)
        return draft

    @property
    def words(self) -> list[DraftWord]:
        """The words of all passages, in order."""
        return self._selector.words

    def matches(self, phrase: str) -> list[DraftWord]:
        """The words that a rule for `phrase` names."""
        found = self._selector.matches(phrase)
        return [word for word in self.words if word.number in found[word.passage]]

    def choices(self) -> list[Choice]:
        """What every writer takes: for each passage, the words that gain a mark."""
        return list(
            map(PassageWords.choice, self._selector.passages, self._added(), self._drafted())
        )

    def standing_out(self) -> set[tuple[int, int]]:
        """The passage and number of each stressed word whose whole paragraph has the look."""
        rows = zip(self._selector.passages, self._added(), self._drafted(), strict=True)
        return {
            (index, number)
            for index, (passage, added, drafted) in enumerate(rows)
            for number in passage.standing_out(added & drafted, self.options.look)
        }

    def stressed(self) -> list[bool]:
        """Whether each of `words` is stressed, by its author or in this draft."""
        added = self._added()
        return [word.authored or word.number in added[word.passage] for word in self.words]

    def texts(self) -> list[Emphasis]:
        """Each passage with its stressed words."""
        return [choice.shown for choice in self.choices()]

    def excerpt(self, first: DraftWord, last: DraftWord) -> Emphasis:
        """A part of one passage, with the punctuation that clings to its ends."""
        whole = self.choices()[first.passage].shown
        words = whole.words[first.number : max(first.number, last.number) + 1]
        low = words[0].start - len(_OPENING.findall(whole.text[: words[0].start])[0])
        high = words[-1].end + len(_CLOSING.findall(whole.text[words[-1].end :])[0])
        moved = (replace(word, start=word.start - low, end=word.end - low) for word in words)
        return replace(whole, text=whole.text[low:high], words=tuple(moved))

    def pinned_passages(self) -> set[int]:
        by_key = self._selector.by_key
        return {by_key[key].passage for key in self.corrections.pins if key in by_key}

    def training_lines(self, *, every: bool = False) -> list[str]:
        """The corrected passages, or `every` one with a stress, as `phraselight train` reads."""
        corrected = self.pinned_passages()
        return [
            " ".join(text.to("markdown").split())
            for index, text in enumerate(self.texts())
            if text.spans and (every or index in corrected)
        ]

    def _edited(self, **changes: Any) -> Self:
        return self.with_corrections(replace(self.corrections, **changes))

    @property
    def _selection(self) -> Selection:
        selection, density = self.options.selection, self.corrections.density
        return (
            selection
            if density is None
            else replace(selection, top=None, share=None, density=density)
        )

    def _drafted(self) -> list[set[int]]:
        return self._selector.choose(self._selection)

    def _added(self) -> list[set[int]]:
        """The words that the options choose, then the rules laid over them, then the pins."""
        selector, own = self._selector, self.corrections
        added = selector.choose(self._selection, own.always, own.never)
        for key, stressed in own.pins.items():
            if (word := selector.by_key.get(key)) and word.can_change:
                others = added[word.passage] - {word.number}
                added[word.passage] = others | {word.number} if stressed else others
        return added


def _words_of(phrase: str) -> object:
    return Selection.of(always=[phrase]).always


def _scores(
    document: Document[Any], options: Options, known: Sequence[Scored], task: Task | None
) -> list[Scored]:
    found = {text.text: text for text in known}
    new = [passage.text for passage in document.passages if passage.text not in found]
    # A line or two would be too little to tell the language by.
    usual = Counter(text.language for text in known).most_common(1)
    language = options.language or (usual[0][0] if usual else None)
    score = score_many if document.separate and options.density is None else score_passages
    for text in score(options.emphasizer, new, language):
        found[text.text] = text
        if task:
            task.advance()
    return [found[passage.text] for passage in document.passages]
