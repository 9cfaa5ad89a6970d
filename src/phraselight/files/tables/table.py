"""A table in memory, and the choice of a column in it."""

import logging
import os
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from phraselight.errors import InputError, UsageError, spell, warn
from phraselight.files.decoding import encodable
from phraselight.files.tables import formulas, names
from phraselight.files.tables.cells import Cell, Cells, Row, SparseRow, as_text
from phraselight.files.tables.numbers import is_no_figure, looks_numeric, read_weights

logger = logging.getLogger(__name__)

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\u2e7f]")
_ADDRESS = re.compile(r"https?://\S+")
_OUR_NAMES = re.compile(r"(group_name|codes|coded_by)(_\d+)?")
_SAMPLE = 100


class Hidden(NamedTuple):
    """What a sheet hides. Only a workbook gets it back, and there it is hidden again."""

    whole: "Table"
    """The table with its hidden rows and columns."""
    rows: frozenset[int]
    """Indexes into the whole table's rows. Its header rows have the negative ones."""
    columns: frozenset[int]


@dataclass(eq=False, repr=False)
class Table:
    """The visible rows of a file, each as wide as `header`."""

    name: str
    header: list[str]
    """The names as the file spells them. `columns` has a distinct one for each."""
    rows: list[Row]
    lines: Sequence[int]
    """Where in the file each row starts, as a line or a row: see `unit`."""
    _: KW_ONLY
    unit: str = "line"
    delimiter: str | None = None
    """None unless the file was CSV or TSV."""
    typed: bool = False
    """Whether the file tells numbers from text."""
    subheaders: list[Cells] = field(default_factory=list)
    """A survey export's further header rows. They are written back, and are no answers."""
    hidden: Hidden | None = None
    sheets: list[str] = field(default_factory=list)
    """The visible sheets of its workbook."""
    source: os.stat_result | None = None
    """The file's status, which identifies it under any name."""

    def __post_init__(self) -> None:
        labels = map(as_text, self.subheaders[0]) if self.subheaders else self.header
        pairs = zip(self.header, labels, strict=True)
        self.columns = names.distinct(name if name.strip() else label for name, label in pairs)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def whole(self) -> "Table":
        return self.hidden.whole if self.hidden else self

    def place(self, row: int) -> str:
        """Where the row with this index is in the file, for a message."""
        return f"{self.name}, {self.unit} {self.lines[row]}"

    def texts(
        self, column: str | None, *, option: str = "column", besides: Sequence[str | None] = ()
    ) -> list[str]:
        """A column's cells as text. None means the obvious one, `besides` those with other uses."""
        if column is None:
            index = self._obvious(option, besides)
            cells = [row[index] for row in self.rows]
        else:
            cells = self._cells(column, option)
        texts = (encodable(as_text(cell)) for cell in cells)
        # A CSV file that we wrote must give back the phrases that went into it.
        return list(map(formulas.unescape, texts) if self.delimiter else texts)

    def numbers(self, column: str, *, option: str = "weight", lenient: bool = False) -> list[float]:
        """A column's cells as numbers of 0 or more. A blank is 0, as is a bad cell if `lenient`."""
        cells, semicolons = self._cells(column, option), self.delimiter == ";"
        return read_weights(cells, self.place, option, semicolons=semicolons, lenient=lenient)

    def filled(self, cells: Mapping[str, Sequence[Cell]], skipped: Container[int] = ()) -> "Table":
        """A copy with new cells in these columns, for each visible row that is not `skipped`."""
        if not cells:
            return self
        new = [iter(cells[name]) if name in cells else None for name in self.columns]
        rows = [
            row
            if number in skipped
            else tuple(next(own) if own else old for own, old in zip(new, row, strict=True))
            for number, row in enumerate(self.rows)
        ]
        if hidden := self.hidden:
            hidden = hidden._replace(whole=hidden.whole.filled(cells, hidden.rows))
        return replace(self, rows=rows, hidden=hidden)

    def numeric_columns(self) -> list[str]:
        """Those that could be weights, as most of their cells are figures."""
        return [
            self.columns[index]
            for index, sample in self._samples(range(len(self.columns))).items()
            if (texts := [text for text in sample if not is_no_figure(text)])
            and 2 * sum(map(looks_numeric, texts)) > len(texts)
        ]

    def obvious_weight(self) -> str | None:
        """The numeric column whose name says that it is a volume or a count."""
        return next(filter(names.is_weight, self.numeric_columns()), None)

    def besides(self, taken: Iterable[str | None]) -> dict[int, str]:
        """By index, the columns that are not `taken`, by name or by number."""
        whole = self.whole.columns
        found = (names.find(name, whole) for name in taken if name)
        gone = {whole[index] for index in found if index is not None}
        return {index: name for index, name in enumerate(self.columns) if name not in gone}

    def index(self, column: str, option: str) -> int:
        """A column's place in the whole table, by a name in any header row or by its number."""
        whole = self.whole
        titles = (names.distinct(map(as_text, row)) for row in (whole.header, *whole.subheaders))
        for among in (whole.columns, *titles):
            if (index := names.find(column, among)) is not None:
                return index
        problem = f"{self.name} has no column {names.quoted(column)}."
        raise UsageError(f"{problem} {self._choose(option)}", option=option)

    def _cells(self, column: str, option: str) -> list[Cell]:
        """A hidden column is read too, since the user has named it."""
        index, hidden = self.index(column, option), self.hidden.rows if self.hidden else ()
        if column != str(index + 1):
            self.whole._warn_of_namesake(index, option)
        return [row[index] for number, row in enumerate(self.whole.rows) if number not in hidden]

    def _warn_of_namesake(self, index: int, option: str) -> None:
        name = self.columns[index]
        for other in range(index + 1, len(self.header)):
            if self.header[other] == name and any(row[index] != row[other] for row in self.rows):
                warn(
                    f"{self.name} has several columns named {names.quoted(name)}, and the first "
                    f"was read. For the next, give {spell(option)} as "
                    f"{names.quoted(self.columns[other])}."
                )
                return

    def _obvious(self, option: str, besides: Sequence[str | None]) -> int:
        if len(self.columns) == 1:
            return 0
        free = self.besides(besides)
        # A column called "Keywords" may hold a count of them, or nothing. It then comes last.
        named = {i: rank for i, name in free.items() if (rank := names.rank(name)) is not None}
        others = (i for i, name in free.items() if not _OUR_NAMES.fullmatch(name))
        samples = self._samples(named or others)
        ranks = {i: (all(map(looks_numeric, samples[i])), rank) for i, rank in named.items()}
        found = [index for index, rank in ranks.items() if rank == min(ranks.values())]
        found = found or [index for index, sample in samples.items() if _holds_words(sample)]
        if len(found) != 1:
            problem = f"{self.name} has no obvious column of text."
            raise InputError(f"{problem} {self._choose(option)}", option=option)
        if len(ranks) != 1:
            column = names.quoted(self.columns[found[0]])
            logger.info("Reading the column %s. Choose another with %s.", column, spell(option))
        self._warn_of_namesake(found[0], option)
        return found[0]

    def _samples(self, columns: Iterable[int]) -> dict[int, list[str]]:
        """The first texts of each."""
        samples: dict[int, list[str]] = {column: [] for column in columns}
        short = set(samples)
        for row in takewhile(lambda _: short, self.rows):
            for column in short.intersection(row.cells) if isinstance(row, SparseRow) else [*short]:
                if text := as_text(row[column]).strip():
                    samples[column].append(text)
                    if len(samples[column]) == _SAMPLE:
                        short.remove(column)
        return samples

    def _choose(self, option: str) -> str:
        return f"Its columns are: {names.listed(self.columns)}. Choose one with {spell(option)}."


def _holds_words(sample: list[str]) -> bool:
    wordy = sum(
        bool(_WORD.search(text)) and not _ADDRESS.fullmatch(text) and not looks_numeric(text)
        for text in sample
    )
    return 3 * wordy > len(sample)
