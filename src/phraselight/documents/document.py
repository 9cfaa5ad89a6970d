"""What a format reads, and what it is given back to write."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from phraselight.emphasis.result import Emphasis
from phraselight.text.look import Look
from phraselight.text.passage import Passage, Styles, TextRun

Body = TypeVar("Body")

_VISIBLE = ("bold", "italic", "underline")


@dataclass(frozen=True)
class Document(Generic[Body]):
    """Passages, and a `body` that holds whatever else their format needs to write them."""

    passages: Sequence[Passage]
    body: Body
    separate: bool = False
    """Whether the passages are unrelated texts, as lines and cells are."""
    first: bool = True
    last: bool = True
    """A stream is read as many small documents, which make one file between them."""
    before: Sequence[Passage] = ()
    """The last passages of the one before it in a stream."""
    has_hidden: bool = False
    """Whether text that its author hid was left out of the passages."""
    is_corrected: bool = False
    """Whether it holds the user's edits, so that no fresh draft may replace its result."""


@dataclass(frozen=True)
class Choice:
    """The words of a passage that are to gain a mark, and the runs that its author has marked."""

    passage: Passage
    added: Emphasis
    authored: Sequence[TextRun] = ()
    plain: Mapping[int, Styles] = field(default_factory=dict)
    """For each part of the passage, the look that its stressed words have to stand out from."""

    @property
    def shown(self) -> Emphasis:
        """Every word that is stressed in the end, by the author or by us."""
        if not self.authored:
            return self.added
        places = sorted((run.start, run.end) for run in self.authored)

        def is_authored(run: TextRun) -> bool:
            index = bisect_left(places, (run.end,))
            return index > 0 and places[index - 1][1] > run.start

        words = (
            replace(word, emphasized=True)
            if any(map(is_authored, self.passage.cut(word.start, word.end)))
            else word
            for word in self.added.words
        )
        return replace(self.added, words=tuple(words))

    @property
    def runs(self) -> list[TextRun]:
        """Where the marks go: a run for each stretch with no markup inside, so that they nest."""
        cuts = (self.passage.cut(span.start, span.end) for span in self.added.spans)
        return [run for cut in cuts for run in joined(cut)]

    def marks(self, look: Look) -> list[tuple[TextRun, Look]]:
        """Each of `runs` that does not stand out yet, with the look to add to it.

        That is the part of `look` that it lacks. In text that has all of it, such as a bold
        heading, it is the first style that the text does not have.
        """
        marks = []
        for run in self.runs:
            missing = lacking(look, run.styles)
            if not missing and run.styles == self.plain.get(run.part):
                missing = next((Look(style) for style in _VISIBLE if style not in run.styles), None)
            marks += [(run, missing)] if missing else []
        return marks


def marks_in_order(choices: Iterable[Choice], look: Look) -> list[tuple[TextRun, Look]]:
    """The marks of all passages, as they lie in the source."""
    marks = (mark for choice in choices for mark in choice.marks(look))
    return sorted(marks, key=lambda mark: mark[0].start)


def lacking(look: Look, styles: Styles) -> Look | None:
    """The part of `look` that text does not have yet, if any."""
    style = "none" if look.style in styles else look.style
    color = None if f"color:{look.hex}" in styles else look.color
    return Look(style, color) if color or style != "none" else None


def joined(runs: list[TextRun]) -> Iterator[TextRun]:
    """A run for each stretch of `runs` that one mark can hold, less the spaces at its ends."""
    groups: list[list[TextRun]] = []
    for run in runs:
        last = groups[-1][-1] if groups else None
        if last and run.markable and run.start <= last.end and run.styles == last.styles:
            groups[-1].append(run)
        elif run.markable:
            groups.append([run])
    for group in groups:
        whole = Passage(group)
        text = whole.text.strip()
        low = len(whole.text) - len(whole.text.lstrip())
        if kept := whole.cut(low, low + len(text)):
            yield kept[0]._replace(text=text, end=kept[-1].end)
