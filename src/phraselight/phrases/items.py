"""From a user's rows to the distinct things that need a vector."""

import math
import os
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import InputError, UsageError

BLANK = -1
LONGEST_PHRASE = 10_000

Value = TypeVar("Value")
PictureName = str | os.PathLike[str] | None

# Marks that take no room. Joiners stay: they change emoji and Persian.
_UNSEEN = dict.fromkeys(map(ord, "\u200b\ufeff\u00ad\u2060\u200e\u200f\x00"))
_UNSEEN_OR_BROKEN = _UNSEEN | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")


class Item(NamedTuple):
    """A phrase, with its sentence and its picture's path if the views read those."""

    phrase: str
    context: str = ""
    picture: str = ""


class Column(list[str]):
    """Phrases that know where each came from, so that a message can name the file and line."""

    def __init__(self, phrases: Iterable[str], place: Callable[[int], str]) -> None:
        super().__init__(phrases)
        self.place = place


@dataclass(frozen=True)
class Items:
    """Distinct items, sorted, so that nothing made from them depends on the order of the rows."""

    distinct: list[Item]
    rows: NDArray[np.int32]
    """Each row's index into `distinct`, or BLANK."""
    place: Callable[[int], str]
    """Where a row is, for messages."""

    @property
    def phrases(self) -> list[str]:
        return [item.phrase for item in self.distinct]

    def totals(self, weights: Sequence[float] | None = None) -> NDArray[np.float64]:
        """The rows, or the sum of their weights, for each item."""
        filled = self.rows != BLANK
        amounts = np.ones(len(self.rows)) if weights is None else np.asarray(weights, np.float64)
        # Adding in sorted order rounds the same way whatever the order of the rows.
        order = np.argsort(amounts[filled], kind="stable")
        sums = np.bincount(self.rows[filled][order], amounts[filled][order], len(self.distinct))
        return sums.astype(np.float64)

    def place_of(self, index: int) -> str:
        """Where an item first occurs."""
        return self.place(int(np.argmax(self.rows == index)))

    def for_rows(self, values: Sequence[Value]) -> tuple[Value | None, ...]:
        """From a value for each item, one for each row. A blank row gets None."""
        padded = [*values, None]
        return tuple(padded[index] for index in self.rows.tolist())

    def only(self, indices: Sequence[int]) -> "Items":
        """Some of the items, as if each had one row."""
        rows = np.arange(len(indices), dtype=np.int32)
        return Items([self.distinct[i] for i in indices], rows, lambda r: self.place_of(indices[r]))

    def check_any(self) -> None:
        if not self.distinct:
            raise InputError("there are no phrases, or every one is blank.")


def normalise(phrase: str) -> str:
    """One spelling for phrases that differ only in spacing or Unicode form."""
    if not phrase.isascii() or "\x00" in phrase:
        phrase = unicodedata.normalize("NFKC", phrase.translate(_UNSEEN_OR_BROKEN))
    return " ".join(phrase.split())


def collect(
    phrases: Iterable[str],
    *,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
) -> Items:
    place = phrases.place if isinstance(phrases, Column) else lambda row: f"row {row + 1}"
    texts = _texts("phrases", phrases, place)
    sentences = [""] * len(texts) if contexts is None else _texts("contexts", contexts, place)
    paths = [""] * len(texts) if pictures is None else _paths(pictures)
    for name, column in (("contexts", sentences), ("pictures", paths)):
        check_length(name, len(column), len(texts))
    seen: dict[tuple[str, str, str], int] = {}
    rows = np.fromiter(
        (
            seen.setdefault(key, len(seen)) if key[0] else BLANK
            for key in zip(texts, sentences, paths, strict=True)
        ),
        np.int32,
        len(texts),
    )
    distinct = sorted(seen)
    # The last entry sends BLANK to itself.
    ranks = np.full(len(distinct) + 1, BLANK, np.int32)
    ranks[[seen[key] for key in distinct]] = np.arange(len(distinct))
    return Items([Item(*key) for key in distinct], ranks[rows], place)


def check_length(name: str, given: int, phrases: int) -> None:
    if given != phrases:
        raise UsageError(f"there are {phrases} phrases but {given} {name}. Give one for each.")


def _texts(name: str, values: Iterable[str], place: Callable[[int], str]) -> list[str]:
    if isinstance(values, str | bytes | os.PathLike):
        raise UsageError(f"{name} must be a list of texts, not one {type(values).__name__}.")
    spellings: dict[str, str] = {}
    texts = []
    for row, value in enumerate(values):
        if not isinstance(value, str):
            if not _is_empty(value):
                raise UsageError(f"{name} must be str, but {place(row)} is {value!r}.")
            value = ""
        if value not in spellings:
            if len(value) > LONGEST_PHRASE:
                raise InputError(
                    f"{place(row)} has {len(value):,} characters, and the most is "
                    f"{LONGEST_PHRASE:,}. Check that the file has one phrase to a row."
                )
            spellings[value] = normalise(value)
        texts.append(spellings[value])
    return texts


def _paths(pictures: Iterable[PictureName]) -> list[str]:
    if isinstance(pictures, str | os.PathLike):
        raise UsageError("pictures must be a list of paths, one for each phrase.")
    try:
        return [
            "" if _is_empty(name) or not name else str(Path(name).absolute()) for name in pictures
        ]
    except TypeError as error:
        raise UsageError(f"pictures must be paths: {error}.") from error


def _is_empty(cell: object) -> bool:
    """An empty cell reaches us as None, or from pandas as NaN or NA."""
    return cell is None or (isinstance(cell, float) and math.isnan(cell)) or str(cell) == "<NA>"
