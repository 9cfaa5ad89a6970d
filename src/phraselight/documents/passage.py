"""What a reader sees of a document, and where in the document each part of it lies."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, NamedTuple

Styles = frozenset[str]
"""How text looks already: "bold", "italic", "underline", "color:RRGGBB", or anything else."""

Role = Literal["body", "title"]
"""A title or a heading is read for context, and marked only on request."""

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


class Passage:
    """Runs that are read as one text: a cue, a sentence, a paragraph or a slide."""

    def __init__(self, runs: Iterable[TextRun]) -> None:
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

    def locking(self, pattern: re.Pattern[str]) -> "Passage":
        """The same passage, with no marks allowed in the text that `pattern` matches."""
        runs, done = [], 0
        for match in pattern.finditer(self.text):
            runs += self.cut(done, match.start())
            runs += [run._replace(markable=False) for run in self.cut(*match.span())]
            done = match.end()
        return Passage(runs + self.cut(done, len(self.text))) if done else self
