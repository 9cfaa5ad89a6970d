"""From a user's rows to the distinct things that need a vector."""

import math
import os
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from phraselight.errors import InputError, UsageError

BLANK = -1
LONGEST_PHRASE = 10_000

Value = TypeVar("Value")
PictureName = str | os.PathLike[str] | None

# Marks that take no room. Joiners stay: they change emoji and Persian.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u00ad\u2060\u200e\u200f\x00"))
_INVISIBLE_OR_BROKEN = _INVISIBLE | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
# NFKC would make 106 of 10⁶, 11⁄2 of 1½ and AcmeTM of Acme™.
_MEANINGFUL = regex.compile(r"([\p{dt=super}\p{dt=sub}\p{dt=fraction}\p{dt=circle}\p{dt=square}])")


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
    spellings: list[str]
    """Each item's phrase as most of its rows write it."""
    caseless: bool = False
    """Whether phrases that differ only in letter case are one item."""

    @property
    def phrases(self) -> list[str]:
        return [item.phrase for item in self.distinct]

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """How many rows each item has."""
        return np.bincount(self.rows[self.rows != BLANK], minlength=len(self.distinct))

    @cached_property
    def _indices(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for index, item in enumerate(self.distinct):
            indices.setdefault(_key(item.phrase, self.caseless), []).append(index)
        return indices

    def find(self, phrase: str) -> list[int]:
        """The items with this phrase. It has several if it has several contexts or pictures."""
        return self._indices.get(_key(normalise(phrase), self.caseless), [])

    def totals(self, weights: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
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
        return tuple(map([*values, None].__getitem__, self.rows.tolist()))

    def only(self, indices: Sequence[int]) -> "Items":
        """Some of the items, as if each had one row."""
        rows = np.arange(len(indices), dtype=np.int32)
        distinct = [self.distinct[index] for index in indices]
        spellings = [self.spellings[index] for index in indices]
        return Items(distinct, rows, lambda r: self.place_of(indices[r]), spellings, self.caseless)

    def joined(self, more: "Items") -> "tuple[Items, NDArray[np.int32]]":
        """These items and rows, then the items that only `more` has; and where its items are."""
        distinct, spellings, places = [*self.distinct], [*self.spellings], []
        for item, spelling in zip(more.distinct, more.spellings, strict=True):
            same = (index for index in self.find(item.phrase) if distinct[index][1:] == item[1:])
            places.append(next(same, len(distinct)))
            if places[-1] == len(distinct):
                distinct.append(item)
                spellings.append(spelling)
        return replace(self, distinct=distinct, spellings=spellings), np.array(places, np.int32)

    def check_any(self) -> None:
        if not self.distinct:
            raise InputError("there are no phrases, or every one is blank.")


def normalise(phrase: str) -> str:
    """One spelling for phrases that differ only in spacing, width, ligatures or Unicode form."""
    phrase = tidy(phrase)
    if unicodedata.is_normalized("NFKC", phrase):
        return phrase
    parts = _MEANINGFUL.split(phrase)
    parts[::2] = (unicodedata.normalize("NFKC", part) for part in parts[::2])
    return " ".join("".join(parts).split())


def row_place(row: int) -> str:
    return f"row {row + 1}"


def collect(
    phrases: Iterable[str],
    *,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
    caseless: bool = False,
) -> Items:
    place = phrases.place if isinstance(phrases, Column) else row_place
    texts = _texts("phrases", phrases, place)
    sentences = [""] * len(texts) if contexts is None else _texts("contexts", contexts, place)
    paths = [""] * len(texts) if pictures is None else _paths(pictures)
    for name, column in (("contexts", sentences), ("pictures", paths)):
        check_length(name, len(column), len(texts))
    written: dict[tuple[str, str, str], int] = {}
    forms = zip(texts, sentences, paths, strict=True)
    rows = np.fromiter((written.setdefault(f, len(written)) for f in forms), np.int32, len(texts))
    counts = np.bincount(rows).tolist()
    variants: dict[tuple[str, str, str], list[tuple[int, str, str, int]]] = {}
    for index, (text, sentence, path) in enumerate(written):
        if phrase := normalise(text):
            key = _key(phrase, caseless), normalise(sentence), path
            # Of spellings that are equally common, that with the fewest capitals is shown.
            variants.setdefault(key, []).append((counts[index], tidy(text), phrase, index))
    distinct, spellings = [], []
    ranks = np.full(len(written), BLANK, np.int32)
    for rank, key in enumerate(sorted(variants)):
        _, spelling, phrase, _ = max(variants[key])
        distinct.append(Item(phrase, *key[1:]))
        spellings.append(spelling)
        for *_, index in variants[key]:
            ranks[index] = rank
    return Items(distinct, ranks[rows], place, spellings, caseless)


def _key(phrase: str, caseless: bool) -> str:
    if not caseless:
        return phrase
    # Turkish capitalises its two i's otherwise than Unicode does.
    return phrase.replace("İ", "i").replace("ı", "i").casefold()


def tidy(text: str) -> str:
    """A text as it is shown: on one line, without invisible marks, and otherwise as typed."""
    if not text.isascii() or "\x00" in text:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE_OR_BROKEN))
    return " ".join(text.split())


def check_length(name: str, given: int, phrases: int) -> None:
    if given != phrases:
        raise UsageError(f"there are {phrases} phrases but {given} {name}. Give one for each.")


def _texts(name: str, values: Iterable[str], place: Callable[[int], str]) -> list[str]:
    if isinstance(values, str | bytes | os.PathLike):
        raise UsageError(f"{name} must be a list of texts, not one {type(values).__name__}.")
    if hasattr(values, "columns"):
        raise UsageError(
            f'{name} must be one column, not a whole table. Choose it, as in frame["keyword"].'
        )
    texts = list(values)
    for row, value in enumerate(texts):
        if not isinstance(value, str):
            if not _is_empty(value):
                raise UsageError(f"{name} must be str, but {place(row)} is {value!r}.")
            texts[row] = ""
        elif len(value) > LONGEST_PHRASE:
            raise InputError(
                f"{place(row)} has {len(value):,} characters, and the most is "
                f"{LONGEST_PHRASE:,}. Check that the file has one phrase to a row."
            )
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
