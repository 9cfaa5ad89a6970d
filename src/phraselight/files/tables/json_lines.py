"""Reading JSON Lines: an object or a string per row. A JSON array of them is read too."""

import json
import re
from array import array
from collections.abc import Iterator

from phraselight.errors import InputError
from phraselight.files.tables import limits, names
from phraselight.files.tables.cells import Absent, Cell, JsonNumber, Row, SparseRow, present
from phraselight.files.tables.grid import empty
from phraselight.files.tables.table import Table

# A byte-order mark is left between the lines when files are joined.
_SPACE = re.compile(r"[\s\ufeff]*")
_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.){0,200}"\s*:')


def looks_like_json(text: str) -> bool:
    return _OPENING.match(text[:1000]) is not None


def read_json_lines(text: str, *, name: str) -> Table:
    limits.check_cells(text.count(","), name)
    keys: dict[str, int] = {}
    rows: list[Row] = []
    lines = array("L")
    for line, value in _values(text, name):
        fields: Cell = {"phrase": value} if isinstance(value, str) or value is None else value
        if not isinstance(fields, dict):
            raise _not_an_object(name, line)
        _check_size(fields, name, line, depth=1)
        if not fields.keys() <= keys.keys():
            for key in fields:
                keys.setdefault(key, len(keys))
            if len(keys) > limits.MAX_COLUMNS:
                raise limits.too_wide(f"{name}, line {line}")
        rows.append(_row(fields, keys))
        lines.append(line)
        limits.check_cells(len(rows) * len(keys), name)
        limits.check_lines(len(rows), name)
    if not keys:
        raise empty(name)
    for index, row in enumerate(rows):
        if isinstance(row, tuple) and 2 * len(row) >= len(keys):
            rows[index] = row + (Absent.KEY,) * (len(keys) - len(row))
        else:
            rows[index] = SparseRow(dict(present(row)), len(keys))
    return Table(name, list(keys), rows, lines, typed=True)


def _row(fields: dict[str, Cell], keys: dict[str, int]) -> Row:
    """Filling every gap would take quadratic time where each row brings a new key."""
    if 4 * len(fields) >= len(keys):
        return tuple([fields.get(key, Absent.KEY) for key in keys])
    return SparseRow(
        {keys[key]: fields[key] for key in sorted(fields, key=keys.__getitem__)}, len(keys)
    )


def _values(text: str, name: str) -> Iterator[tuple[int, Cell]]:
    """Each row's value and line. The rows of an array are taken one at a time as well."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_object,
        parse_float=JsonNumber,
        parse_int=JsonNumber,
        parse_constant=JsonNumber,
        strict=False,
    )
    newline = "\n" if "\n" in text else "\r"
    position = _skip(text, 0)
    in_array = text.startswith("[", position)
    if in_array:
        position = _skip(text, position + 1)
    line, counted = 1, 0
    while position < len(text):
        line, counted = line + text.count(newline, counted, position), position
        if in_array and text[position] == "]":
            if _skip(text, position + 1) == len(text):
                return
            raise _not_an_object(name, line)
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {line} is not valid JSON ({error.msg.removesuffix(' at').lower()}). "
                "Mend or delete it."
            ) from error
        except RecursionError as error:
            raise _too_deep(name, line) from error
        yield line, value
        position = _skip(text, position)
        if text.startswith(",", position):
            position = _skip(text, position + 1)
    if in_array:
        raise InputError(f"{name} is cut short: its array has no closing bracket. Save it again.")


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _object(pairs: list[tuple[str, Cell]]) -> dict[str, Cell]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    keys = names.distinct(key for key, _ in pairs)
    return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}


def _check_size(value: list[Cell] | dict[str, Cell], name: str, line: int, *, depth: int) -> None:
    if depth > limits.MAX_NESTING:
        raise _too_deep(name, line)
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, str):
            if len(inner) > limits.MAX_CELL_LENGTH:
                raise limits.too_long(f"{name}, line {line}")
        elif isinstance(inner, list | dict):
            _check_size(inner, name, line, depth=depth + 1)


def _not_an_object(name: str, line: int) -> InputError:
    return InputError(
        f'{name}, line {line} is not a JSON object. Write each row as {{"phrase": "..."}}.'
    )


def _too_deep(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, line {line} is nested deeper than the limit of {limits.MAX_NESTING}. Flatten it."
    )
