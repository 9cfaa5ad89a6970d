"""Vectors of picture files, with each unusable file reported by its row."""

from collections.abc import Callable, Sequence
from pathlib import Path

from phraselight.errors import InputError
from phraselight.files.images import open_picture
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.progress import Task
from phraselight.runtime.revision import file_digest
from phraselight.runtime.workers import Workers

_MOST_REPORTED = 10
_LARGEST_FILE = 500_000_000


def encode_files(
    encoder: EncoderSpec, paths: Sequence[str], workers: Workers, place: Callable[[int], str]
) -> Vectors:
    """A file is known by its contents, so a changed one is encoded again and a moved one is not."""
    problems: dict[int, str] = {}
    digests: dict[str, str] = {}
    for index, path in enumerate(paths):
        try:
            digests[path] = digests.get(path) or _digest(path)
        except InputError as error:
            problems[index] = str(error)
    rows = {digests[path]: index for index, path in enumerate(paths) if path in digests}

    def check(keys: Sequence[str]) -> None:
        task = Task("Checking pictures", len(keys))
        for key in keys:
            try:
                open_picture(Path(paths[rows[key]]))
            except InputError as error:
                problems[rows[key]] = str(error)
            task.advance()
        if problems:
            lines = [f"{place(i)}: {problems[i]}" for i in sorted(problems)[:_MOST_REPORTED]]
            more = len(problems) - len(lines)
            raise InputError("\n".join(lines + [f"And {more:,} more pictures."] * bool(more)))

    if problems:
        check(list(rows))
    inputs = {key: paths[row] for key, row in rows.items()}
    return encoder.encode([digests[path] for path in paths], inputs, workers, check).vectors


def _digest(name: str) -> str:
    if not name:
        raise InputError("no picture is named. Give the row one, or take it out.")
    path = Path(name)
    try:
        if not path.is_file():
            raise InputError(f"there is no file {path}. Check the path.")
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path} is over {_LARGEST_FILE // 10**6} MB. Save a smaller copy.")
        return file_digest(path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from error
