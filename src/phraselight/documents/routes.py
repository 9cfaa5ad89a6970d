"""What a file is read as, and what it becomes: by the options, or else by the files' names."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from phraselight.documents import export
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.formats import CAPTIONS, FORMATS
from phraselight.documents.options import Options
from phraselight.emphasis.markup.formats import FORMATS as MARKUPS
from phraselight.errors import InputError, UsageError, spell
from phraselight.files.decoding import name_of


class Format(Protocol):
    """A module of `formats/`: one kind of file that can be read, and written back with marks."""

    TARGETS: tuple[str, ...]
    """What `write` can make. `export` makes JSON and SSML of any format."""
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
_DEFAULT_TARGETS = {"vtt": "vtt", "ass": "ass", "whisper": "ass"}
"""Where that is not the first of a module's `TARGETS`."""
_SAVE_AS = {
    **dict.fromkeys((".ppt", ".odp", ".key", ".pptm", ".ppsx", ".potx"), ".pptx"),
    **dict.fromkeys((".doc", ".docm", ".dotx", ".odt", ".pages", ".rtf", ".pdf"), ".docx"),
    ".numbers": ".xlsx",
    **dict.fromkeys((".sub", ".ttml", ".dfxp", ".scc"), ".srt or .vtt"),
}
_PARTICULAR = {"heatmap": "text and tables", "engine": "SSML", "voice": "SSML", "column": "tables"}


def format_named(name: str) -> Format:
    module = "captions" if name in CAPTIONS else name
    return cast(Format, import_module(f"phraselight.documents.formats.{module}"))


def plan(
    source: Path, output: Path | None, options: Options, *, into_folder: bool = False
) -> Conversion:
    """With `into_folder`, `output` is the result's name before it has been given its ending."""
    name = format_of(source, options)
    format = format_named(name)
    named = _WRITTEN.get(output.suffix.lower()) if output and not into_folder else None
    # A table's ending chooses the kind of table, and its target is the markup of its new cells.
    if name == "table" and output and (named not in export.TARGETS or _is_table(output)):
        named = None
    default = _DEFAULT_TARGETS.get(name, format.TARGETS[0])
    target = options.to or ("ass" if options.lays_out else named) or default
    stays_table = name == "table" and not named
    is_export = target in export.TARGETS and target != name and not stays_table
    if target not in format.TARGETS and not is_export:
        cure = f" To read it as a text per line, give {spell('source_format', 'text')}."
        cure = cure if name == "markdown" else ""
        asked = "" if options.to or options.lays_out else f"{output}: "
        raise UsageError(
            f'{asked}{name} input cannot be written as "{target}". '
            f"Choose one of: {', '.join(dict.fromkeys(format.TARGETS + export.TARGETS))}.{cure}",
            option="to",
        )
    written = "json" if target == "transcript" else target
    if named and named != written and not {named, target} <= set(MARKUPS):
        raise UsageError(f"{output} would hold {target}, not {named}. Give it another name.")
    if is_export:
        options.markup(target)
    taken = format.OPTIONS + (("engine", "voice") if is_export else ())
    for option, purpose in _PARTICULAR.items():
        if getattr(options, option) and option not in taken:
            raise UsageError(
                f"{spell(option)} is for {purpose}, and {name_of(source)} is read as {name}.",
                option=option,
            )
    if options.lays_out and target != "ass":
        raise UsageError(
            f"{options.lays_out} writes ass, not {target}. Leave out {spell('to')}.", option="to"
        )
    if output and into_folder and name not in (target, "table"):
        kind = "whisper" if target == "transcript" else target
        output = output.with_suffix((_MARKUP_ENDINGS | FORMATS).get(kind, (".ans",))[0])
    if output and into_folder and output.suffix.lower() in (".xls", ".ods"):
        output = output.with_suffix(".xlsx")
    return Conversion(source, output, name, target, options, is_export)


def _is_table(path: Path) -> bool:
    return ENDINGS.get(path.suffix.lower()) == "table"


def format_of(source: Path, options: Options) -> str:
    ending = source.suffix.lower()
    if options.source_format is not None:
        if options.source_format not in FORMATS:
            raise UsageError(
                f'there is no input format "{options.source_format}". '
                f"Choose one of: {', '.join(FORMATS)}.",
                option="source_format",
            )
        return options.source_format
    if ending in _SAVE_AS.keys() - ENDINGS.keys():
        raise InputError(f"{source}: {ending} files cannot be read. Save it as {_SAVE_AS[ending]}.")
    name = ENDINGS.get(ending, "text")
    return "table" if name in ("text", "whisper") and options.column is not None else name
