"""The user's own groups: names, perhaps each with a description and examples."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from phraselight.errors import InputError, UsageError, spell
from phraselight.phrases.items import tidy

Into = str | os.PathLike[str] | Iterable[str] | Mapping[str, Any]

_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".xlsx", ".xlsm", ".xls", ".ods")
_COLUMNS = {
    "name": ("name", "code", "category", "theme", "label", "group_name"),
    "description": ("description", "definition"),
    "examples": ("examples", "example"),
}


class Code(NamedTuple):
    name: str
    description: str = ""
    examples: tuple[str, ...] = ()

    @property
    def texts(self) -> list[str]:
        """All that is known of what belongs here."""
        spoken = self.name.replace("_", " ").strip() or self.name
        return list(filter(None, (spoken, self.description, *self.examples)))


def _codebook_file(into: Into | None) -> Path | None:
    """The file that `into` names, if it names one."""
    is_file = isinstance(into, str) and into.strip().lower().endswith(_TABLE_ENDINGS)
    return Path(into) if is_file or isinstance(into, os.PathLike) else None  # type: ignore[arg-type]


def read_codes(into: Into, option: str = "into") -> tuple[Code, ...]:
    """From a table's path, a dict, a list of names, or names with commas between them."""
    if path := _codebook_file(into):
        codes = _from_file(path)
    elif isinstance(into, Mapping):
        codes = [_from_entry(name, value) for name, value in into.items()]
    elif hasattr(into, "columns"):
        raise UsageError("a codebook cannot be a DataFrame. Give a dict, or the path of a table.")
    else:
        names = into.split(",") if isinstance(into, str) else into
        codes = [Code(_text(name)) for name in names]  # type: ignore[union-attr]
    codes = [code for code in codes if code.name]
    if len({code.name.casefold() for code in codes}) < max(2, len(codes)):
        rule = 'needs two or more different names, as in "people,places".'
        raise UsageError(f"{spell(option)} {rule}", option=option)
    return tuple(codes)


def _from_entry(name: object, value: object) -> Code:
    """A value is a description, a list of examples, or a dict with both."""
    if value is None or isinstance(value, str):
        return Code(_text(name), _text(value or ""))
    fields = value if isinstance(value, Mapping) else {"examples": value}
    if unknown := [key for key in fields if key not in ("description", "examples")]:
        raise UsageError(f'the code "{name}" has {unknown[0]!r}. Give description or examples.')
    examples = fields.get("examples")
    examples = examples.split(";") if isinstance(examples, str) else examples
    if examples is not None and not isinstance(examples, Iterable):
        raise UsageError(f'the examples of the code "{name}" must be a list, not {examples!r}.')
    texts = map(_text, () if examples is None else examples)
    return Code(_text(name), _text(fields.get("description") or ""), tuple(filter(None, texts)))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise UsageError(f"a code's name, description and examples must be str, not {value!r}.")
    return tidy(value)


def _from_file(path: Path) -> list[Code]:
    """Rows with one name are one code, so that each example may have a row."""
    from phraselight.files.tables import read_table

    table = read_table(path)
    if len(table.columns) > 1 and not _column(table.columns, "name"):
        table = read_table(path, header=True)
    found = {field: _column(table.columns, field) for field in _COLUMNS}
    if found["name"] is None and len(table.columns) > 1:
        raise InputError(
            f"the codebook {table.name} has no column called name. Its columns are: "
            f"{', '.join(table.columns)}. It needs name, and may have description and examples."
        )
    names = table.texts(found["name"])
    descriptions, examples = (
        table.texts(found[field]) if found[field] else [""] * len(names)
        for field in ("description", "examples")
    )
    codes: dict[str, Code] = {}
    for row, cells in enumerate(zip(names, descriptions, examples, strict=True)):
        new = _from_entry(
            cells[0], {"description": cells[1], "examples": cells[2].replace("\n", ";")}
        )
        if not new.name and new.texts:
            raise InputError(f"{table.place(row)}: this code has no name. Give it one.")
        old = codes.get(new.name.casefold(), Code(new.name))
        description = old.description or new.description
        codes[new.name.casefold()] = Code(old.name, description, old.examples + new.examples)
    return list(codes.values())


def _column(columns: list[str], field: str) -> str | None:
    known = {column.strip().casefold(): column for column in reversed(columns)}
    return next((known[name] for name in _COLUMNS[field] if name in known), None)
