"""Finished files, held in a temporary folder until the browser has fetched them."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from phraselight.app.jobs import Reply
from phraselight.app.store import new_name

Writer = Callable[[Path], object]

_MOST_KEPT = 20


class Result(NamedTuple):
    """A file to be: its name for the user, and what writes it to a path with that ending."""

    name: str
    write: Writer


def write_zip(save: Writer, path: Path) -> None:
    """The folder that `save` writes, as the zip file `path`."""
    save(folder := path.with_name("saved"))
    shutil.make_archive(str(path.with_suffix("")), "zip", folder)


class Results:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: dict[str, tuple[Path, str]] = {}

    def make(self, work: str, result: Result) -> Reply:
        key = new_name()
        path = self._folder / work / key / new_name(result.name)
        path.parent.mkdir(parents=True)
        result.write(path)
        self._made[key] = path, result.name
        for old in list(self._made)[:-_MOST_KEPT]:
            if found := self._made.pop(old, None):
                shutil.rmtree(found[0].parent, ignore_errors=True)
        return {"url": f"api/results/{key}", "name": result.name}

    def get(self, key: str) -> tuple[Path, str] | None:
        found = self._made.get(key)
        return found if found and found[0].is_file() else None

    def remove(self, work: str) -> None:
        shutil.rmtree(self._folder / work, ignore_errors=True)
