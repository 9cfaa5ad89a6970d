"""A coding's codes: finding them by name, and reading them from the user's cells."""

import difflib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from phraselight.errors import InputError, UsageError, spell
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.items import check_length, normalise, tidy

MOST_CODES = 500
SEPARATOR = ";"
NO_CODE = "-"
"""In a coded cell: the user has read the answer, and no code applies."""

Names = str | Iterable[str]
"""A row's codes, as a list or with semicolons between them."""
Coded = Iterable[Names | None] | Mapping[int, Names]
Labels = tuple[int, ...]
"""A row's codes, as indexes into the codebook."""


class CodedRows(NamedTuple):
    """The codes that came with the answers."""

    names: dict[int, list[str]]
    """The user's, for each row that has any."""
    picked: frozenset[int] = frozenset()
    """The rows of those that the user picked out to correct. The rest are a random sample."""
    suggested: Sequence[list[str]] = ()
    """What an earlier run gave the other rows, which tells only what the codes are called."""

    @property
    def sample(self) -> frozenset[int]:
        return frozenset(self.names) - self.picked

    def codes(self) -> list[Code]:
        """The codes in use, as each is most often spelt."""
        uses = Counter(name for row in (*self.names.values(), *self.suggested) for name in row)
        spellings: dict[str, str] = {}
        for name in sorted(uses, key=lambda name: (-uses[name], name.isupper())):
            spellings.setdefault(key_of(name), name)
        for name in spellings.values():
            if "," in name and all(key_of(part) in spellings for part in name.split(",")):
                raise InputError(f'"{name}" is several codes. Put "{SEPARATOR}" between them.')
        return [Code(name) for name in spellings.values() if name != NO_CODE]


def key_of(name: str) -> str:
    """Letter case and spaces do not tell two codes apart."""
    return "".join(normalise(name).replace("İ", "i").casefold().split())


def checked_name(name: object) -> str:
    if not isinstance(name, str) or tidy(name) in ("", NO_CODE) or SEPARATOR in name:
        raise UsageError(f'a code needs a name, with no "{SEPARATOR}" in it. {name!r} is not one.')
    return tidy(name)


def checked(codes: Sequence[Code]) -> tuple[Code, ...]:
    if len(codes) > MOST_CODES:
        raise InputError(
            f"there are {len(codes):,} codes, and the most is {MOST_CODES}. Check that "
            f"{spell('coded')} holds codes and not free text, or merge some.",
            option="coded",
        )
    keys = [key_of(checked_name(code.name)) for code in codes]
    if twice := [code.name for n, code in enumerate(codes) if keys[n] in keys[:n]]:
        raise UsageError(f'there is already a code "{twice[0]}". Give each its own name.')
    return tuple(codes)


def split_names(names: Names) -> list[str]:
    given = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
    texts = (tidy(part) for name in given for part in _text(name).split(SEPARATOR))
    return [text for text in texts if text]


def finder(codes: Sequence[Code]) -> Callable[[Iterable[str], str], Labels]:
    """A function from names to their labels. Its second argument starts any error's message."""
    labels = {key_of(code.name): label for label, code in enumerate(codes)}

    def find(names: Iterable[str], place: str) -> Labels:
        found = []
        for name in names:
            if (key := key_of(name)) in labels:
                found.append(labels[key])
            elif name != NO_CODE:
                (nearest,) = difflib.get_close_matches(key, labels, n=1, cutoff=0)
                raise UsageError(
                    f'{place}the code "{name}" is not in the codebook. The nearest is '
                    f'"{codes[labels[nearest]].name}". Correct it, or add it to the codebook.'
                )
        return tuple(dict.fromkeys(found))

    return find


def read_coded(coded: Coded | CodedRows | None, count: int) -> CodedRows:
    if coded is None or isinstance(coded, CodedRows):
        return coded or CodedRows({})
    if isinstance(coded, str | bytes) or not isinstance(coded, Iterable):
        message = f"{spell('coded')} takes the codes of each row, not {coded!r}."
        raise UsageError(message, option="coded")
    if isinstance(coded, Mapping):
        cells = {checked_row(row, count): names for row, names in coded.items()}
    else:
        cells = dict(enumerate(coded))
        check_length("cells of codes", len(cells), count)
    return CodedRows({row: names for row, cell in cells.items() if (names := split_names(cell))})


def checked_row(row: Any, count: int) -> int:
    if isinstance(row, bool) or not isinstance(row, int | np.integer) or not 0 <= row < count:
        raise UsageError(f"there is no row {row!r}. Rows are numbered from 0 to {count - 1:,}.")
    return int(row)


def _text(name: Any) -> str:
    """Codes are often numbers, and pandas has NaN or NA for an empty cell."""
    if isinstance(name, float):
        return "" if math.isnan(name) else f"{name:.15g}"
    return "" if name is None or str(name) == "<NA>" else str(name)
