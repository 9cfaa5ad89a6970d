"""`phraselight emphasize`"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.documents.formats import FORMATS
from phraselight.documents.options import Options
from phraselight.emphasis.markup.ansi import color_wanted
from phraselight.errors import UsageError
from phraselight.files.decoding import STDIN


@with_flags(Options)
def emphasize(
    texts: Annotated[
        list[str] | None,
        Argument(metavar="[TEXT]...", help="Texts in quotes. Without any, standard input is read."),
    ] = None,
    source: Annotated[
        Path | None,
        Option("-i", "--input", help=f"A file ({', '.join(FORMATS)}), or a folder."),
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="The file or folder to write.")
    ] = None,
    **flags: Any,
) -> None:
    """Mark the words to stress, in texts or inside a file."""
    from phraselight.documents.file import emphasize_path, emphasize_texts
    from phraselight.documents.routes import format_of

    options = Options(**given(flags))
    output = None if output == STDIN else output
    texts, source = _input(texts or [], source)
    is_plain = (
        not (options.to or output or options.lays_out) and format_of(source, options) == "text"
    )
    if is_plain and _shows_color():
        options = replace(options, to="ansi")
    if texts:
        emphasize_texts(texts, output, options)
    else:
        emphasize_path(source, output, options)


def _input(texts: list[str], source: Path | None) -> tuple[list[str], Path]:
    if texts and source:
        raise UsageError("texts and -i do not go together. Give one of them.")
    if not texts and not source and sys.stdin is not None and sys.stdin.isatty():
        raise UsageError('give a text in quotes, or a file with -i. Try: "Never stop learning."')
    for text in texts:
        if "." in text and os.path.isfile(text):  # noqa: PTH113 (Path fails on long texts)
            say(f"warning: {text} is taken as a text. To read the file, give -i {text}")
    # Under an ASCII locale, Python leaves the bytes of other letters undecoded.
    texts = [t.encode(errors="surrogateescape").decode(errors="surrogateescape") for t in texts]
    return [] if texts == ["-"] else texts, source or STDIN


def _shows_color() -> bool:
    return sys.stdout.isatty() and color_wanted() and os.environ.get("TERM") != "dumb"
