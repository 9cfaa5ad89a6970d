"""The files of a folder that a command works through."""

import os
from collections.abc import Iterator
from pathlib import Path

from phraselight.errors import warn


def files_in(source: Path, output: Path) -> Iterator[Path]:
    """In order, without hidden files, Office's lock files, or the results of an earlier run."""
    for folder, inner, names in os.walk(source, onerror=_warn_of_folder):
        inner[:] = sorted(
            name for name in inner if name[0] != "." and Path(folder, name).resolve() != output
        )
        for path in (Path(folder, name) for name in inner):
            if path.is_symlink():
                warn(f"{path} was left out: it is a link to a folder. Name it by itself.")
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
