"""A table with a column of marked texts added."""

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.files.tables import FORMATS, Table, check_table_output, read_table, table_bytes
from phraselight.text.passage import Passage

TARGETS = ("markdown", "html", "json", "ssml")
OPTIONS = ("column", "heatmap", "engine", "voice")

COLUMN = "emphasized"


def read(conversion: Conversion) -> Document[tuple[Table, list[str]]]:
    options, output = conversion.options, conversion.output
    options.markup(conversion.target)
    output = None if conversion.is_export else output
    check_table_output(output, _format(conversion), quick=True)
    table = read_table(
        conversion.source,
        encoding=options.encoding,
        header=options.header,
        sheet=options.sheet,
        wanted=[] if options.column is None else [options.column],
    )
    check_table_output(output, _format(conversion), table=table, quick=True)
    texts = table.texts(options.column)
    passages = [Passage.of(text) for text in (texts if conversion.is_export else _distinct(texts))]
    return Document(passages, (table, texts), separate=True)


def write(
    document: Document[tuple[Table, list[str]]], choices: list[Choice], conversion: Conversion
) -> bytes:
    table, texts = document.body
    markup = conversion.options.markup(conversion.target)
    written = (markup.write(choice.shown) for choice in choices)
    marked = dict(zip(_distinct(texts), written, strict=True))
    cells = [marked.get(text, "") for text in texts]
    is_there = COLUMN in table.columns and table.texts(COLUMN) == cells
    return table_bytes(
        table,
        {} if is_there else {COLUMN: cells},
        conversion.output,
        format=_format(conversion),
        escape_formulas=not conversion.options.keep_formulas,
    )


def _distinct(texts: list[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text.strip()]


def _format(conversion: Conversion) -> str | None:
    """The kind of table for standard output, which is the kind that came in."""
    own = conversion.source.suffix.lower().lstrip(".")
    return own if conversion.output is None and own in FORMATS and own != "xlsx" else None
