"""Reading CSV, TSV and plain lists, and telling them apart."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from phraselight.errors import InputError, spell, warn
from phraselight.files.tables import limits, names, stray_quotes
from phraselight.files.tables.cells import Record, Row, as_text
from phraselight.files.tables.grid import build_table, empty, head_of
from phraselight.files.tables.header import comments_in, find_header
from phraselight.files.tables.table import Table

# Not str.splitlines, which also breaks at characters that belong to a phrase.
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE = 1 << 18
# A character that Unicode keeps out of text, so that a row of one column is never split.
_NO_DELIMITER = "\uffff"


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    quoted: bool = True
    spaced: bool = False


def read_delimited(
    text: str, *, name: str, suffix: str, header: bool | None, wanted: Sequence[str]
) -> Table:
    if declared := _DECLARED.match(text):
        dialect: _Dialect | None = _Dialect(declared[1])
        text = text[declared.end() :]
    else:
        dialect = _sniff(text[:_SAMPLE], suffix, header, wanted)
    if dialect is None:
        return _read_list(text, name, header, wanted)
    limits.check_cells(text.count(dialect.delimiter), name)

    def build(dialect: _Dialect) -> Table:
        records = _records(text, dialect, name)
        return build_table(
            records, name=name, header=header, wanted=wanted, delimiter=dialect.delimiter
        )

    try:
        return build(dialect)
    except _StrayQuoteError as place:
        # Many programs write TSV and lists with no quoting at all, and then a quote is just text.
        if dialect.delimiter not in ("\t", _NO_DELIMITER):
            raise InputError(
                f"{place}: a cell opens with a quote but does not end with one. "
                'Close it, and write a quote inside it as "".'
            ) from place
        warn(f"{place}: a quote does not enclose its cell, so all quotes were read as plain text.")
    return build(replace(dialect, quoted=False))


class _StrayQuoteError(Exception):
    """Its message is the place."""


def _records(text: str, dialect: _Dialect, name: str, *, strict: bool = True) -> Iterator[Record]:
    source: list[str] = []

    def lines() -> Iterator[str]:
        for match in _LINE.finditer(text):
            source.append(match[0])
            yield match[0]

    reader = csv.reader(
        lines(),
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.spaced,
        strict=strict,
    )
    check = stray_quotes.Check(name, dialect.delimiter, dialect.spaced)
    line, width = 1, 0
    try:
        for row in reader:
            if strict and len(row) > limits.MAX_COLUMNS:
                raise limits.too_wide(f"{name}, line {line}")
            if strict and row and max(map(len, row)) > limits.MAX_CELL_LENGTH:
                raise limits.too_long(f"{name}, line {line}")
            if len(source) == 1:
                yield line, tuple(row)
                width = len(row) or width
            else:
                yield from enumerate(check.rows(row, source, width, line), start=line)
            line = reader.line_num + 1
            source.clear()
        if strict:
            check.report()
    except csv.Error as error:
        if not strict:
            return
        if "field limit" in str(error) and reader.line_num == line:
            raise limits.too_long(f"{name}, line {line}") from error
        raise _StrayQuoteError(f"{name}, line {line}") from error


def _sniff(sample: str, suffix: str, header: bool | None, wanted: Sequence[str]) -> _Dialect | None:
    """How the cells are separated, or None for a plain list.

    csv.Sniffer will not do: it is misled by title rows, decimal commas and single columns.
    """
    is_table = suffix in (".csv", ".tsv", ".tab")
    best: tuple[tuple[bool, float], _Dialect] | None = None
    for delimiter in "\t" if suffix in (".tsv", ".tab") and "\t" in sample else "\t;,|":
        head = head_of(_records(sample, _Dialect(delimiter), "", strict=False))
        if is_table and delimiter in sample and not sample.replace(delimiter, "").strip():
            return _Dialect(delimiter)
        if all(len(row) < 2 for _, row in head):
            continue
        found = find_header(head, wanted)
        titles = head[found.row][1]
        if len(titles) < 2:
            continue
        below = [len(row) for _, row in head[found.row + 1 :]]
        even = (1 + below.count(len(titles))) / len(head)
        spaced = all(as_text(cell).startswith(" ") for cell in titles[1:] if cell)
        spaced = spaced and any(titles[1:]) and delimiter != "\t"
        followed = 2 * below.count(len(titles)) > len(below)
        if found.named and (followed or (is_table and not found.row)):
            plausible = True
        elif is_table or delimiter == "\t":
            # "Paris, France" below a row without a comma is a phrase in a single column.
            split = sum(len(row if is_table else list(filter(None, row))) > 1 for _, row in head)
            plausible = 2 * split > len(head) - comments_in(head) and not (
                spaced and len(head[0][1]) == 1
            )
        else:
            plausible = even == 1 and len(head) > 1 and not spaced
            plausible = plausible and (suffix != ".txt" or bool(header))
        if plausible and (best is None or (found.named, even) > best[0]):
            best = (found.named, even), _Dialect(delimiter, spaced=spaced)
    if best:
        return best[1]
    return _Dialect(_NO_DELIMITER) if is_table else None


def _read_list(text: str, name: str, header: bool | None, wanted: Sequence[str]) -> Table:
    rows: list[Row] = []
    start, end = None, 0
    for line, match in enumerate(_LINE.finditer(text), start=1):
        if match.end() - match.start() > limits.MAX_CELL_LENGTH:
            raise limits.too_long(f"{name}, line {line}")
        phrase = match[0].rstrip("\r\n")
        rows.append((phrase,))
        if phrase.strip():
            start, end = line - 1 if start is None else start, line
    if start is None:
        raise empty(name)
    column, first = "phrase", as_text(rows[start][0])
    if header or (header is None and names.plain(first) in map(names.plain, wanted)):
        column, start = first, start + 1
    elif header is None and names.rank(first) is not None:
        warn(
            f"{name}, line {start + 1}: {names.quoted(first)} was read as a phrase. "
            f"Settle it with {spell('header', True)} or {spell('header', False)}."
        )
    return Table(name, [column], rows[start:end], range(start + 1, end + 1))
