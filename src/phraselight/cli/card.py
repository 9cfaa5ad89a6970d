"""`phraselight card`"""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from phraselight.cards.options import CardOptions
from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.documents.options import InputOptions
from phraselight.errors import InputError, UsageError, spell
from phraselight.files.decoding import STDIN, read_text
from phraselight.files.replacing import check_folder, check_writable, write_bytes
from phraselight.options import Option as Flag
from phraselight.phrases.views.options import ImagineOptions

if TYPE_CHECKING:
    from phraselight.cards.designer import Design
    from phraselight.cards.drawing.rendering import CardFormat
    from phraselight.cards.sheets.batch import Batch


@dataclass(frozen=True, kw_only=True)
class _Flags(ImagineOptions, InputOptions, CardOptions):
    to: Annotated[str | None, Flag("png, jpg, webp, svg or pdf. By default as -o ends.")] = None
    by_column: Annotated[str | None, Flag("Tables: the column of attributions.")] = None
    imagine: Annotated[bool, Flag("Generate the background from the stressed words.")] = False


@with_flags(_Flags)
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
    **flags: Any,
) -> None:
    """Set a text as a card that shows its emphasis.

    With -i, each row becomes a card. Columns named theme, size, photo, subline, language and
    file name set those for their row.
    """
    options = _Flags(**(flags := given(flags)))
    if (text is None) == (source is None):
        raise UsageError("give one text in quotes, or a file with -i, and not both.")
    if options.imagine and options.background:
        raise UsageError("--imagine and --background do not go together. Give one of them.")
    picturing = {
        each.name: flags[each.name] for each in fields(ImagineOptions) if each.name in flags
    }
    if not options.imagine:
        _refuse("--imagine", picturing)
    if source is None:
        _refuse("-i", flags.keys() & {"column", "by_column", "header", "sheet"})

    from phraselight.cards.designer import Designer
    from phraselight.cards.sheets.batch import Batch, check_count
    from phraselight.cards.sheets.rows import read_posts

    kind, to_folder = _plan(output, options.to, many=source is not None, imagine=options.imagine)
    designer = Designer(options, photos_follow=options.imagine)
    designer.check(options)
    if source is None:
        design = designer.design(_text(text or "", options.encoding), options)
        if options.imagine:
            design = _imagined({0: design}, **picturing)[0]
        _write(output, design.draw(kind))
        return

    posts = read_posts(source, options, options, by_column=options.by_column)
    check_count(len(posts), in_one_file=not to_folder)
    batch = Batch(designer, posts)
    if options.imagine:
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


def _refuse(needed: str, names: Iterable[str]) -> None:
    for flag in map(spell, sorted(names)):
        raise UsageError(f"{flag} works only with {needed}. Add that, or leave {flag} out.")


def _plan(output: Path, to: str | None, *, many: bool, imagine: bool) -> tuple["CardFormat", bool]:
    """The format to write, and whether `output` is a folder. Fails if it cannot be written."""
    from phraselight.cards.drawing.rendering import ENDINGS, format_named, parse_format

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
