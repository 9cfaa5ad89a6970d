"""A table of benchmark results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A cell that is printed as `text`, and saved as `value`."""

    text: str
    value: float | Mapping[str, float]


Cell = str | float | Figure | None


@dataclass(frozen=True)
class ResultTable:
    """A cell is text, a number, or None where there is no figure."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
