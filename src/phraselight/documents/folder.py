"""Every file of a folder, where one that fails does not stop the others."""

import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path

from phraselight.documents import export
from phraselight.documents.formats import FORMATS
from phraselight.documents.options import Options
from phraselight.documents.pipeline import convert
from phraselight.documents.routes import ENDINGS, format_named, plan
from phraselight.emphasis.markup.formats import FORMATS as MARKUPS
from phraselight.errors import InputError, OutputError, PhraselightError, spell
from phraselight.files.folders import files_in
from phraselight.files.replacing import check_folder
from phraselight.progress import Task

log = logging.getLogger(__name__)


def convert_folder(source: Path, output: Path, options: Options) -> None:
    check_folder(output)
    files = list(files_in(source, output.resolve()))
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
