"""`Coding`: each row's codes, and the edits that the user can make to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from phraselight.coding import saving
from phraselight.coding.codebook import (
    Names,
    checked,
    checked_name,
    checked_row,
    finder,
    key_of,
    split_names,
)
from phraselight.coding.report.page import report_page
from phraselight.coding.state import Rows, State
from phraselight.coding.summary import CodeSummary, Tally
from phraselight.errors import UsageError, spell
from phraselight.files.archives import unpacked
from phraselight.files.replacing import Kind, forced, write_bytes
from phraselight.options import PathName
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.items import tidy


@dataclass(frozen=True, eq=False, repr=False)
class Coding:
    """The codes of a list of answers. Every edit returns a new `Coding`."""

    state: State

    def __len__(self) -> int:
        return len(self.state.rows)

    def __repr__(self) -> str:
        own = len(self.state.coded)
        return f"<Coding of {len(self):,} rows, {own:,} by you, with {len(self.names)} codes>"

    @property
    def codebook(self) -> tuple[Code, ...]:
        """Each code's name, description and examples."""
        return self.state.codebook

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(code.name for code in self.codebook)

    @property
    def segments(self) -> tuple[str, ...]:
        segments = self.state.rows.segments
        return segments.names if segments else ()

    @cached_property
    def texts(self) -> tuple[str, ...]:
        items = self.state.rows.items
        return tuple(text or "" for text in items.for_rows(items.spellings))

    @cached_property
    def codes(self) -> tuple[tuple[str, ...], ...]:
        """The names of each row's codes: the user's if they gave any, and else the model's."""
        labels = map(self.state.labels_of, range(len(self)))
        return tuple(tuple(self.names[label] for label in row) for row in labels)

    @cached_property
    def coded_by(self) -> tuple[Literal["you", "model"], ...]:
        return tuple("you" if row in self.state.coded else "model" for row in range(len(self)))

    @cached_property
    def doubts(self) -> tuple[float, ...]:
        """From 0 to 1: one less the F1 that each row's codes can be expected to have."""
        return tuple(self.state.doubts.tolist())

    @property
    def sample(self) -> frozenset[int]:
        """The coded rows that count as a random sample."""
        return self.state.sample

    @property
    def f1(self) -> float | None:
        """The model's micro F1 on the user's rows, each left out in turn."""
        return self.tally.f1

    def label_of(self, name: str) -> int:
        """A code's index in `names`."""
        return finder(self.codebook)([checked_name(name)], "")[0]

    def summary(self, segment: object = None) -> list[CodeSummary]:
        """A row for each code, of all rows or of one segment. `pandas.DataFrame` takes it."""
        if segment is None:
            return self.tally.summary()
        if (segments := self.state.rows.segments) is None:
            cure = f"Give {spell('segment')} with the answers."
            raise UsageError(f"this coding has no segments. {cure}", option="segment")
        return self.tally.summary(segments.mask(segment))

    def draw(self, count: int = 1) -> list[int]:
        """The next rows to code for the random sample. Their order never changes."""
        state = self.state
        order = np.random.default_rng(0).permutation(len(self))
        order = order[state.suggestions.answered[order]]
        drawn: list[int] = order[~np.isin(order, list(state.sample))][:count].tolist()
        return drawn

    def correct(self, row: int, codes: Names, *, drawn: bool = False) -> "Coding":
        """Give one row exactly these codes, or none. No other row changes before `learn`.

        A row that was `drawn` at random, as by `draw`, joins the sample that corrects the shares.
        """
        state, row = self.state, checked_row(row, len(self))
        labels = finder(self.codebook)(split_names(codes), f"{state.rows.items.place(row)}: ")
        coded = {**state.coded, row: labels}
        sample = state.sample | {row} if drawn else state.sample
        return Coding(replace(state, coded=coded, sample=sample, is_edited=True))

    def learn(self) -> "Coding":
        """Suggest codes anew, from the codebook and every row that the user has coded."""
        return Coding(self.state.learnt())

    def add(self, name: str, description: str = "") -> "Coding":
        """Add a code. The model suggests it after `learn`."""
        codebook = checked([*self.codebook, Code(checked_name(name), tidy(description))])
        return Coding(self.state.recoded(codebook, range(len(self.names))))

    def rename(self, code: str, name: str) -> "Coding":
        """Rename a code. Another code's name merges the two."""
        label, name = self.label_of(code), checked_name(name)
        if any(key_of(name) == key_of(own) for own in self.names if own != self.names[label]):
            return self.merge(name, code)
        return self._merged([label], name)

    def merge(self, *codes: str, name: str | None = None) -> "Coding":
        """Make one code of several, called `name` or else as the first."""
        if len(labels := list(dict.fromkeys(map(self.label_of, codes)))) < 2:
            raise UsageError("a merge needs two or more different codes.")
        return self._merged(labels, self.names[labels[0]] if name is None else checked_name(name))

    def remove(self, code: str) -> "Coding":
        """Take a code out of the codebook, and off every row."""
        gone = self.label_of(code)
        if len(self.names) == 1:
            raise UsageError("a coding needs at least one code. Add another first.")
        moves = [None if n == gone else n - (n > gone) for n in range(len(self.names))]
        return Coding(self.state.recoded(self.codebook[:gone] + self.codebook[gone + 1 :], moves))

    def assign(
        self,
        texts: Iterable[str],
        *,
        weights: Iterable[float] | None = None,
        segment: Iterable[object] | None = None,
    ) -> "Coding":
        """Code other answers with what has been learnt. Their shares have no interval."""
        old, rows = self.tally.carried_over(), Rows.of(texts, weights, segment)
        return Coding(replace(old, rows=rows, cache=old.cache.only(old.lesson.texts)).suggested())

    def report(
        self, path: PathName, *, title: str = "Codes of answers", force: bool = False
    ) -> None:
        """Write a page with the shares and their answers: one HTML file that works offline."""
        with forced(force):
            write_bytes(Path(path), report_page(title, self.tally), kind=self._kind)

    def save(self, folder: PathName, *, force: bool = False) -> None:
        """Write the coding to a folder. That holds the answers, their weights and segments."""
        with forced(force):
            saving.save(Path(folder), self.state, self._kind)

    @classmethod
    def load(cls, folder: PathName) -> "Coding":
        """Open what `save` wrote, or a zip file of it."""
        with unpacked(Path(folder)) as saved:
            return cls(saving.load(saved))

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.state)

    @property
    def _kind(self) -> Kind:
        return Kind.CORRECTED if self.state.is_edited else Kind.DRAFT

    def _merged(self, labels: Sequence[int], name: str) -> "Coding":
        """The old names stay as examples, since they may be all that says what the code means."""
        first, *others = (self.codebook[label] for label in labels)
        texts = [*first.examples, *(text for code in others for text in code.texts)]
        if name != first.name and not first.description:
            texts.append(first.name)
        merged = Code(name, first.description, tuple(dict.fromkeys(texts)))
        kept = [label for label in range(len(self.names)) if label not in labels[1:]]
        codebook = checked([merged if n == labels[0] else self.codebook[n] for n in kept])
        moves = [kept.index(labels[0] if n in labels else n) for n in range(len(self.names))]
        return Coding(self.state.recoded(codebook, moves))
