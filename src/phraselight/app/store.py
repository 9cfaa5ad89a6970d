"""The folder in which work is kept: a folder for each file, with a copy of it and its record."""

import hashlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from phraselight.app.migration import upgraded
from phraselight.app.record import FORMAT, Record
from phraselight.errors import InputError, PhraselightError
from phraselight.files import atomic
from phraselight.files.manifest import read_manifest
from phraselight.files.media import MEDIA_ENDINGS
from phraselight.progress import Task

RECORD = "work.json"
LARGEST_FILE = 200 << 20
LARGEST_RECORDING = 8 << 30

_FOLDERS = ("works", "styles", "locks")
_NAME = re.compile(r"[0-9a-f]{12}")
_ENDING = re.compile(r"\.\w{1,10}", re.ASCII)
_UNUSED_SECONDS = 24 * 3600
"""Until then, a file that no step names may be one that another running app is about to use."""


def store_folder() -> Path:
    if chosen := os.environ.get("PHRASELIGHT_WORK"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("phraselight", appauthor=False) / "app"


def new_name(like: str = "") -> str:
    """A name for a stored file, with the ending of the name that the user knows it by."""
    ending = Path(like).suffix.lower()
    return secrets.token_hex(6) + (ending if _ENDING.fullmatch(ending) else "")


def check_size(name: str, size: int) -> None:
    limit = LARGEST_RECORDING if Path(name).suffix.lower() in MEDIA_ENDINGS else LARGEST_FILE
    if size > limit:
        raise InputError(
            f"“{name}” is over the app's limit of {limit >> 20:,} MB. "
            "Split it, or use the command line."
        )


def damaged(folder: Path, error: Exception) -> InputError:
    return InputError(f"{folder / RECORD} is damaged: {error}. Mend it, or delete this work.")


class _Known(Exception):
    """Abandons the copy of a file that the store already has."""


class Store:
    def __init__(self, folder: Path) -> None:
        atomic.private_folder(folder, own=_FOLDERS)
        self.works, self.styles, self._locks = (atomic.private_folder(folder / n) for n in _FOLDERS)

    def folder(self, work: str) -> Path:
        if not _NAME.fullmatch(work) or not (self.works / work).is_dir():
            raise InputError("that work is no longer here. Open its file again.")
        return self.works / work

    @contextmanager
    def locked(self, work: str) -> Iterator[None]:
        """Keep other threads and other runs of the app from changing the work meanwhile."""
        lock = FileLock(self._locks / self.folder(work).name, is_singleton=True)
        while True:
            with suppress(Timeout):
                lock.acquire(timeout=0.5, poll_interval=0.005)
                break
            Task("Waiting for another window", None)
        try:
            yield
        finally:
            lock.release()

    def load(self, work: str) -> Record:
        """The record in the newest format, with its steps as plain data."""
        if (record := self._read(work)).format < FORMAT:
            with self.locked(work):
                if (record := self._read(work)).format < FORMAT:
                    try:
                        fields = upgraded(msgspec.to_builtins(record), self.works / work)
                    except (KeyError, TypeError) as error:
                        raise damaged(self.works / work, error) from error
                    self.save(work, record := Record(**fields))
        return record

    def revision(self, work: str) -> int | None:
        """Cheaper than `load`. None if the record cannot be read."""
        with suppress(OSError, msgspec.DecodeError):
            content = (self.folder(work) / RECORD).read_bytes()
            return msgspec.json.decode(content, type=_Revision).revision
        return None

    def save(self, work: str, record: Record) -> None:
        atomic.write_bytes(self.folder(work) / RECORD, msgspec.json.encode(record))

    def records(self) -> dict[str, Record | PhraselightError]:
        """Each work's record as it is stored, or why it cannot be read. The latest is first."""
        found: dict[str, Record | PhraselightError] = {}
        for folder in sorted(_stored(self.works), key=self.changed_at, reverse=True):
            try:
                found[folder.name] = self._read(folder.name)
            except PhraselightError as error:
                found[folder.name] = error
        return found

    @staticmethod
    def changed_at(folder: Path) -> float:
        with suppress(OSError):
            return (folder / RECORD if (folder / RECORD).exists() else folder).stat().st_mtime
        return 0

    def add(
        self, name: str, content: Iterable[bytes], kind: str | None, *, reuse: Iterable[str] = ()
    ) -> str:
        """New work on a file, or the earlier work on it if that is of a kind in `reuse`."""
        work, source, kinds = new_name(), new_name(name), {*reuse}
        with suppress(_Known), atomic.writing_folder(self.works / work) as draft:
            digest = _receive(content, draft / source, name)
            for earlier, old in self.records().items() if kinds else ():
                is_same = isinstance(old, Record) and (old.name, old.digest) == (name, digest)
                with suppress(PhraselightError):
                    if is_same and self.load(earlier).kind in (kind, *kinds):
                        work = earlier
                        raise _Known
            made_by = f"phraselight {version('phraselight')}"
            record = Record(FORMAT, made_by, name, source, digest, kind)
            (draft / RECORD).write_bytes(msgspec.json.encode(record))
        return work

    def attach(self, work: str, name: str, content: Iterable[bytes]) -> str:
        """Keep a photo, a codebook or captions with the work. Returns its name in the store."""
        with atomic.writing(self.folder(work) / (stored := new_name(name))) as draft:
            _receive(content, draft, name)
        return stored

    def remove(self, work: str) -> None:
        with self.locked(work):
            shutil.rmtree(self.folder(work))

    def discard_unused(self, work: str, names: Iterable[str]) -> None:
        """Delete those of the work's files that its record does not name."""
        record = (self.folder(work) / RECORD).read_bytes()
        for name in names:
            if name.encode() not in record:
                _delete(self.works / work / name)

    def sweep(self) -> None:
        """Delete what killed runs left: half uploads, drafts, and files that no step names."""
        atomic.sweep(self.works)
        atomic.sweep(self.styles)
        for lock in _stored(self._locks):
            if not (self.works / lock.name).exists():
                _delete(lock)
        for work, record in self.records().items():
            with suppress(OSError, PhraselightError):
                atomic.sweep(folder := self.folder(work))
                files = _stored(folder)
                old = [f.name for f in files if time.time() - f.stat().st_mtime > _UNUSED_SECONDS]
                if isinstance(record, Record):
                    self.discard_unused(work, old)
                elif len(files) == len(old) <= 1 and not (folder / RECORD).exists():
                    _delete(folder)

    def house_styles(self) -> dict[str, float]:
        """When each was trained, the latest first."""
        times = {path.name: path.stat().st_mtime for path in _stored(self.styles)}
        return dict(sorted(times.items(), key=lambda entry: -entry[1]))

    def _read(self, work: str) -> Record:
        path = self.folder(work) / RECORD
        try:
            return msgspec.convert(read_manifest(path, FORMAT, "piece of work"), Record)
        except msgspec.ValidationError as error:
            raise damaged(path.parent, error) from error


class _Revision(msgspec.Struct):
    revision: int = 0


def names_in(steps: object) -> list[str]:
    """The stored files that steps may name."""
    quoted = f'"({_NAME.pattern}(?:{_ENDING.pattern})?)"'
    return re.findall(quoted, msgspec.json.encode(steps).decode(), re.ASCII)


def _stored(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if _NAME.fullmatch(path.stem)]


def _receive(content: Iterable[bytes], path: Path, name: str) -> str:
    """Write `content` to `path`, and return its digest."""
    digest = hashlib.sha256()
    with path.open("wb") as stream:
        for chunk in content:
            check_size(name, stream.tell() + len(chunk))
            stream.write(chunk)
            digest.update(chunk)
    return digest.hexdigest()


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
