"""Files and folders that appear whole or not at all, and only where nothing is lost by it."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from phraselight.errors import OutputError, UsageError
from phraselight.files import replacing

_drafts: set[Path] = set()


def check_writable(path: Path, *, folder: bool = False, kind: str | None = None) -> None:
    """Fail now, before any long work, if `path` could not be written later.

    `kind`, such as `replacing.TEXT`, is what will be written, if the name may not tell.
    """
    if path.is_dir() and not folder:
        raise OutputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_dir():
        if folder:
            raise OutputError(f"{path} is a file. Name a folder to write.")
        if not path.is_file():
            return
        replacing.check_replacement(path, kind or replacing.kind_named(path))
    places = [path] if path.is_dir() else path.absolute().parents
    folder_there = next(place for place in places if place.exists())
    with naming_faults(path), _draft(folder_there / "probe") as probe:
        probe.touch()


def check_distinct(path: Path, *others: Path | None) -> None:
    """Fail if writing `path` would replace an input, or another output."""
    if any(other is not None and other.resolve() == path.resolve() for other in others):
        raise UsageError(f"{path} is named twice, so one file would replace another. Rename one.")


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which becomes `path` if the block succeeds."""
    if path.exists() and not path.is_file() and not path.is_dir():
        # A device or a named pipe must be written to, not replaced.
        with naming_faults(path):
            yield path
        return
    target = path.resolve()
    with naming_faults(path), _draft(target) as draft:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.is_file():
            replacing.check_replacement(path, replacing.kind_held(draft))
            shutil.copymode(target, draft)
        draft.replace(target)


def write_bytes(path: Path, content: bytes) -> None:
    with writing(path) as draft:
        draft.write_bytes(content)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8, with the line ends that `text` has."""
    write_bytes(path, text.encode())


def check_replaceable(path: Path, marker: str) -> None:
    """Fail unless `path` is new, empty, or a folder of ours, known by its `marker` file."""
    check_writable(path, folder=True)
    if (path / marker).is_file():
        replacing.check_manifest(path / marker)
    elif path.is_dir() and any(path.glob("[!.]*")):
        raise OutputError(f"{path} already holds other files. Name a new or empty folder.")


@contextmanager
def writing_folder(path: Path, marker: str) -> Iterator[Path]:
    """Yield a temporary folder whose files move to `path` if the block succeeds.

    Other files that the user keeps in `path` stay. `marker` is moved last.
    """
    check_replaceable(path, marker)
    target = path.resolve()
    # Inside a folder that exists: its parent may be closed to us, or on another disk.
    with naming_faults(path), _draft(target / "draft" if target.is_dir() else target) as draft:
        draft.mkdir(parents=True)
        yield draft
        if not target.exists():
            draft.rename(target)
            return
        entries = sorted(draft.iterdir(), key=lambda entry: entry.name == marker)
        for entry in entries:
            if (target / entry.name).exists():
                replacing.check_unlocked(path / entry.name)
        for entry in entries:
            entry.replace(target / entry.name)


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """Report the system's errors inside the block as failures to write `path`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise OutputError(f"cannot write {path}: {reason}. Choose another place.") from error


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A free name beside `path`. Whatever is left under it is deleted."""
    draft = path.with_name(f".draft-{os.getpid()}-{secrets.token_hex(4)}{path.suffix}")
    _drafts.add(draft)
    try:
        yield draft
    finally:
        _discard(draft)


def discard_drafts() -> None:
    """Delete every unfinished file, for a process that has to end without unwinding."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)
