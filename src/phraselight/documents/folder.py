"""Every file of a folder, where one that fails does not stop the others."""

import logging
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from phraselight.documents import export
from phraselight.documents.formats import FORMATS
from phraselight.documents.options import Options
from phraselight.documents.pipeline import convert
from phraselight.documents.routes import ENDINGS, format_named, plan
from phraselight.emphasis.markup.formats import FORMATS as MARKUPS
from phraselight.errors import InputError, OutputError, PhraselightError, spell, warn
from phraselight.files.replacing import check_folder
from phraselight.progress import Task

log = logging.getLogger(__name__)


def convert_folder(source: Path, output: Path, options: Options) -> None:
    check_folder(output)
    files = list(_files(source, output.resolve()))
    wanted = [file for file in files if _is_wanted(file, options)]
    if not wanted:
        raise InputError(
            f"{source} has no files to mark. Their names end in {', '.join(ENDINGS)}; "
            f"tables need {spell('column')}, and transcripts {spell('to', 'ass')}."
        )
    # A model that cannot be loaded is one error, not one for each file.
    options = replace(options, model=options.emphasizer)
    owners = {file.resolve(): file for file in files}
    stems = Counter(file.with_suffix("") for file in wanted)
    failures = []
    task = Task("Files", len(wanted))
    for file in wanted:
        try:
            conversion = plan(file, output / file.relative_to(source), options, into_folder=True)
            target = conversion.output or output
            if (
                conversion.is_export
                and conversion.format != "text"
                and stems[file.with_suffix("")] > 1
            ):
                target = target.with_name(file.name + target.suffix)
            if (owner := owners.setdefault(target.resolve(), file)) != file:
                raise OutputError(f"its result, {target}, clashes with {owner}. Rename one.")
            convert(replace(conversion, output=target))
        except PhraselightError as error:
            failures.append(str(error) if str(file) in str(error) else f"{file}: {error}")
        task.advance()
    if len(wanted) < len(files):
        log.info("Files left out as being of other kinds: %d.", len(files) - len(wanted))
    if failures:
        summary = f"{len(failures)} of {len(wanted)} files failed, and the rest are in {output}:"
        raise InputError("\n  ".join([summary, *failures]))


def _files(source: Path, output: Path) -> Iterator[Path]:
    """In order, without hidden files, Office's lock files, or the results of an earlier run."""
    for folder, inner, names in os.walk(source, onerror=_warn_of_folder):
        inner[:] = sorted(
            name for name in inner if name[0] != "." and Path(folder, name).resolve() != output
        )
        for path in (Path(folder, name) for name in inner):
            if path.is_symlink():
                warn(f"{path} was left out: it is a link to a folder. Mark it by itself.")
        for path in (
            Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$"))
        ):
            if os.path.isfile(path):  # noqa: PTH113 (Path fails on a link that it may not follow)
                yield path
            else:
                reason = "a link that leads to no file" if path.is_symlink() else "not a plain file"
                warn(f"{path} was left out: it is {reason}.")


def _warn_of_folder(error: OSError) -> None:
    warn(f"{error.filename} was left out: {error.strerror}.")


def _is_wanted(file: Path, options: Options) -> bool:
    name = ENDINGS.get(file.suffix.lower())
    if name is None:
        return False
    if options.column is not None:
        return name == "table"
    if options.source_format is not None:
        return name == options.source_format
    if options.to == "ass" or options.lays_out:
        return "ass" in format_named(name).TARGETS
    # An unknown name in `to` is left for the first file to report.
    is_known = options.to in (*FORMATS, *MARKUPS)
    fits = not is_known or options.to in format_named(name).TARGETS + export.TARGETS
    # Most JSON files in a folder are not transcripts.
    return fits and name not in ("table", "whisper")
