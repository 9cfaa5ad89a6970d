"""Finding the header among a table's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from phraselight.files.tables import names
from phraselight.files.tables.cells import Record, as_text, is_blank
from phraselight.files.tables.numbers import looks_numeric

_TITLES = 30
_TITLES_OF_A_LIST = 4
_REMARK = re.compile(r"# |[\w ]+:( |$)")


class Header(NamedTuple):
    """The header's index in `head`, and whether a name in it shows that it is one."""

    row: int
    named: bool


def find_header(head: Sequence[Record], wanted: Sequence[str]) -> Header:
    """The row that is the header if the table has one. `head` has no empty rows."""
    rows = [[as_text(cell) for cell in row if not is_blank(cell)] for _, row in head]
    if len(head) > 1 and is_blank(head[0][1][0]) and as_text(head[1][1][0]) in ("0", "1"):
        # pandas and R number the rows in a column with no name.
        rows[0].append("index")
    asked = {names.plain(name) for name in wanted if not name.isdigit()}
    matches = [len(asked & set(map(names.plain, row))) if asked else 0 for row in rows[:_TITLES]]
    # Google Analytics opens with more lines of comments than a short table has rows.
    start = comments_in(head)
    usual = _commonest([len(row) for row in rows[start:]])
    if any(matches):
        # A title may be the very word that names the column.
        best = max(range(len(matches)), key=lambda i: (matches[i], 2 * len(rows[i]) > usual))
        return Header(best, named=True)

    reaches = [max(i for i, cell in enumerate(row) if not is_blank(cell)) for _, row in head]
    reach = _commonest(reaches[start:])
    full = [len(row) >= min(2, usual) and reaches[i] >= reach for i, row in enumerate(rows)]
    for index, row in enumerate(rows[:_TITLES]):
        if 2 * len(row) <= usual or all(names.rank(text) is None for text in row):
            continue
        # Below rows that could be the table, a name may be a phrase that happens to be "title".
        above = [
            len(rows[i]) >= len(row) and full[i] and not _REMARK.match(rows[i][0])
            for i in range(index)
        ]
        set_apart = index > 0 and head[index][0] > head[index - 1][0] + 1
        if not any(above) or (
            set_apart and sum(above) <= _TITLES_OF_A_LIST and not any(map(looks_numeric, row))
        ):
            return Header(index, named=True)
    return Header(full.index(True) if True in full[:_TITLES] else 0, named=False)


def comments_in(head: Sequence[Record]) -> int:
    """How many rows of comments come first, unless there is nothing else."""
    return next((i for i, (_, row) in enumerate(head) if not as_text(row[0]).startswith("# ")), 0)


def looks_like_data(head: Sequence[Record], index: int) -> bool:
    """Whether the row at `index`, which has no telling name, is more likely data than a header."""
    if all(sum(not is_blank(cell) for cell in row) == 1 for _, row in head):
        return True
    first, *below = ([as_text(cell) for cell in row] for _, row in head[index : index + 20])
    above_figures, comes_again = [], False
    for column, text in enumerate(first):
        cells = [row[column] for row in below if column < len(row) and row[column].strip()]
        if text.strip() and 2 * sum(map(looks_numeric, cells)) > len(cells):
            above_figures.append(looks_numeric(text))
        comes_again = comes_again or text in cells
    # Words above a column of figures are a name. Figures above figures are more figures.
    return all(above_figures) if above_figures else comes_again


def _commonest(values: list[int]) -> int:
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value))
