"""Files and folders that change in one step, or not at all.

This asks nobody's leave, so it is for Phraselight's own stores. Results go through `replacing`.
"""

import math
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from phraselight.errors import OutputError

_PENDING = ".phraselight-pending"
_DRAFT = re.compile(r"\.draft-(\d{1,9})-[0-9a-f]{8}(?:\.[^.]*)?")
_SWEEP_SECONDS = 5
_drafts: set[Path] = set()
_swept: dict[Path, float] = {}


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which becomes `path` if the block succeeds."""
    if is_stream(path):
        with naming_faults(path):
            yield path
        return
    target = path.resolve()
    with naming_faults(path), _draft(target) as draft:
        target.parent.mkdir(parents=True, exist_ok=True)
        # Nobody may read the draft of a file that they may not read.
        if target.is_file():
            draft.touch(0o600)
        yield draft
        _prepare(draft, target)
        draft.replace(target)
        _sync(target.parent)


def write_bytes(path: Path, content: bytes) -> None:
    with writing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def writing_folder(path: Path) -> Iterator[Path]:
    """Yield a temporary folder whose files all become those of `path` if the block succeeds.

    Other files in `path` stay. One rename commits the change, and `settle` then moves the files up.
    """
    target = path.resolve()
    is_new = not target.is_dir()
    # Inside a folder that exists: its parent may be closed to us, or on another disk.
    with naming_faults(path), _draft(target if is_new else target / "draft") as draft:
        draft.mkdir(0o777 if is_new else 0o700, parents=True)
        yield draft
        settle(target)
        for entry in draft.iterdir():
            if (target / entry.name).is_dir():
                raise OutputError(f"cannot write {path / entry.name}: it is a folder. Move it.")
            _prepare(entry, target / entry.name)
        _sync(draft)
        try:
            draft.rename(target / _PENDING if target.is_dir() else target)
        finally:
            settle(target)
        _sync(target.parent)


def settle(folder: Path) -> None:
    """Finish a change of `folder` that was committed and then cut off. Call it before reading."""
    pending = folder / _PENDING
    if not pending.is_dir():
        return
    # Another process may be finishing it too.
    with naming_faults(folder), suppress(FileNotFoundError):
        for entry in list(pending.iterdir()):
            with suppress(FileNotFoundError):
                entry.replace(folder / entry.name)
        _sync(folder)
        pending.rmdir()


def is_stream(path: Path) -> bool:
    """Whether `path` is a device or a named pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def check_place(path: Path) -> None:
    """Fail now if no file could be made at `path`, or inside it if it is a folder."""
    places = [path] if path.is_dir() else path.absolute().parents
    folder = next(place for place in places if place.exists())
    with naming_faults(path), _draft(folder / "probe") as probe:
        probe.touch()


def private_folder(path: Path, own: Sequence[str] = ("*",)) -> Path:
    """Make the folder if need be, and close it to other users.

    If the user may have named it, `own` has patterns for what we keep there. One that holds
    anything else is theirs, and stays as it is.
    """
    with naming_faults(path):
        path.mkdir(0o700, parents=True, exist_ok=True)
        # Only its owner may change that.
        with suppress(PermissionError):
            mode = path.stat().st_mode
            if mode & 0o077 and all(any(map(entry.match, own)) for entry in path.iterdir()):
                path.chmod(mode & ~0o077)
    return path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private temporary folder. If this run is killed, the next one deletes it."""
    temporary = Path(tempfile.gettempdir())
    with _draft(temporary / "scratch") as folder:
        with naming_faults(temporary):
            folder.mkdir(0o700)
        yield folder


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """Report the system's errors inside the block as failures to write `path`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise OutputError(f"cannot write {path}: {reason}. Choose another place.") from error


def discard_drafts() -> None:
    """Delete every unfinished file, for a process that has to end without unwinding."""
    for draft in list(_drafts):
        _discard(draft)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A free name beside `path`. Whatever is left under it is deleted."""
    # Not for each of many files in a row, which would take quadratic time.
    if time.monotonic() - _swept.get(path.parent, -math.inf) > _SWEEP_SECONDS:
        _swept[path.parent] = time.monotonic()
        sweep(path.parent)
    draft = path.with_name(f".draft-{os.getpid()}-{secrets.token_hex(4)}{path.suffix}")
    _drafts.add(draft)
    try:
        yield draft
    finally:
        _discard(draft)


def sweep(folder: Path) -> None:
    """Delete the drafts that killed runs left in `folder`."""
    for name in filter(None, (_DRAFT.fullmatch(path.name) for path in folder.glob(".draft-*"))):
        import psutil

        if not psutil.pid_exists(int(name[1])):
            _discard(folder / name[0])


def _discard(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


def _prepare(draft: Path, target: Path) -> None:
    """Put the draft on disk, with the permissions of the file that it will replace."""
    _sync(draft)
    if target.is_file():
        shutil.copymode(target, draft)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(draft, -1, target.stat().st_gid)
                os.chown(draft, target.stat().st_uid, -1)


def _sync(path: Path) -> None:
    is_folder = path.is_dir()
    try:
        descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        # Windows and some network disks cannot sync a folder.
        if not is_folder:
            raise
