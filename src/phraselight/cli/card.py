"""`phraselight card`"""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from phraselight.cards.sizes import SIZES
from phraselight.cli.phrase_options import Generator, Header
from phraselight.cli.terminal import say
from phraselight.errors import InputError, UsageError
from phraselight.files.atomic import check_distinct, check_writable, write_bytes
from phraselight.files.decoding import STDIN, read_text
from phraselight.themes.theme import ALL, THEMES

if TYPE_CHECKING:
    from phraselight.cards.batch import Row
    from phraselight.cards.designer import Design
    from phraselight.cards.engine import CardFormat


def card(
    output: Annotated[
        Path,
        Option("-o", "--output", help="A .png, .svg or .pdf file. With -i, a folder or a .pdf."),
    ],
    text: Annotated[
        str | None,
        Argument(metavar="[TEXT]", help="A text in quotes. Choose its stress with **marks**."),
    ] = None,
    source: Annotated[
        Path | None, Option("-i", "--input", help="A table, or text with a text per line.")
    ] = None,
    to: Annotated[str | None, Option(help="png, svg or pdf. By default as -o ends.")] = None,
    theme: Annotated[
        str | None, Option(help=f"{', '.join(THEMES)}, a theme file, or {ALL} for a sheet.")
    ] = None,
    size: Annotated[str, Option(help=f"{', '.join(SIZES)}, or WxH in pixels.")] = "square",
    by: Annotated[str | None, Option(help="An attribution.")] = None,
    background: Annotated[Path | None, Option(help="A photo to put behind the text.")] = None,
    font: Annotated[str | None, Option(help="A font's family name, or its file.")] = None,
    font_dir: Annotated[Path | None, Option(help="A folder of more fonts.")] = None,
    model: Annotated[
        list[str] | None,
        Option(help='A trained model\'s folder, or "bundled". Repeat it to average models.'),
    ] = None,
    imagine: Annotated[
        bool, Option("--imagine", help="Generate the background from the stressed words.")
    ] = False,
    generator: Generator = None,
    steps: Annotated[int | None, Option(min=1, help="--imagine: steps a picture.")] = None,
    seed: Annotated[int | None, Option(min=0, help="--imagine: the random seed.")] = None,
    device: Annotated[str | None, Option(help="--imagine: cpu, cuda or mps.")] = None,
    column: Annotated[str | None, Option(help="-i: the column that holds the texts.")] = None,
    by_column: Annotated[str | None, Option(help="-i: the column of attributions.")] = None,
    header: Header = None,
    sheet: Annotated[str | None, Option(help="-i: the sheet of an xlsx workbook.")] = None,
    encoding: Annotated[str | None, Option(help="The input's encoding, such as cp1252.")] = None,
) -> None:
    """Set a text as a PNG, SVG or PDF card that shows its emphasis."""
    if (text is None) == (source is None):
        raise UsageError("give one text in quotes, or a file with -i, and not both.")
    if imagine and background:
        raise UsageError("--imagine and --background do not go together. Give one of them.")
    picturing = {"generator": generator, "steps": steps, "seed": seed, "device": device}
    reading = {"header": header, "sheet": sheet}
    if not imagine:
        _refuse("--imagine", **picturing)
    if source is None:
        _refuse("-i", column=column, by_column=by_column, **reading)

    from phraselight.cards import batch
    from phraselight.cards.designer import Designer

    kind, to_folder = _plan(output, to, many=source is not None)
    check_distinct(output, background, source)
    designer = Designer(
        theme=theme,
        size=size,
        background=background,
        own_photos=imagine,
        font=font,
        font_dir=font_dir,
        model=model,
    )
    if source is None:
        designs = [designer.design(_text(text or "", encoding), by)]
    else:
        rows = _rows(source, column, by_column, by, encoding=encoding, **reading)
        batch.check_count(len(rows), in_one_file=not to_folder)
        designs = batch.design_all(designer, rows)
    if imagine:
        designs = _imagined(designs, **picturing)

    if source is None:
        _write(output, designer.draw(designs[0], kind))
        return
    if to_folder:
        batch.write_folder(designer, designs, output, kind)
    else:
        _write(output, batch.deck(designer, designs))
    if output != STDIN:
        say(f"Wrote {len(designs):,} card{'s' * (len(designs) != 1)} to {output}")


def _refuse(needed: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            flag = f"--{name.replace('_', '-')}"
            raise UsageError(f"{flag} works only with {needed}. Add that, or leave {flag} out.")


def _plan(output: Path, to: str | None, *, many: bool) -> tuple["CardFormat", bool]:
    """The format to write, and whether `output` is a folder. Fails if it cannot be written."""
    from phraselight.cards.rendering import format_named, parse_format

    asked = parse_format(to) if to else None
    suffix = output.suffix.lower()
    if output == STDIN:
        if sys.stdout.isatty():
            raise UsageError("a terminal cannot show a card. Name a file with -o, or use a pipe.")
        if many and asked not in (None, "pdf"):
            raise UsageError("only a PDF holds several cards. Use --to pdf, or name a folder.")
        return asked or ("pdf" if many else "png"), False
    if many and suffix in (".png", ".svg", ".jpg", ".jpeg"):
        raise UsageError(f"{output} can hold only one card. With -i, name a folder or a .pdf.")
    if many and suffix != ".pdf":
        check_writable(output, folder=True)
        return asked or "png", True
    check_writable(output)
    kind = asked if asked and not suffix else format_named(output)
    if asked not in (None, kind):
        raise UsageError(f"--to {to} does not agree with {output}. Leave --to out.")
    return kind, False


def _text(text: str, encoding: str | None) -> str:
    if text == "-":
        return read_text(STDIN, encoding=encoding).text
    if "." in text and os.path.isfile(text):  # noqa: PTH113 (Path fails on long texts)
        say(f"warning: {text} is taken as a text. To read the file, give -i {text}")
    return text


def _rows(
    source: Path, column: str | None, by_column: str | None, by: str | None, **reading: Any
) -> list["Row"]:
    from phraselight.cards.batch import Row
    from phraselight.cards.stress import is_blank
    from phraselight.files.tables import read_table

    wanted = [name for name in (column, by_column) if name]
    table = read_table(source, wanted=wanted, **reading)
    texts = table.texts(column)
    names = table.texts(by_column, flag="--by-column") if by_column else [""] * len(texts)
    rows = [
        Row(text, name.strip() or by, table.place(index))
        for index, (text, name) in enumerate(zip(texts, names, strict=True))
        if not is_blank(text)
    ]
    if not rows:
        raise InputError(f"{table.name} holds no text. Give it a text in each row.")
    return rows


def _imagined(designs: Sequence["Design"], **picturing: Any) -> list["Design"]:
    from phraselight.phrases.imagining import imagine

    emphases = [design.emphasis for design in designs]
    phrases = [", ".join(span.text for span in e.spans) or e.text for e in emphases]
    pictures = imagine(phrases, **picturing)
    for phrase, picture in zip(phrases, pictures, strict=True):
        if picture.path is None:
            say(f'warning: no picture of "{phrase}", so its card has hills. Try another --seed.')
    return [replace(d, background=p.path) for d, p in zip(designs, pictures, strict=True)]


def _write(output: Path, content: bytes) -> None:
    if output == STDIN:
        sys.stdout.buffer.write(content)
    else:
        write_bytes(output, content)
