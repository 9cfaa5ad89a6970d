"""Which words of a document are stressed. These rules see passages, and know no format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from phraselight.documents.document import Choice, Document, lacking
from phraselight.documents.options import Options
from phraselight.emphasis.ranking import DENSITY, Ranking
from phraselight.emphasis.selection import Scored, Selection, to_emphasis
from phraselight.text.look import Look
from phraselight.text.passage import STARRED, Passage, Styles, TextRun
from phraselight.text.places import spared_spans, words_in
from phraselight.text.words import Unit


class DraftWord(NamedTuple):
    passage: int
    number: int
    """Its index among the passage's words."""
    key: str
    """Its spelling and which occurrence it is, as in "bread#2". No model changes that."""
    locked: bool
    authored: bool

    @property
    def can_change(self) -> bool:
        """A format adds marks, and never takes out its author's."""
        return not (self.locked or self.authored)


class Selector:
    """A scored document, made ready once so that each further choice of its words is quick.

    A choice is a set of word indices for each passage. Callers must not change the sets.
    """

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
            PassageWords(passage, one)
            for passage, one in zip(document.passages, scored, strict=True)
        ]
        for index, (spans, speakers) in spared_spans(document.passages, document.before).items():
            one = self.passages[index]
            one.scored = replace(one.scored, spared=words_in(spans, one.scored.words))
            one.speakers = words_in(speakers, one.scored.words)
        for one in self.passages:
            if not document.separate or one.passage.runs != Passage.of(one.passage.text).runs:
                one.read_markup(usual, is_open, options.look, separate=document.separate)
        # Captions may draw one text twice at one time, as for a shadow. The two must agree.
        firsts: dict[object, int] = {}
        self._originals = [
            firsts.setdefault(index if one.start is None else (one.text, one.start, one.end), index)
            for index, one in enumerate(document.passages)
        ]
        self._ranked = {index: self.passages[index] for index in firsts.values()}
        self._drafted: tuple[Selection, list[set[int]]] | None = None
        self._matches: dict[str, list[set[int]]] = {}

    @cached_property
    def words(self) -> list[DraftWord]:
        words, seen = [], Counter[str]()
        for index, passage in enumerate(self.passages):
            for number, word in enumerate(passage.scored.words):
                name = word.text.encode(errors="replace").decode()
                seen[name] += 1
                states = number in passage.unmarkable, number in passage.marked
                words.append(DraftWord(index, number, f"{name}#{seen[name]}", *states))
        return words

    @cached_property
    def by_key(self) -> dict[str, DraftWord]:
        return {word.key: word for word in self.words}

    def matches(self, phrase: str) -> list[set[int]]:
        """The words of each passage that spell `phrase`."""
        if phrase not in self._matches:
            naming = Selection.of(top=0, always=[phrase])
            self._matches[phrase] = [naming.fixed(one.scored)[0] for one in self.passages]
        return self._matches[phrase]

    def choose(
        self, selection: Selection, always: Sequence[str] = (), never: Sequence[str] = ()
    ) -> list[set[int]]:
        """The words that `selection` picks, with those of `always` and without those of `never`."""
        if (drafted := self._drafted) is None or drafted[0] != selection:
            drafted = self._drafted = selection, self._draft(selection)
        chosen = list(drafted[1])
        if always or never:
            rows = zip(*map(self.matches, (*always, *never)), strict=True)
            for index, found in enumerate(rows):
                if any(found):
                    on, off = set().union(*found[: len(always)]), set().union(*found[len(always) :])
                    chosen[index] = self.passages[index].ruled(chosen[index], on, off)
        return chosen

    def _draft(self, selection: Selection) -> list[set[int]]:
        if selection.is_per_text or (self._separate and selection.density is None):
            return [passage.alone(selection) for passage in self.passages]
        fixed = [one.fixed(selection) for one in self._ranked.values()]
        density = DENSITY if selection.density is None else selection.density
        cut = self._ranking.cut(density, fixed)
        found = dict(zip(self._ranked, cut, strict=True))
        return [
            one.new(found[original], selection)
            for one, original in zip(self.passages, self._originals, strict=True)
        ]

    @cached_property
    def _ranking(self) -> Ranking:
        ranked = self._ranked.values()
        return Ranking([one.scored for one in ranked], [one.locked for one in ranked])


class PassageWords:
    """What a passage's markup says about its words, which are named by their indices.

    Where some words already look different from the others, only `always` words are added. That
    respects the author, and is also why a second run changes nothing.
    """

    def __init__(self, passage: Passage, scored: Scored) -> None:
        self.passage, self.scored = passage, scored
        self.locked: set[int] = set()
        """The words that are no part of any count, such as those of code and of headings."""
        self.unmarkable: set[int] = set()
        """The words that can gain no mark: the locked ones, and those inside a mark."""
        self.marked: set[int] = set()
        """The words that have their author's mark."""
        self.speakers: set[int] = set()
        self._settled: set[int] = set()
        self._wholly_marked: list[set[int]] = []
        """The words of each paragraph that has the look as a whole, unlike most of the document."""
        self._parts: dict[int, set[int]] = defaultdict(set)
        self._plain: dict[int, Styles] = {}
        self._authored: list[TextRun] = []
        self._last: tuple[object, Choice] | None = None

    def read_markup(
        self,
        usual: Counter[Styles],
        is_open: Callable[[TextRun], bool],
        look: Look,
        *,
        separate: bool,
    ) -> None:
        """`usual` counts the document's characters in each style."""
        words = self.scored.words
        runs = _runs_of_words(self.passage, words)
        spelt = {index for index, word in enumerate(words) if word.kind == "word"}
        styled = spelt - self.speakers
        plain = _plain_looks([run for index in sorted(styled) for run in runs[index]], usual)
        for index, own in enumerate(runs):
            if not all(map(is_open, own)) or not (separate or index in spelt):
                self.locked.add(index)
            elif index not in self.speakers:
                self._parts[own[0].part].add(index)
            if index in self.locked or not all(run.markable for run in own):
                self.unmarkable.add(index)
            authored = [
                run
                for run in own
                if STARRED in run.styles or (index in styled and run.styles != plain[run.part])
            ]
            if authored:
                self._authored += authored
                self.marked.add(index)
        parts = {run.part for index in self.marked - self.speakers for run in runs[index]}
        self._settled = {index for index, own in enumerate(runs) if own[0].part in parts}
        self._plain = {part: styles for part, styles in plain.items() if styles}
        self._wholly_marked = [
            own
            for part, own in self._parts.items()
            if not lacking(look, self._plain.get(part, frozenset()))
            and runs[min(own)][0].role == "body"
            and lacking(look, usual.most_common(1)[0][0])
        ]
        if not separate:
            breaks = {i for i in range(1, len(runs)) if runs[i][0].part != runs[i - 1][0].part}
            self.scored = replace(self.scored, breaks=breaks)

    def alone(self, selection: Selection) -> set[int]:
        """The words to stress if the passage is taken by itself."""
        return self.new(selection.choose(self.scored, self.locked), selection)

    def new(self, chosen: set[int], selection: Selection) -> set[int]:
        """Those of the `chosen` words that may be added beside the author's marks."""
        left_out = self._settled | (self.unmarkable - self.locked)
        for words in self._wholly_marked if not selection.is_per_text else ():
            left_out |= words
        if not left_out:
            return chosen
        # A part that an earlier run has marked from end to end is chosen as it was then.
        free = chosen - self._settled
        whole = (words for words in self._parts.values() if words <= free)
        named = selection.fixed(self.scored, self.unmarkable)[0]
        return (chosen - left_out).union(named, *whole)

    def fixed(self, selection: Selection) -> tuple[set[int], Set[int]]:
        """The words that count towards a density already, and those that it may not add."""
        chosen, barred = selection.fixed(self.scored, self.locked)
        return (chosen | self.marked - self.speakers) - self.locked, barred | self._settled

    def ruled(self, chosen: set[int], always: set[int], never: set[int]) -> set[int]:
        """`chosen` with the units of `always`, and with no unit that has a word of `never`."""
        unit = self.scored.bonds.unit
        dropped = never.union(*(own for own in map(unit, chosen) if not never.isdisjoint(own)))
        barred = never | self.unmarkable | (self.scored.spared - always)
        named = always - barred
        return (chosen - dropped).union(
            named, *(unit(index, barred, terms=False) for index in named)
        )

    def whole_parts(self, words: set[int]) -> set[int]:
        """The parts with a look of their own that are all among `words`."""
        return {part for part in self._plain if self._parts[part] <= words}

    def standing_out(self, words: set[int], look: Look) -> set[int]:
        """The words of those of them that have `look` already."""
        parts = (part for part in self.whole_parts(words) if not lacking(look, self._plain[part]))
        return {index for part in parts for index in self._parts[part]}

    def choice(self, added: set[int], drafted: set[int]) -> Choice:
        # Most passages stay as they are from one choice to the next.
        if self._last is None or self._last[0] != (added, drafted):
            # Where the draft stresses every word, none has to stand out from the others.
            whole = self.whole_parts(added & drafted)
            around = {part: styles for part, styles in self._plain.items() if part not in whole}
            emphasis = to_emphasis(self.scored, added)
            self._last = (added, drafted), Choice(self.passage, emphasis, self._authored, around)
        return self._last[1]


def _runs_of_words(passage: Passage, words: Sequence[Unit]) -> list[list[TextRun]]:
    """The runs of each word. Where the text is all alike and has no mark, one stands for all."""
    solid = [run for run in passage.runs if not run.text.isspace()]
    kinds = {(run.styles, run.markable, run.part, run.role) for run in solid}
    if len(kinds) == 1 and STARRED not in solid[0].styles:
        return [solid[:1]] * len(words)
    cuts = (passage.cut(word.start, word.end) for word in words)
    # The space in "30 %" may be one that the source cannot have a mark on.
    return [[run for run in cut if not run.text.isspace()] for cut in cuts]


def _plain_looks(runs: Sequence[TextRun], usual: Counter[Styles]) -> dict[int, Styles]:
    """For each part of a passage, its look with the fewest styles, or else the more `usual`."""
    looks: dict[int, list[Styles]] = defaultdict(list)
    for run in runs:
        looks[run.part].append(run.styles)
    return {
        part: min(seen, key=lambda styles: (len(styles), -usual[styles]))
        for part, seen in looks.items()
    }
