"""Captioning every recording of a folder, where one that fails does not stop the others."""

import logging
import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from phraselight.errors import (
    InputError,
    MissingExtraError,
    ModelError,
    PhraselightError,
    UsageError,
    spell,
)
from phraselight.files.folders import files_in
from phraselight.files.media import MEDIA_ENDINGS, SOUND_ENDINGS
from phraselight.files.replacing import check_folder
from phraselight.progress import Task
from phraselight.speech.models.loading import Models
from phraselight.video.containers import CONTAINERS
from phraselight.video.job import CAPTION_ENDINGS, Job, check_call
from phraselight.video.options import CaptionOptions

log = logging.getLogger(__name__)

_BESIDE_SOURCE = ".captioned"


def caption_folder(source: Path, output: Path, options: CaptionOptions) -> None:
    """Videos get captions drawn in and sound files get an SRT file, unless `to` says otherwise."""
    if not output.is_dir() and output.suffix.lower() in (*CONTAINERS, *CAPTION_ENDINGS, ".png"):
        raise UsageError(f"{source} is a folder, so the output must be one too, not {output}.")
    for option in ("script", "transcript"):
        given = getattr(options, option)
        if given is not None and not os.path.isdir(str(given)):  # noqa: PTH112
            raise UsageError(
                f"for a folder of recordings, {spell(option)} is a folder too, with a file named "
                "as each recording.",
                option=option,
            )
    to = options.to and f".{options.to.lower().lstrip('.')}"
    if to or not options.frame:
        check_call(output / f"NAME{to or '.mp4'}", options)
    check_folder(output)
    targets = _targets(source, output, to)
    # Each model is loaded once, and one that cannot be is one error.
    options, models = replace(options, model=options.marking.emphasizer), Models(options)
    failures, task = [], Task("Recordings", len(targets))
    for file, target in targets.items():
        try:
            name = file.relative_to(source)
            script = _companion(options.script, name, (".txt", ".md"))
            transcript = _companion(options.transcript, name, CAPTION_ENDINGS)
            Job(file, target, replace(options, script=script, transcript=transcript)).run(models)
        except (ModelError, MissingExtraError):
            raise
        except PhraselightError as error:
            failures.append(str(error) if str(file) in str(error) else f"{file}: {error}")
        task.advance()
    if failures:
        summary = (
            f"{len(failures)} of {len(targets)} recordings failed, and the rest are in {output}:"
        )
        raise InputError("\n  ".join([summary, *failures]))


def _targets(source: Path, output: Path, to: str | None) -> dict[Path, Path]:
    """Each recording's result. Two that would get one name keep their own endings in it."""
    is_beside, targets = source.resolve() == output.resolve(), {}
    for file in files_in(source, output.resolve()):
        own = file.suffix.lower()
        if own in MEDIA_ENDINGS and not (is_beside and file.stem.endswith(_BESIDE_SOURCE)):
            ending = to or (
                ".srt" if own in SOUND_ENDINGS else own if own in CONTAINERS else ".mp4"
            )
            ending = _BESIDE_SOURCE * (is_beside and ending in CONTAINERS) + ending
            targets[file] = output / file.relative_to(source).with_suffix(""), ending
    if not targets:
        raise InputError(f"{source} has no recordings, such as .mp4, .mov or .mp3 files.")
    counts = Counter(str(pair).casefold() for pair in targets.values())
    return {
        file: Path(f"{stem}{file.suffix * (counts[str((stem, ending)).casefold()] > 1)}{ending}")
        for file, (stem, ending) in targets.items()
    }


def _companion(folder: object, name: Path, endings: tuple[str, ...]) -> Path | None:
    """The file in `folder` that is named as the recording `name`."""
    if folder is None:
        return None
    place, stems = Path(str(folder), name).parent, (name.name, name.stem)
    found = [p for p in place.glob("*") if p.stem in stems and p.suffix.lower() in endings]
    if len(found := [path for path in found if path.stem == name.name] or found) > 1:
        raise InputError(f"{' and '.join(map(str, sorted(found)))} both have its words. Move one.")
    if not found:
        log.info("%s has no words for %s, so they are written as they are heard.", folder, name)
    return found[0] if found else None
