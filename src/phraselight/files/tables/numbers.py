"""Weights, in the spellings of spreadsheets and keyword tools around the world."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse

from phraselight.errors import InputError, spell, warn
from phraselight.files.tables.cells import Cell, Formatted, as_text, is_number
from phraselight.files.tables.names import quoted

_NO_FIGURE = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"}
_UNITS = re.compile(r"[$€£¥₹%\u200b\u200e\u200f]|usd|eur|gbp|chf|^['+~≈]")
_RANGE = re.compile(r"(?<!e)[-–—]|to")
_SCALES = {"": 1.0, "k": 1e3, "m": 1e6, "mio": 1e6, "b": 1e9, "bn": 1e9}
_LONGEST = 60


def _pattern(point: str, thousands: str) -> re.Pattern[str]:
    # Pairs of digits are the Indian way: 1,20,000.
    gap = f"[{thousands} '’]"
    whole = rf"[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|[1-9]\d?(?:{gap}\d\d)+{gap}\d{{3}}|\d*"
    return re.compile(rf"({whole})(?:[{point}](\d+))?(e[+-]?\d+)? ?(k|mio|m|bn|b|)\.?")


_SPELLINGS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def looks_numeric(text: str) -> bool:
    """Whether `text` is a figure in any spelling, signed or not."""
    text = text.strip().lstrip("-−")
    return any(map(str.isdigit, text[:_LONGEST])) and any(
        _read(text, point) is not None for point in _SPELLINGS
    )


def is_no_figure(text: str) -> bool:
    """Whether `text` stands where a figure is missing."""
    return text.strip().lower() in _NO_FIGURE


def figures_in(texts: Iterable[str]) -> list[float]:
    """The figures among `texts`, roughly: a mark with three digits after it is for thousands."""
    figures = []
    for text in filterfalse(is_no_figure, texts):
        readings = [figure for point in _SPELLINGS if (figure := _read(text, point)) is not None]
        figures += sorted(readings)[-1:]
    return figures


def read_weights(
    cells: Sequence[Cell],
    place: Callable[[int], str],
    option: str,
    *,
    semicolons: bool,
    lenient: bool,
) -> list[float]:
    """A number for each cell. The whole column decides whether 1.200 is 1200 or 1.2."""
    first_rows: dict[str, int] = {}
    for row, cell in enumerate(cells):
        if not is_number(cell):
            first_rows.setdefault(as_text(cell), row)
    readings = {point: {text: _read(text, point) for text in first_rows} for point in _SPELLINGS}
    point, witness = "", ""
    for text in first_rows:
        fitting = [mark for mark in _SPELLINGS if readings[mark][text] is not None]
        if len(fitting) == 1:
            point, witness = fitting[0], text
            break
    point = point or _likelier_point(readings, first_rows, place, semicolons)

    read = (_exact(cell) if is_number(cell) else readings[point][as_text(cell)] for cell in cells)
    weights = [-1.0 if weight is None else weight for weight in read]
    if not (bad := [row for row, weight in enumerate(weights) if not 0 <= weight < math.inf]):
        return weights
    text, problem = as_text(cells[bad[0]]), "is not a number of 0 or more"
    if any(reading.get(text) for reading in readings.values()) and readings[point][text] is None:
        problem = f"has another decimal mark than {quoted(witness)} above it"
    problem = f"{place(bad[0])}: {quoted(text)} {problem}."
    if not lenient:
        cure = f"Mend the cell, or choose another column with {spell(option)}."
        raise InputError(f"{problem} {cure}", option=option)
    warn(f"{problem} It counts as 0{f', as do {len(bad) - 1:,} more' if bad[1:] else ''}.")
    return [weight if 0 <= weight < math.inf else 0.0 for weight in weights]


def _exact(cell: Cell) -> float:
    number = float(str(cell.value if isinstance(cell, Formatted) else cell))
    return 0.0 if math.isnan(number) else number


def _likelier_point(
    readings: dict[str, dict[str, float | None]],
    first_rows: dict[str, int],
    place: Callable[[int], str],
    semicolons: bool,
) -> str:
    """The decimal mark of a column in which every mark has three digits after it."""
    doubtful = [text for text in first_rows if readings["."][text] != readings[","][text]]
    if not doubtful:
        return "."
    text = doubtful[0]
    if "," in text and not semicolons:
        return "."
    # Beside 880, 1.200 is a count: a column of decimals would have 880.000.
    counts = any(other.strip().isdigit() and readings["."][other] for other in first_rows)
    point = "," if ("." in text and (counts or semicolons)) or ("," in text and not counts) else "."
    warn(
        f"{place(first_rows[text])}: {quoted(text)} was read as {readings[point][text]:.10g}. "
        "If that is wrong, save the column without thousands separators, or as xlsx."
    )
    return point


def _read(text: str, point: str) -> float | None:
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    if text.isdecimal():
        return float(text)
    text = _UNITS.sub("", unicodedata.normalize("NFKC", text).lower()).strip()
    if text in _NO_FIGURE:
        return 0.0
    if text[0] in "<≤":
        ends = ["0", text.lstrip("<≤=")]
    else:
        ends = _RANGE.split(text.lstrip(">≥=").removesuffix("+"), maxsplit=1)
    figures = [figure for end in ends if (figure := _figure(end.strip(), point)) is not None]
    if len(figures) < len(ends) or figures[0] > figures[-1]:
        return None
    return sum(figures) / len(figures)


def _figure(text: str, point: str) -> float | None:
    match = _SPELLINGS[point].fullmatch(text)
    if not match or not (match[1] or match[2]):
        return None
    whole = "".join(filter(str.isdigit, match[1]))
    return float(f"{whole or 0}.{match[2] or 0}{match[3] or ''}") * _SCALES[match[4]]
