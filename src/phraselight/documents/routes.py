"""What a file is read as, and what it becomes: by the options, or else by the files' names."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.formats import FORMATS
from phraselight.documents.options import Options
from phraselight.emphasis.markup.formats import FORMATS as MARKUPS
from phraselight.errors import InputError, UsageError
from phraselight.files.atomic import check_distinct
from phraselight.files.decoding import name_of


class Format(Protocol):
    """A module of `formats/`: one kind of file that can be read, and written back with marks."""

    TARGETS: tuple[str, ...]
    """What `write` can make, the default first."""
    OPTIONS: tuple[str, ...]
    """Those that it takes of the options that other formats refuse."""

    def read(self, conversion: Conversion) -> Document[Any] | Iterator[Document[Any]]: ...

    def write(
        self, document: Document[Any], choices: list[Choice], conversion: Conversion
    ) -> bytes: ...


ENDINGS = {ending: name for name, endings in FORMATS.items() for ending in endings}

_MARKUP_ENDINGS = {
    "markdown": (".md",),
    "html": (".html", ".htm"),
    "json": (".jsonl", ".json", ".ndjson"),
    "ssml": (".ssml", ".xml"),
}
_WRITTEN = {ending: name for ending, name in ENDINGS.items() if name != "text"} | {
    ending: name for name, endings in _MARKUP_ENDINGS.items() for ending in endings
}
_SAVE_AS = {
    **dict.fromkeys((".ppt", ".odp", ".key", ".pptm", ".ppsx", ".potx"), ".pptx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pdf"), ".txt or .md"),
    **dict.fromkeys((".sbv", ".sub", ".ttml", ".dfxp", ".scc"), ".srt or .vtt"),
}
_PARTICULAR = {
    ("heatmap", "engine", "voice"): "--heatmap, --engine and --voice are for text and tables",
    ("column",): "--column is for tables",
}


def format_named(name: str) -> Format:
    return cast(Format, import_module(f"phraselight.documents.formats.{name}"))


def plan(
    source: Path, output: Path | None, options: Options, *, into_folder: bool = False
) -> Conversion:
    """With `into_folder`, `output` is the result's name before it has been given its ending."""
    name = format_of(source, options)
    format = format_named(name)
    # A table's ending chooses the kind of table, and its target is the markup of its new cells.
    is_named = not into_folder and name != "table"
    named = _WRITTEN.get(output.suffix.lower()) if output and is_named else None
    target = options.to or ("ass" if options.preset else named) or format.TARGETS[0]
    if target not in format.TARGETS:
        cure = " To read it as a text per line, give --from text." if name == "markdown" else ""
        raise UsageError(
            f'{name} input cannot be written as "{target}". '
            f"Choose one of: {', '.join(format.TARGETS)}.{cure}"
        )
    if named and named != target and not {named, target} <= set(MARKUPS):
        raise UsageError(f"{output} would hold {target}, not {named}. Give it another name.")
    for group, rule in _PARTICULAR.items():
        if any(getattr(options, option) for option in group if option not in format.OPTIONS):
            raise UsageError(f"{rule}, and {name_of(source)} is read as {name}.")
    if options.preset and target != "ass":
        raise UsageError(f"--preset writes ass, not {target}. Leave out --to.")
    if output and into_folder and name not in (target, "table"):
        output = output.with_suffix((_MARKUP_ENDINGS | FORMATS).get(target, (".ans",))[0])
    # The text as it was could not be had back from a script, a page or scores.
    is_same_form = target == name or (name, target) == ("text", "markdown")
    if output and name != "table" and (options.preset or options.heatmap or not is_same_form):
        check_distinct(output, source)
    return Conversion(source, output, name, target, options)


def format_of(source: Path, options: Options) -> str:
    ending = source.suffix.lower()
    if options.source_format is not None:
        if options.source_format not in FORMATS:
            raise UsageError(
                f'there is no input format "{options.source_format}". '
                f"Choose one of: {', '.join(FORMATS)}."
            )
        return options.source_format
    if ending in _SAVE_AS.keys() - ENDINGS.keys():
        raise InputError(f"{source}: {ending} files cannot be read. Save it as {_SAVE_AS[ending]}.")
    name = ENDINGS.get(ending, "text")
    return "table" if name in ("text", "whisper") and options.column is not None else name
