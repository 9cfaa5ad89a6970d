"""Small copies of the phrases' pictures, to be held in the page."""

import base64
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from phraselight.errors import InputError, warn
from phraselight.files.images import open_picture
from phraselight.progress import Task

MAX_THUMBNAILS = 2_000
_SIDE = 112


def thumbnails(
    paths: Sequence[Path | None], labels: Sequence[int], fits: Sequence[float]
) -> dict[int, str]:
    """A data URL by index. If there is no room for all, every group gets some: its surest."""
    counts, turns = Counter[int](), []
    for index in sorted(range(len(paths)), key=lambda index: -fits[index]):
        if (path := paths[index]) is not None:
            counts[labels[index]] += 1
            turns.append((counts[labels[index]], index, path))
    chosen = [turn[1:] for turn in sorted(turns)[:MAX_THUMBNAILS]]
    task = Task("Making thumbnails", len(chosen))
    made, problems = {}, []
    for index, path in chosen:
        try:
            made[index] = _data_url(path)
        except InputError as error:
            problems.append(error)
        task.advance()
    if problems:
        warn(f"the report lacks {len(problems):,} of the pictures. The first: {problems[0]}")
    return made


def _data_url(path: Path) -> str:
    picture = open_picture(path)
    picture.thumbnail((_SIDE, _SIDE))
    # A comment in the user's file would otherwise travel with the report.
    picture.info.clear()
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()}"
