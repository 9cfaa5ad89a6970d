"""The part of a form that says how a file is read: its encoding, and a table's sheet and column."""

from contextlib import suppress
from typing import Any

from phraselight.app.editor import Source
from phraselight.app.forms import AUTOMATIC, Field, Form, field, named
from phraselight.errors import PhraselightError
from phraselight.files.tables import Table
from phraselight.files.tables.cells import as_text

_ROWS, _LONGEST_CELL = 5, 80
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".docx", ".pptx")
_HEADERS = [AUTOMATIC, (True, "Names the columns"), (False, "Is data")]
_ENCODINGS = (
    "utf-8 utf-16 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 mac-roman "
    "shift_jis euc-kr gb18030 big5"
).split()


def text_fields(source: Source, options: Any) -> list[Field]:
    encoding = field(options, "encoding", choices=[AUTOMATIC, *named(_ENCODINGS)], rereads=True)
    return [encoding] * (source.path.suffix not in _NOT_TEXT) + [field(options, "language")]


def table_form(source: Source, table: Table, options: Any, *, noun: str, verb: str) -> Form:
    """`noun` is what the column that is read holds, such as "phrases"."""
    obvious = None
    with suppress(PhraselightError):
        obvious = table.texts(None)
    # Where none is obvious, the one with the most to say is the likeliest.
    texts = {column: table.texts(column) for column in table.columns}
    likeliest = max(
        texts, key=lambda name: (texts[name] == obvious, len("".join(set(texts[name]))))
    )
    column = field(options, "column", choices=named(table.columns), default=likeliest)
    sheet = field(options, "sheet", choices=[AUTOMATIC, *named(table.sheets)], rereads=True)
    header = field(options, "header", label="First row", choices=_HEADERS, rereads=True)
    fields = [column] * (len(table.columns) > 1) + [sheet] * (len(table.sheets) > 1) + [header]
    rows = [[as_text(cell)[:_LONGEST_CELL] for cell in row] for row in table.rows[:_ROWS]]
    return Form(
        [*fields, *text_fields(source, options)],
        verb,
        question=f"Which column has the {noun}?" * (obvious is None and len(table.columns) > 1),
        about="The other columns are kept as they are.",
        sample=[table.columns, *rows],
    )
