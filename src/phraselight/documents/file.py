"""A file in, and the same file out with its words marked."""

import inspect
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec, Protocol

from phraselight.documents.folder import convert_folder
from phraselight.documents.formats.text import Lines, as_document
from phraselight.documents.options import Options
from phraselight.documents.pipeline import convert
from phraselight.documents.routes import plan
from phraselight.errors import UsageError
from phraselight.files.decoding import STDIN

PathName = str | os.PathLike[str]
Keywords = ParamSpec("Keywords")


class FileFunction(Protocol[Keywords]):
    def __call__(
        self, source: PathName, output: PathName, *_: Keywords.args, **options: Keywords.kwargs
    ) -> None: ...


def taking(options: Callable[Keywords, object]) -> Callable[[Any], FileFunction[Keywords]]:
    """Show the fields of `options` as a function's keywords, to `help` and to type checkers."""

    def decorate(function: Any) -> Any:
        own = inspect.signature(function)
        *named, _ = own.parameters.values()
        fields = inspect.signature(options).parameters.values()
        keywords = [field.replace(annotation=field.annotation.__origin__) for field in fields]
        function.__signature__ = own.replace(parameters=[*named, *keywords])
        return function

    return decorate


@taking(Options)
def emphasize_file(source: PathName, output: PathName, **options: Any) -> None:
    """Mark the words to stress in a file, or in every file of a folder, and write `output`.

    The keywords are the flags of `phraselight emphasize`, with `source_format` for `--from`. The
    names' endings give the formats, unless `source_format` or `to` does.

    In a folder, the files that fail are named in one error after the others are written.
    """
    emphasize_path(Path(source), Path(output), Options(**options))


def emphasize_path(source: Path, output: Path | None, options: Options) -> None:
    """As `emphasize_file`, but an `output` of None is standard output."""
    if not source.is_dir():
        convert(plan(source, output, options))
    elif output is None:
        raise UsageError(f"{source} is a folder. Name a folder for the results with -o.")
    else:
        convert_folder(source, output, options)


def emphasize_texts(texts: Sequence[str], output: Path | None, options: Options) -> None:
    """As `emphasize_path`, for texts that stand in for the lines of a file."""
    conversion = plan(STDIN, output, options)
    if conversion.format != "text":
        raise UsageError("--from and --column are for files. Name one with -i.")
    convert(conversion, [as_document(Lines(texts, "\n" * len(texts), last=True))])
