"""The options that the commands on phrases share, and the reading of their input."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Option

if TYPE_CHECKING:
    from phraselight.files.tables import Table
    from phraselight.phrases.items import Items

File = Annotated[
    Path, Argument(help="A phrase a line, or a CSV, TSV, JSON Lines or workbook. - is stdin.")
]
Column = Annotated[str | None, Option(help="The column of phrases, if it is not obvious.")]
Encoding = Annotated[str | None, Option(help="The file's encoding, if the guess is wrong.")]
Sheet = Annotated[str | None, Option(help="The workbook's sheet.")]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether the table has a header row.")
]
By = Annotated[
    str,
    Option(
        metavar="VIEWS",
        help="auto, best, spelling, or views joined with +: topic, kind, picture, look, or a "
        "baseline. topic=MODEL takes a hub id or a folder.",
    ),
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
Generator = Annotated[
    str | None,
    Option(help="The text-to-image model: paper, sd-turbo, sdxs, lcm, a hub id or a folder."),
]
Steps = Annotated[int | None, Option(help="Diffusion steps; by default the generator's own.")]
Seed = Annotated[int | None, Option(help="The seed of generated pictures.")]
Device = Annotated[str | None, Option(help="cpu, cuda or mps; by default the best.")]
BatchSize = Annotated[int | None, Option(help="Pictures to generate at once.  [default: 1]")]
Ray = Annotated[
    str | None,
    Option(metavar="[ADDRESS]", help="Run the models on Ray: on this machine, or at ADDRESS."),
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


def read_items(*source: Any, **columns: Any) -> "tuple[Table, Items]":
    """As `read_input`, with the distinct items in place of the columns."""
    from phraselight.phrases.items import collect

    table, phrases, contexts, pictures = read_input(*source, **columns)
    return table, collect(phrases, contexts=contexts, pictures=pictures)


def _beside(table: Path, name: str) -> Path | None:
    path = table.parent / name
    # A table that was saved on Windows has its separators.
    if "\\" in name and not path.is_file():
        path = table.parent / name.replace("\\", "/")
    return path if name else None
