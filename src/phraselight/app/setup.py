"""What the form of options shows: the columns that a file has, and the choices that apply to it."""

from collections.abc import Callable
from contextlib import suppress

from phraselight.app.editor import Source
from phraselight.app.jobs import Reply
from phraselight.app.record import Kind, Setup
from phraselight.app.uploads import is_recording
from phraselight.documents.routes import ENDINGS
from phraselight.errors import PhraselightError, require_extra
from phraselight.files.tables import Table
from phraselight.files.tables.cells import as_text

_ROWS, _LONGEST_CELL = 5, 80
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".docx", ".pptx")
_ENCODINGS = (
    "utf-8 utf-16 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 mac-roman "
    "shift_jis euc-kr gb18030 big5"
).split()


def form(source: Source, kind: Kind | None, setup: Setup, reword: Callable[[str], str]) -> Reply:
    found: Reply = {"canLevel": kind == "groups"}
    try:
        if is_recording(source.name):
            found["isRecording"] = True
            require_extra("video", "Listening to a recording")
            found["canHear"] = True
            return found
        if source.path.suffix not in _NOT_TEXT:
            found["encodings"] = _ENCODINGS
        if kind == "groups" or ENDINGS.get(source.path.suffix) == "table":
            found |= _columns(source.table(setup))
    except PhraselightError as error:
        found["problem"] = reword(str(error))
    return found


def _columns(table: Table) -> Reply:
    numeric, obvious = [], None
    for column in table.columns:
        with suppress(PhraselightError):
            if any(table.numbers(column, flag="--weight")):
                numeric.append(column)
    with suppress(PhraselightError):
        obvious = table.texts(None)
    # Where none is obvious, the one with the most to say is the likeliest.
    texts = {column: table.texts(column) for column in table.columns}
    likeliest = max(
        texts, key=lambda name: (texts[name] == obvious, len("".join(set(texts[name]))))
    )
    return {
        "columns": table.columns,
        "column": likeliest,
        "isObvious": obvious is not None,
        "numeric": numeric,
        "sheets": table.sheets,
        "rows": [[as_text(cell)[:_LONGEST_CELL] for cell in row] for row in table.rows[:_ROWS]],
    }
