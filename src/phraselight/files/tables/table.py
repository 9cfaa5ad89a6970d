"""A table in memory, and the choice of a column in it."""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import takewhile

from phraselight.errors import InputError, UsageError, warn
from phraselight.files.decoding import encodable
from phraselight.files.tables import formulas, names
from phraselight.files.tables.cells import Row, SparseRow, as_text
from phraselight.files.tables.numbers import looks_numeric, read_weights

logger = logging.getLogger(__name__)

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\u2e7f]")
_ADDRESS = re.compile(r"https?://\S+")
_OUR_NAMES = re.compile(r"group_name(_\d+)?")


def sheet_named(title: str) -> str:
    return f"sheet {names.quoted(title)}"


@dataclass(eq=False, repr=False)
class Table:
    """Rows of cells, each as wide as `header`, which holds the names as the file spells them.

    `columns` holds a distinct name for each. `lines` says where in the file each row starts, in
    the given `unit`. `delimiter` is None unless the file was CSV or TSV, and `typed` is true if
    the file tells numbers from text. `left_out` names what the file has beside the table, and
    `source` is the file's status, by which it is known under any name.
    """

    name: str
    header: list[str]
    rows: list[Row]
    lines: Sequence[int]
    _: KW_ONLY
    unit: str = "line"
    delimiter: str | None = None
    typed: bool = False
    left_out: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    """Those of the workbook that it is from."""
    source: os.stat_result | None = None

    def __post_init__(self) -> None:
        self.columns = names.distinct(self.header)

    def __len__(self) -> int:
        return len(self.rows)

    def place(self, row: int) -> str:
        """Where the row with this index is in the file, for a message."""
        return f"{self.name}, {self.unit} {self.lines[row]}"

    def texts(self, column: str | None, *, flag: str = "--column") -> list[str]:
        """A column's cells as text. None means the obvious column of phrases."""
        index = self._obvious(flag) if column is None else self._find(column, flag)
        texts = (encodable(as_text(row[index])) for row in self.rows)
        # A CSV file that we wrote must give back the phrases that went into it.
        return list(map(formulas.unescape, texts) if self.delimiter else texts)

    def numbers(self, column: str, *, flag: str) -> list[float]:
        """A column's cells as numbers of 0 or more. A blank is 0."""
        index = self._find(column, flag)
        return read_weights(
            [row[index] for row in self.rows],
            place=self.place,
            flag=flag,
            semicolons=self.delimiter == ";",
        )

    def _find(self, column: str, flag: str) -> int:
        if (index := names.find(column, self.columns)) is not None:
            return index if column == str(index + 1) else self._first_of_its_name(index, flag)
        raise UsageError(f"{self.name} has no column {names.quoted(column)}. {self._choose(flag)}")

    def _first_of_its_name(self, index: int, flag: str) -> int:
        name = self.columns[index]
        for other in range(index + 1, len(self.header)):
            if self.header[other] == name and any(row[index] != row[other] for row in self.rows):
                warn(
                    f"{self.name} has several columns named {names.quoted(name)}, and the first "
                    f'was read. For the next, add {flag} "{self.columns[other]}".'
                )
                break
        return index

    def _obvious(self, flag: str) -> int:
        if len(self.columns) == 1:
            return 0
        # A column called "Keywords" may hold a count of them, or nothing. It then comes last.
        named = {
            i: rank for i, name in enumerate(self.columns) if (rank := names.rank(name)) is not None
        }
        others = (i for i, name in enumerate(self.columns) if not _OUR_NAMES.fullmatch(name))
        samples = self._samples(named or others)
        ranks = {i: (all(map(looks_numeric, samples[i])), rank) for i, rank in named.items()}
        found = [index for index, rank in ranks.items() if rank == min(ranks.values())]
        found = found or [index for index, sample in samples.items() if _holds_words(sample)]
        if len(found) != 1:
            raise InputError(f"{self.name} has no obvious column of text. {self._choose(flag)}")
        if len(ranks) != 1:
            column = names.quoted(self.columns[found[0]])
            logger.info("Reading the column %s. Choose another with %s.", column, flag)
        return self._first_of_its_name(found[0], flag)

    def _samples(self, columns: Iterable[int]) -> dict[int, list[str]]:
        """The first hundred texts of each."""
        samples: dict[int, list[str]] = {column: [] for column in columns}
        short = set(samples)
        for row in takewhile(lambda _: short, self.rows):
            for column in short.intersection(row.cells) if isinstance(row, SparseRow) else [*short]:
                if text := as_text(row[column]).strip():
                    samples[column].append(text)
                    if len(samples[column]) == 100:
                        short.remove(column)
        return samples

    def _choose(self, flag: str) -> str:
        return f"Its columns are: {names.listed(self.columns)}. Choose one with {flag}."


def _holds_words(sample: list[str]) -> bool:
    wordy = sum(
        bool(_WORD.search(text)) and not _ADDRESS.fullmatch(text) and not looks_numeric(text)
        for text in sample
    )
    return 3 * wordy > len(sample)
