"""The options that the commands on phrases share, and the reading of their input."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

if TYPE_CHECKING:
    from phraselight.files.tables import Table

File = Annotated[
    Path, Argument(help="A phrase a line, or a CSV, TSV, JSON Lines or workbook. - is stdin.")
]
Column = Annotated[str | None, Option(help="The column of phrases, if it is not obvious.")]
Encoding = Annotated[str | None, Option(help="The file's encoding, if the guess is wrong.")]
Sheet = Annotated[str | None, Option(help="The workbook's sheet.")]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether the table has a header row.")
]
Context = Annotated[
    str | None, Option(metavar="COLUMN", help="Each phrase's sentence, for the kind view.")
]
Pictures = Annotated[
    str | None,
    Option(
        metavar="COLUMN", help="Paths of pictures, relative to the table, for the picture view."
    ),
]
TableOutput = Annotated[
    Path | None, Option("-o", "--output", help="A .csv, .tsv, .jsonl or .xlsx file for the rows.")
]
TableFormat = Annotated[
    str | None, Option("--to", help="csv, tsv, jsonl or xlsx; by default from the file's name.")
]
KeepFormulas = Annotated[
    bool, Option("--keep-formulas", help="Put no apostrophe before text that starts with =+-@.")
]
Truth = Annotated[
    str | None, Option(metavar="COLUMN", help="Your own labels, to score the groups against.")
]
Weight = Annotated[
    str | None, Option(metavar="COLUMN", help="How much each row counts: volume, or a count.")
]
Segment = Annotated[
    str | None, Option(metavar="COLUMN", help="Also count by this column, such as wave or region.")
]
Wide = Annotated[bool, Option("--wide", help="Add a column of 0 and 1 for each code.")]
Summary = Annotated[
    Path | None, Option(help="A table file for each group's name, size, share and examples.")
]
Report = Annotated[Path | None, Option(help="An HTML file that shows the groups.")]


class Input(NamedTuple):
    """A table, and the columns of it that the library reads."""

    table: "Table"
    phrases: list[str]
    contexts: list[str] | None
    pictures: list[Path | None] | None


def read_input(
    file: Path,
    column: str | None,
    encoding: str | None,
    sheet: str | None,
    header: bool | None,
    *,
    context: str | None = None,
    pictures: str | None = None,
    others: tuple[str | None, ...] = (),
) -> Input:
    from phraselight.files.tables import read_table
    from phraselight.phrases import items

    wanted = [name for name in (column, context, pictures, *others) if name is not None]
    table = read_table(file, encoding=encoding, header=header, sheet=sheet, wanted=wanted)
    cells = None if pictures is None else table.texts(pictures, option="pictures")
    return Input(
        table,
        items.Column(table.texts(column, besides=wanted), table.place),
        None if context is None else table.texts(context, option="context"),
        None if cells is None else [_beside(file, cell.strip()) for cell in cells],
    )


def _beside(table: Path, name: str) -> Path | None:
    path = table.parent / name
    # A table that was saved on Windows has its separators.
    if "\\" in name and not path.is_file():
        path = table.parent / name.replace("\\", "/")
    return path if name else None
