"""What a reader sees of a document, and where in the document each part of it lies."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from phraselight.text.marks import Mark, find_marks

Styles = frozenset[str]
"""How text looks already: "bold", "italic", "underline", "color:RRGGBB", or anything else."""

STARRED = "starred"
"""The style of words that their author has stressed in so many words, as with **stars**."""

Role = Literal["body", "title", "subtitle"]
"""A title or a heading is read for context, and marked only on request.

The rest of a title slide is "subtitle", which `top` and `share` mark too.
"""

Bullet = Literal["", "dot", "number", "letter"]
"""What the format draws before an item of a list, where that is not part of the text."""

LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
"""A line and its end. Files that passed through Windows twice end their lines in CR CR LF."""


class TextRun(NamedTuple):
    """Text with no markup inside it, and its place in the source.

    Where the source spells the text another way, as with "&amp;", the run is never cut.
    """

    text: str
    start: int
    end: int
    styles: Styles = frozenset()
    markable: bool = True
    part: int = 0
    """Emphasis set by the author keeps marks out of this part of the passage only."""
    role: Role = "body"
    bullet: Bullet = ""

    def cut(self, low: int, high: int) -> "TextRun":
        if low <= 0 and high >= len(self.text):
            return self
        low, high = max(low, 0), min(high, len(self.text))
        if len(self.text) != self.end - self.start:
            return self._replace(text=self.text[low:high])
        return self._replace(
            text=self.text[low:high], start=self.start + low, end=self.start + high
        )


def gap(text: str = " ") -> TextRun:
    """White space that the model should see, but that the source does not have."""
    return TextRun(text, -1, -1, markable=False)


def flags_of(spans: Iterable[tuple[int, int]], size: int) -> bytearray:
    """A 1 for each offset below `size` that is inside a span, and a 0 for any other."""
    flags, done = bytearray(size), 0
    for low, high in sorted(spans):
        low, done = max(low, done), min(max(high, done), size)
        flags[low:done] = b"\1" * (done - low)
    return flags


def guarded(runs: Iterable[TextRun], flags: bytearray) -> Iterator[TextRun]:
    """The runs, with no marks allowed at the offsets of the source whose flag is 1."""
    for run in runs:
        own = flags[run.start : run.end]
        if 1 not in own:
            yield run
        elif len(run.text) != len(own):
            yield run._replace(markable=False)
        else:
            for same in re.finditer(b"\0+|\1+", own):
                yield run.cut(*same.span())._replace(markable=run.markable and not same[0][0])


class Passage:
    """Runs that are read as one text: a cue, a sentence, a paragraph or a slide.

    Speech also has its `start` and `end`, in seconds, and may have a `speaker`.
    """

    def __init__(
        self,
        runs: Iterable[TextRun],
        start: float | None = None,
        end: float | None = None,
        speaker: str = "",
    ) -> None:
        self.start, self.end, self.speaker = start, end, speaker
        self.runs = [run for run in runs if run.text]
        self.text = "".join(run.text for run in self.runs)
        self._starts = list(accumulate((len(run.text) for run in self.runs), initial=0))

    @classmethod
    def of(cls, text: str) -> "Passage":
        """A text that has no markup, and is its own source."""
        return cls([TextRun(text, 0, len(text))])

    def cut(self, low: int, high: int) -> list[TextRun]:
        """The runs of `text[low:high]`."""
        runs = []
        index = bisect_right(self._starts, low) - 1
        while low < high and index < len(self.runs) and (start := self._starts[index]) < high:
            runs.append(self.runs[index].cut(low - start, high - start))
            index += 1
        return runs

    def paragraphs(self) -> list[tuple[int, int]]:
        """The start and end of each line of `text` that the format breaks, such as a bullet."""
        breaks = [
            end for end, run in zip(self._starts[1:], self.runs, strict=True) if run == gap("\n")
        ]
        return list(pairwise([0, *breaks, len(self.text)]))

    def locking(self, pattern: re.Pattern[str]) -> "Passage":
        """The same passage, with no marks allowed in the text that `pattern` matches."""
        return self.locking_spans(match.span() for match in pattern.finditer(self.text))

    def locking_spans(self, spans: Iterable[tuple[int, int]]) -> "Passage":
        """The same, with no marks allowed in these spans of `text`, which are in order."""
        runs, done = [], 0
        for low, high in spans:
            runs += self.cut(done, low)
            runs += [run._replace(markable=False) for run in self.cut(low, high)]
            done = high
        return self._with(runs, done)

    def stars(self) -> list[Mark]:
        """Where in `text` the author has typed **stars** round words.

        Stars in code, and stars that the source escapes, are text.
        """
        return [
            mark
            for mark in (find_marks(self.text) if "**" in self.text else ())
            if all(
                run.markable and len(run.text) == run.end - run.start
                for run in self.cut(mark.start, mark.low) + self.cut(mark.high, mark.end)
            )
        ]

    def without_stars(self) -> "Passage":
        """The same passage, with the style `STARRED` in place of `stars`."""
        runs, done = [], 0
        for start, low, high, end in self.stars():
            runs += self.cut(done, start)
            runs += [run._replace(styles=run.styles | {STARRED}) for run in self.cut(low, high)]
            done = end
        return self._with(runs, done)

    def _with(self, runs: list[TextRun], done: int) -> "Passage":
        """This passage with `runs` in place of `text[:done]`."""
        if not done:
            return self
        return Passage(runs + self.cut(done, len(self.text)), self.start, self.end, self.speaker)
