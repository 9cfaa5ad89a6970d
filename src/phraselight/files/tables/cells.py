"""What a cell can hold, and how it reads as text or JSON. A cell keeps the type it came with."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum
from typing import TypeAlias


class JsonNumber(str):
    """A number as it was spelled, since a float would change 1.10 or a long id."""

    __slots__ = ()


class Absent(Enum):
    """The cell of a key that a JSON object lacks, which is not the same as null."""

    KEY = 0


NumberFormat: TypeAlias = str | int
"""In Excel's notation, or the number of one of its built-in formats."""


@dataclass(frozen=True, slots=True)
class Formatted:
    """A spreadsheet's number or date, with the format that it is shown in."""

    value: float | date | time | timedelta
    format: NumberFormat


Cell: TypeAlias = "str | float | Formatted | Absent | list[Cell] | dict[str, Cell] | None"
Cells: TypeAlias = tuple[Cell, ...]
Row: TypeAlias = "Cells | SparseRow"
Record: TypeAlias = tuple[int, Cells]
"""A row, after the number of the line that it starts on."""

_PADDED = re.compile(r"0+(?:\.(0+))?")
_encode = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(slots=True)
class SparseRow:
    """A JSON object that has few of its table's keys. Its `cells` are in order, by column."""

    cells: dict[int, Cell]
    width: int

    def __len__(self) -> int:
        return self.width

    def __getitem__(self, column: int) -> Cell:
        return self.cells.get(column, Absent.KEY)

    def __iter__(self) -> Iterator[Cell]:
        return map(self.__getitem__, range(self.width))

    def __add__(self, more: tuple[Cell, ...]) -> "SparseRow":
        return SparseRow(self.cells | dict(enumerate(more, self.width)), self.width + len(more))


def present(row: Row) -> Iterable[tuple[int, Cell]]:
    """Columns and their cells, in time that does not grow with the keys that a row lacks."""
    return row.cells.items() if isinstance(row, SparseRow) else enumerate(row)


def as_text(cell: Cell) -> str:
    if type(cell) is str:
        return cell
    if type(cell) in (int, float, JsonNumber):
        return str(cell)
    if cell is None or cell is Absent.KEY:
        return ""
    if isinstance(cell, Formatted):
        return _shown(cell)
    return as_json(cell)


def as_json(cell: Cell) -> str:
    if isinstance(cell, JsonNumber):
        return cell
    if isinstance(cell, Formatted):
        # A format such as 00000 makes a code of a number, and JSON allows no leading zeros.
        is_code = (padded := _padding(cell)) and padded[0].startswith("00")
        return _shown(cell) if is_number(cell) and not is_code else _encode(_shown(cell))
    if isinstance(cell, list):
        return f"[{', '.join(map(as_json, cell))}]"
    if isinstance(cell, dict):
        pairs = (f"{_encode(k)}: {as_json(v)}" for k, v in cell.items() if v is not Absent.KEY)
        return f"{{{', '.join(pairs)}}}"
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, float):
        return str(cell) if math.isfinite(cell) else "null"
    return _encode(cell)


def is_number(cell: Cell) -> bool:
    """Whether the file itself says that the cell is a number."""
    value = cell.value if isinstance(cell, Formatted) else cell
    return isinstance(value, int | float | JsonNumber) and not isinstance(value, bool)


def is_blank(cell: Cell) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell is None or cell is Absent.KEY


def _padding(cell: Formatted) -> re.Match[str] | None:
    return _PADDED.fullmatch(cell.format) if isinstance(cell.format, str) else None


def _shown(cell: Formatted) -> str:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and (padded := _padding(cell)):
        width = len(padded[0]) + (value < 0)
        text = f"{value:0{width}.{len(padded[1] or '')}f}"
        if float(text) == value:
            return text
    return str(value)
