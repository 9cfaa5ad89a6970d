"""A file in, and the same file out with its words marked."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from phraselight.documents.folder import convert_folder
from phraselight.documents.formats.text import Lines, as_document
from phraselight.documents.options import Options
from phraselight.documents.pipeline import convert
from phraselight.documents.routes import plan
from phraselight.errors import UsageError, spell
from phraselight.files.decoding import STDIN
from phraselight.files.replacing import forced
from phraselight.options import PathName, taking


@taking(Options)
def emphasize_file(source: PathName, output: PathName, **options: Any) -> None:
    """Mark the words to stress in a file, or in every file of a folder, and write `output`.

    The keywords are the flags of `phraselight emphasize`, with `source_format` for `--from`. The
    names' endings give the formats, unless `source_format` or `to` does.

    In a folder, the files that fail are named in one error after the others are written.
    """
    chosen = Options(**options)
    with forced(chosen.force):
        emphasize_path(Path(source), Path(output), chosen)


def emphasize_path(source: Path, output: Path | None, options: Options) -> None:
    """As `emphasize_file`, but an `output` of None is standard output."""
    if not source.is_dir():
        convert(plan(source, output, options))
    elif output is None:
        cure = f"Name a folder for the results with {spell('output')}."
        raise UsageError(f"{source} is a folder. {cure}", option="output")
    else:
        convert_folder(source, output, options)


def emphasize_texts(texts: Sequence[str], output: Path | None, options: Options) -> None:
    """As `emphasize_path`, for texts that stand in for the lines of a file."""
    conversion = plan(STDIN, output, options)
    if conversion.format != "text":
        raise UsageError(
            f"{spell('source_format')} and {spell('column')} are for files. "
            f"Name one with {spell('source')}."
        )
    convert(conversion, [as_document(Lines(texts, "\n" * len(texts), last=True))])
