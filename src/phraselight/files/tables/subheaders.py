"""The further header rows of a survey export.

Qualtrics has field ids, then the questions, and in CSV a row of `{"ImportId": ...}`. SurveyMonkey
has the questions, then their choices or "Open-Ended Response", with blanks under the ids and dates.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from phraselight.files.tables import names
from phraselight.files.tables.cells import Record, as_text
from phraselight.files.tables.numbers import is_no_figure, looks_numeric

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:""")
_QUESTION_ID = re.compile(r"(?:Q|QID|V)\d+(?:[._#]\w+)*", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?!\d)")
_SAMPLE = 20


class _Column(NamedTuple):
    name: str
    label: str
    """Its cell in the row that may be a second header row."""
    has_figures: bool
    """Whether all that is below is numbers or dates."""
    is_full: bool


def header_rows(head: Sequence[Record], found: int) -> range:
    """The indexes of the header's rows, given that of any one of them."""
    rows = [[as_text(cell).strip() for cell in row] for _, row in head[: found + _SAMPLE]]
    for start in range(max(0, found - 2), found):
        if found < (end := start + 1 + _count_subheaders(*rows[start:])):
            return range(start, end)
    return range(found, found + 1 + _count_subheaders(*rows[found:]))


def _count_subheaders(header: list[str], *below: list[str]) -> int:
    for count, row in enumerate(below[:2], start=1):
        if any(map(_IMPORT_ID.match, row)):
            return count if _is_as_full(header, row) else 0
    if len(below) < 2:
        return 0
    columns = []
    for name, label, *cells in zip_longest(header, *below, fillvalue=""):
        texts = [text for text in cells if not is_no_figure(text)]
        has_figures = bool(texts) and all(map(_is_figure, texts))
        columns.append(_Column(name, label, has_figures, len(texts) == len(cells)))
    return _are_choices(columns) or (_is_as_full(header, below[0]) and _are_questions(columns))


def _are_choices(columns: list[_Column]) -> bool:
    named = [column for column in columns if column.name]
    if any(names.plain(column.label) == "open ended response" for column in named):
        return len(named) > 1 or len(columns) == 1
    skipped = [column for column in named if column.is_full and not column.label]
    if skipped and any(names.plain(column.label) == "response" for column in named):
        return len(named) > 1
    spans = any(column.label and not column.name for column in columns)
    return spans and sum(column.has_figures for column in skipped) >= 2


def _are_questions(columns: list[_Column]) -> bool:
    """A first answer may have "unknown" among figures, so one such word is not enough."""
    if any(_is_figure(column.label) for column in columns):
        return False
    labelled = [column for column in columns if not is_no_figure(column.label)]
    over_figures = [column for column in labelled if column.has_figures]
    echoes = [column for column in labelled if _letters(column.label) == _letters(column.name)]
    numbered = [column for column in labelled if _QUESTION_ID.fullmatch(column.name)]
    return (
        len(echoes) + any(column.has_figures for column in echoes) >= 2
        or len({column.label for column in over_figures}) >= 3
        or bool(numbered and (echoes or any(" " in column.label for column in over_figures)))
        or (len(numbered) >= 2 and all(column.label.endswith("?") for column in numbered))
    )


def _is_as_full(header: list[str], row: list[str]) -> bool:
    """A title above the header is not: it has one or two cells."""
    return sum(map(bool, header)) >= sum(map(bool, row))


def _is_figure(text: str) -> bool:
    return looks_numeric(text) or _DATE.match(text) is not None


def _letters(text: str) -> str:
    return names.plain(text).replace(" ", "")
