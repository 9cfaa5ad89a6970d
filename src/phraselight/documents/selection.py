"""Which words of a document are stressed. These rules see passages, and know no format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import cached_property
from typing import Any

from phraselight.documents.document import Choice, Document, lacking
from phraselight.documents.options import Options
from phraselight.emphasis.ranking import DENSITY, Ranking
from phraselight.emphasis.selection import Scored, Selection, to_emphasis
from phraselight.text.passage import STARRED, Passage, Styles, TextRun


def select(document: Document[Any], scored: Sequence[Scored], options: Options) -> list[Choice]:
    """A choice for each passage, from its scores."""
    return Selector(document, scored, options).choose(options.selection)


class Selector:
    """A scored document, made ready once so that each further choice of its words is quick."""

    def __init__(self, document: Document[Any], scored: Sequence[Scored], options: Options) -> None:
        self._separate = document.separate
        usual = Counter[Styles]()
        for run in (run for passage in document.passages for run in passage.runs):
            usual[run.styles] += len(run.text)
        roles = {"body", "title", "subtitle"} if options.titles else {"body"}
        if options.selection.is_per_text:
            roles.add("subtitle")

        def is_open(run: TextRun) -> bool:
            # Some formats allow no mark inside a mark, which must count all the same.
            return run.role in roles and (
                run.markable or STARRED in run.styles or not lacking(options.look, run.styles)
            )

        self.passages = [
            PassageWords(passage, one, usual, is_open, separate=document.separate)
            for passage, one in zip(document.passages, scored, strict=True)
        ]
        # Captions may draw one text twice at one time, as for a shadow. The two must agree.
        firsts: dict[object, int] = {}
        self._originals = [
            firsts.setdefault(index if one.start is None else (one.text, one.start, one.end), index)
            for index, one in enumerate(document.passages)
        ]
        self._ranked = {index: self.passages[index] for index in firsts.values()}

    def choose(self, selection: Selection) -> list[Choice]:
        """A choice for each passage."""
        if selection.is_per_text or (self._separate and selection.density is None):
            chosen = [passage.alone(selection) for passage in self.passages]
        else:
            fixed = [one.fixed(selection) for one in self._ranked.values()]
            density = DENSITY if selection.density is None else selection.density
            cut = self._ranking.cut(density, [on for on, _ in fixed], [off for _, off in fixed])
            found = dict(zip(self._ranked, cut, strict=True))
            chosen = [
                one.new(found[original], selection)
                for one, original in zip(self.passages, self._originals, strict=True)
            ]
        return [one.choice(words) for one, words in zip(self.passages, chosen, strict=True)]

    @cached_property
    def _ranking(self) -> Ranking:
        ranked = self._ranked.values()
        return Ranking([one.scored for one in ranked], [one.locked for one in ranked])


class PassageWords:
    """What a passage's markup says about its words, which are named by their indices.

    Where some words already look different from the others, only `always` words are added. That
    respects the author, and is also why a second run changes nothing.
    """

    def __init__(
        self,
        passage: Passage,
        scored: Scored,
        usual: Counter[Styles],
        is_open: Callable[[TextRun], bool],
        *,
        separate: bool,
    ) -> None:
        self.passage, self.scored = passage, scored
        self.locked: set[int] = set()
        """The words that cannot take a mark."""
        self.marked: set[int] = set()
        """The words that have their author's mark."""
        self._settled: set[int] = set()
        self._authored: list[TextRun] = []
        self._last: tuple[set[int], Choice] | None = None
        if not separate or passage.runs != Passage.of(passage.text).runs:
            self._read(usual, is_open, separate)

    def _read(
        self, usual: Counter[Styles], is_open: Callable[[TextRun], bool], separate: bool
    ) -> None:
        words = self.scored.words
        cuts = (self.passage.cut(word.start, word.end) for word in words)
        # The space in "30 %" may be one that the source cannot have a mark on.
        runs = [[run for run in cut if not run.text.isspace()] for cut in cuts]
        spelt = {index for index, word in enumerate(words) if word.kind == "word"}
        plain = _plain_looks([run for index in sorted(spelt) for run in runs[index]], usual)
        for index, own in enumerate(runs):
            if not all(map(is_open, own)) or not (separate or index in spelt):
                self.locked.add(index)
            authored = [
                run
                for run in own
                if STARRED in run.styles or (index in spelt and run.styles != plain[run.part])
            ]
            if authored:
                self._authored += authored
                self.marked.add(index)
        parts = {run.part for run in self._authored}
        self._settled = {index for index, own in enumerate(runs) if own[0].part in parts}
        if not separate:
            breaks = {i for i in range(1, len(runs)) if runs[i][0].part != runs[i - 1][0].part}
            self.scored = replace(self.scored, breaks=breaks)

    def alone(self, selection: Selection) -> set[int]:
        """The words to stress if the passage is taken by itself."""
        return self.new(selection.choose(self.scored, self.locked), selection)

    def new(self, chosen: set[int], selection: Selection) -> set[int]:
        """Those of the `chosen` words that may be added beside the author's marks."""
        if not self._settled:
            return chosen
        return (chosen - self._settled) | selection.fixed(self.scored, self.locked)[0]

    def fixed(self, selection: Selection) -> tuple[set[int], Set[int]]:
        """The words that count towards a density already, and those that it may not add."""
        chosen, barred = selection.fixed(self.scored, self.locked)
        return (chosen | self.marked) - self.locked, barred | self._settled

    def choice(self, added: set[int]) -> Choice:
        # Most passages stay as they are from one choice to the next.
        if self._last is None or self._last[0] != added:
            emphasis = to_emphasis(self.scored, added)
            self._last = added, Choice(self.passage, emphasis, self._authored)
        return self._last[1]


def _plain_looks(runs: Sequence[TextRun], usual: Counter[Styles]) -> dict[int, Styles]:
    """For each part of a passage, its look with the fewest styles, or else the more `usual`."""
    looks: dict[int, list[Styles]] = defaultdict(list)
    for run in runs:
        looks[run.part].append(run.styles)
    return {
        part: min(seen, key=lambda styles: (len(styles), -usual[styles]))
        for part, seen in looks.items()
    }
