"""`phraselight card`"""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from phraselight.cards.sizes import SIZES
from phraselight.cli.terminal import say
from phraselight.errors import InputError, UsageError
from phraselight.files.decoding import STDIN, read_text
from phraselight.files.replacing import check_folder, check_writable, write_bytes
from phraselight.themes.theme import ALL, THEMES

if TYPE_CHECKING:
    from phraselight.cards.batch import Batch
    from phraselight.cards.designer import Design
    from phraselight.cards.rendering import CardFormat


def card(
    output: Annotated[
        Path,
        Option("-o", "--output", help="A picture or a .pdf. With -i, a folder or a .pdf."),
    ],
    text: Annotated[
        str | None,
        Argument(metavar="[TEXT]", help="A text in quotes. Choose its stress with **marks**."),
    ] = None,
    source: Annotated[
        Path | None, Option("-i", "--input", help="A table, or text with a text per line.")
    ] = None,
    to: Annotated[
        str | None, Option(help="png, jpg, webp, svg or pdf. By default as -o ends.")
    ] = None,
    theme: Annotated[
        str | None, Option(help=f"{', '.join(THEMES)}, a theme file, or {ALL} for a sheet.")
    ] = None,
    size: Annotated[str, Option(help=f"{', '.join(SIZES)}, or WxH in pixels.")] = "square",
    by: Annotated[str | None, Option(help="An attribution.")] = None,
    subline: Annotated[
        str | None, Option(help="A smaller line below the text: a date, a price or a handle.")
    ] = None,
    background: Annotated[Path | None, Option(help="A photo to put behind the text.")] = None,
    font: Annotated[str | None, Option(help="A font's family name, or its file.")] = None,
    font_dir: Annotated[Path | None, Option(help="A folder of more fonts.")] = None,
    top: Annotated[int | None, Option(help="Stress this many words of each text.")] = None,
    always: Annotated[
        list[str] | None, Option(help="A word or phrase to stress. Repeatable.")
    ] = None,
    never: Annotated[
        list[str] | None, Option(help="A word or phrase not to stress. Repeatable.")
    ] = None,
    language: Annotated[
        str | None, Option(help="The text's language, such as de. By default it is detected.")
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(help='A trained model\'s folder, or "bundled". Repeat it to average models.'),
    ] = None,
    imagine: Annotated[
        bool, Option("--imagine", help="Generate the background from the stressed words.")
    ] = False,
    generator: Annotated[str | None, Option(help="--imagine: a preset, hub id or folder.")] = None,
    steps: Annotated[int | None, Option(min=1, help="--imagine: steps a picture.")] = None,
    seed: Annotated[int | None, Option(min=0, help="--imagine: the random seed.")] = None,
    device: Annotated[str | None, Option(help="--imagine: cpu, cuda or mps.")] = None,
    column: Annotated[str | None, Option(help="-i: the column that holds the texts.")] = None,
    by_column: Annotated[str | None, Option(help="-i: the column of attributions.")] = None,
    header: Annotated[
        bool | None, Option("--header/--no-header", help="-i: whether a row names the columns.")
    ] = None,
    sheet: Annotated[str | None, Option(help="-i: the sheet of a workbook.")] = None,
    encoding: Annotated[str | None, Option(help="The input's encoding, such as cp1252.")] = None,
) -> None:
    """Set a text as a card that shows its emphasis.

    With -i, each row becomes a card. Columns named theme, size, photo, subline, language and
    file name set those for their row.
    """
    if (text is None) == (source is None):
        raise UsageError("give one text in quotes, or a file with -i, and not both.")
    if imagine and background:
        raise UsageError("--imagine and --background do not go together. Give one of them.")
    picturing = {"generator": generator, "steps": steps, "seed": seed, "device": device}
    if not imagine:
        _refuse("--imagine", **picturing)
    if source is None:
        _refuse("-i", column=column, by_column=by_column, header=header, sheet=sheet)

    from phraselight.cards.batch import Batch, check_count
    from phraselight.cards.designer import CardOptions, Designer
    from phraselight.cards.rows import read_posts
    from phraselight.documents.options import Options

    kind, to_folder = _plan(output, to, many=source is not None, imagine=imagine)
    options = CardOptions(theme, size, by, subline, background, font, font_dir, language)
    choosing = Options(top=top, always=always or (), never=never or (), model=model)
    designer = Designer(choosing, photos_follow=imagine)
    designer.check(options)
    if source is None:
        design = designer.design(_text(text or "", encoding), options)
        if imagine:
            design = _imagined({0: design}, **picturing)[0]
        _write(output, design.draw(kind))
        return

    from phraselight.files.tables import read_table

    wanted = [name for name in (column, by_column) if name]
    table = read_table(source, encoding=encoding, header=header, sheet=sheet, wanted=wanted)
    posts = read_posts(table, source.parent, options, column=column, by_column=by_column)
    check_count(len(posts), in_one_file=not to_folder)
    batch = Batch(designer, posts)
    if imagine:
        batch.designs |= _imagined(batch.designs, **picturing)
    if to_folder:
        batch.write_folder(output, kind)
    elif deck := batch.deck():
        _write(output, deck)
    _report(batch, output)


def _report(batch: "Batch", output: Path) -> None:
    drawn, faults = len(batch.designs), batch.faults
    if drawn and output != STDIN:
        say(f"Wrote {drawn:,} card{'s' * (drawn != 1)} to {output}")
    if faults:
        count = f"{len(faults):,} of {len(faults) + drawn:,} rows"
        raise InputError("\n".join([f"{count} could not be drawn.", *faults]))


def _refuse(needed: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            flag = f"--{name.replace('_', '-')}"
            raise UsageError(f"{flag} works only with {needed}. Add that, or leave {flag} out.")


def _plan(output: Path, to: str | None, *, many: bool, imagine: bool) -> tuple["CardFormat", bool]:
    """The format to write, and whether `output` is a folder. Fails if it cannot be written."""
    from phraselight.cards.rendering import ENDINGS, format_named, parse_format

    asked = parse_format(to) if to else None
    suffix = output.suffix.lower()
    if output == STDIN:
        if sys.stdout.isatty():
            raise UsageError("a terminal cannot show a card. Name a file with -o, or use a pipe.")
        if many and asked not in (None, "pdf"):
            raise UsageError("only a PDF holds several cards. Use --to pdf, or name a folder.")
        return asked or ("pdf" if many else "png"), False
    if many and suffix in ENDINGS and suffix != ".pdf":
        raise UsageError(f"{output} can hold only one card. With -i, name a folder or a .pdf.")
    if many and suffix != ".pdf":
        check_folder(output)
        return asked or "png", True
    check_writable(output, quick=not many and not imagine)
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


def _imagined(designs: Mapping[int, "Design"], **picturing: Any) -> dict[int, "Design"]:
    """The designs that had no photo, each with a generated one."""
    from phraselight.phrases.views.imagine import imagine

    bare = {key: design.emphasis for key, design in designs.items() if not design.background}
    if not bare:
        return {}
    phrases = [", ".join(span.text for span in e.spans) or e.text for e in bare.values()]
    pictures = imagine(phrases, **picturing)
    for phrase, picture in zip(phrases, pictures, strict=True):
        if picture.path is None:
            say(f'warning: no picture of "{phrase}", so its card has hills. Try another --seed.')
    pairs = zip(bare, pictures, strict=True)
    return {key: replace(designs[key], background=picture.path) for key, picture in pairs}


def _write(output: Path, content: bytes) -> None:
    if output == STDIN:
        sys.stdout.buffer.write(content)
    else:
        write_bytes(output, content)
