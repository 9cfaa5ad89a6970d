"""Every file of a folder, where one that fails does not stop the others."""

import logging
import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from phraselight.documents.convert import convert
from phraselight.documents.job import Job
from phraselight.documents.record import Record
from phraselight.documents.routes import KINDS, TARGETS, find_route
from phraselight.errors import InputError, OutputError, PhraselightError, PhraselightWarning
from phraselight.files.atomic import check_writable
from phraselight.progress import Task

log = logging.getLogger(__name__)

_SUFFIXES = {"markdown": ".md", "json": ".jsonl", "ansi": ".ans"}


def convert_folder(source: Path, output: Path, job: Job) -> None:
    check_writable(output, folder=True)
    files = list(_files(source, output.resolve()))
    wanted = [file for file in files if _is_wanted(file, job)]
    if not wanted:
        raise InputError(
            f"{source} has no files to mark. Their names end in {', '.join(KINDS)}; "
            "tables need --column, and transcripts --to ass."
        )
    # A model that cannot be loaded is one error, not one for each file.
    job = replace(job, model=job.emphasizer)
    owners = {file.resolve(): file for file in files}
    failures = []
    task = Task("Files", len(wanted))
    record = Record(output, source)
    for file in wanted:
        try:
            route = find_route(file, output, job, into_folder=True)
            target = output / file.relative_to(source)
            if route.kind not in (route.target, "table"):
                target = target.with_suffix(_SUFFIXES.get(route.target, f".{route.target}"))
            if (owner := owners.setdefault(target.resolve(), file)) != file:
                raise OutputError(f"its result, {target}, clashes with {owner}. Rename one.")
            with record.guarding(target, file) as path:
                convert(file, path, route, job)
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
        files = (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from (file for file in files if file.is_file())


def _warn_of_folder(error: OSError) -> None:
    message = f"{error.filename} was left out: {error.strerror}."
    warnings.warn(message, PhraselightWarning, stacklevel=2)


def _is_wanted(file: Path, job: Job) -> bool:
    kind = KINDS.get(file.suffix.lower())
    if job.column is not None:
        return kind == "table"
    if job.source_format is not None:
        return kind == job.source_format
    if job.to == "ass" or job.preset:
        return kind in ("srt", "vtt", "ass", "whisper")
    # An unknown name in --to is left for the first file to report.
    is_known = any(job.to in targets for targets in TARGETS.values())
    return kind not in (None, "table", "whisper") and (not is_known or job.to in TARGETS[str(kind)])
