"""Choosing the reader for a file."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from phraselight.errors import InputError, UsageError, spell
from phraselight.files.decoding import STDIN, decode, name_of, read_bytes
from phraselight.files.tables import limits
from phraselight.files.tables.delimited import read_delimited
from phraselight.files.tables.json_lines import looks_like_json, read_json_lines
from phraselight.files.tables.table import Table

_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"```\w*(?=[\r\n])")
_MARKUP = ("<!doctype html", "<html", "<?xml", "<table", "{\\rtf")


def read_table(
    path: Path,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
) -> Table:
    """Read text, CSV, TSV, JSON Lines or a workbook. The path "-" is standard input.

    `header` says whether there is one, and None leaves that to be found out. `wanted` holds
    column names that the user gave, which help to find the header under title rows.
    """
    table = _read(path, encoding, header, sheet, wanted)
    with suppress(OSError, ValueError):
        table.source = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    return table


def _read(
    path: Path, encoding: str | None, header: bool | None, sheet: str | None, wanted: Sequence[str]
) -> Table:
    name, suffix = name_of(path), path.suffix.lower()
    data = read_bytes(path, limit=limits.MAX_BYTES)
    if data.startswith(_OFFICE):
        from phraselight.files.tables.sheets.reading import read_sheet

        return read_sheet(data, name=name, sheet=sheet, header=header, wanted=wanted)
    if sheet is not None:
        problem = f"{name} is not a workbook, so it has no sheets."
        raise UsageError(f"{problem} Leave out {spell('sheet')}.", option="sheet")

    limits.check_lines(max(data.count(b"\n"), data.count(b"\r")), name)
    # DOS programs end a file with Ctrl-Z, and some exporters pad it with zeros.
    text = decode(data, name=name, encoding=encoding).text.rstrip("\x1a\x00").lstrip("\ufeff")
    del data
    # A table pasted from a chat keeps its code fence.
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if suffix != ".txt" and text[:200].lstrip().lower().startswith(_MARKUP):
        raise InputError(f"{name} is a web page or document, not a table. Save it as CSV or xlsx.")
    if suffix in (".jsonl", ".ndjson", ".json") or looks_like_json(text):
        return read_json_lines(text, name=name)
    return read_delimited(text, name=name, suffix=suffix, header=header, wanted=wanted)
