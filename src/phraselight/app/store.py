"""The folder in which work is kept: a folder for each file, with a copy of it and its record."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from phraselight.app.record import FORMAT, Kind, Record
from phraselight.errors import InputError, PhraselightError
from phraselight.files.atomic import naming_faults, writing
from phraselight.files.manifest import read_manifest

RECORD = "work.json"

_NAME = re.compile(r"[0-9a-f]{12}")
_ENDING = re.compile(r"\.\w{1,10}", re.ASCII)


def store_folder() -> Path:
    if chosen := os.environ.get("PHRASELIGHT_WORK"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("phraselight", appauthor=False) / "app"


def new_name(like: str = "") -> str:
    """A name for a stored file, with the ending of the name that the user knows it by."""
    ending = Path(like).suffix.lower()
    return secrets.token_hex(6) + (ending if _ENDING.fullmatch(ending) else "")


class Store:
    def __init__(self, folder: Path) -> None:
        self.works, self.styles = folder / "works", folder / "styles"
        with naming_faults(folder):
            # Users' material is nobody else's to read.
            for own in (self.works, self.styles):
                own.mkdir(mode=0o700, parents=True, exist_ok=True)

    def folder(self, work: str) -> Path:
        if not _NAME.fullmatch(work) or not (self.works / work / RECORD).is_file():
            raise InputError("that work is no longer here. Open its file again.")
        return self.works / work

    def load(self, work: str) -> Record:
        path = self.folder(work) / RECORD
        try:
            return msgspec.convert(read_manifest(path, FORMAT, "piece of work"), Record)
        except msgspec.ValidationError as error:
            raise InputError(f"{path} is damaged: {error}. Open its file again.") from error

    def save(self, work: str, record: Record) -> None:
        with writing(self.works / work / RECORD) as draft:
            draft.write_bytes(msgspec.json.encode(record))

    def saved_at(self, work: str) -> int:
        return (self.folder(work) / RECORD).stat().st_mtime_ns

    def records(self) -> dict[str, Record]:
        """Every piece of work that opens, the latest first."""
        found = {}
        for folder in self.works.iterdir():
            with suppress(PhraselightError):
                found[folder.name] = self.load(folder.name)
        return dict(sorted(found.items(), key=lambda entry: -self.saved_at(entry[0])))

    @contextmanager
    def receiving(self, name: str) -> Iterator[Path]:
        """Yield the path for a new file's bytes. Unless `add` takes it, it is deleted."""
        folder = self.works / new_name()
        try:
            with naming_faults(self.works):
                folder.mkdir()
                yield folder / new_name(name)
        finally:
            if not (folder / RECORD).is_file():
                shutil.rmtree(folder, ignore_errors=True)

    def add(self, source: Path, name: str, kind: Kind | None, *, fresh: bool = False) -> str:
        """The work on a file from `receiving`: the earlier work on the same file, or else new."""
        with source.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        for work, record in {} if fresh else self.records().items():
            if (record.name, record.digest) == (name, digest) and kind in (None, record.kind):
                return work
        made_by = f"phraselight {version('phraselight')}"
        self.save(source.parent.name, Record(FORMAT, made_by, name, source.name, digest, kind))
        return source.parent.name

    def remove(self, work: str) -> None:
        shutil.rmtree(self.folder(work))

    def house_styles(self) -> dict[str, float]:
        """When each was trained, the latest first."""
        folders = (path for path in self.styles.iterdir() if _NAME.fullmatch(path.name))
        times = {path.name: path.stat().st_mtime for path in folders}
        return dict(sorted(times.items(), key=lambda entry: -entry[1]))
