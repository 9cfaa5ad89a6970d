"""Writing results, under the one rule for a file that is already there.

It is replaced only if it is empty, equal to the result, or our own result and untouched since.
Anything else is the user's, and needs their leave.
"""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from pathlib import Path

from phraselight.errors import OutputError, UsageError, spell
from phraselight.files import atomic, ledger


class Kind(IntEnum):
    """What a result is worth. None replaces one that is worth more."""

    PREVIEW = 0
    DRAFT = 1
    CORRECTED = 2


_WORTH = {
    Kind.DRAFT: "holds a finished result, and this is only a preview",
    Kind.CORRECTED: "holds corrections, which this result lacks",
}
_QUICK_BYTES = 1 << 20

_leave: ContextVar[Callable[[str, bytes], bool]] = ContextVar("leave", default=lambda *_: False)
"""Given what is at stake and the file's digest, says whether the user lets it be replaced."""


@contextmanager
def forced(force: bool = True) -> Iterator[None]:
    """If `force`, any file may be replaced inside the block."""
    token = _leave.set((lambda *_: True) if force else _leave.get())
    try:
        yield
    finally:
        _leave.reset(token)


@contextmanager
def asking(ask: Callable[[str], bool]) -> Iterator[None]:
    """Inside the block, `ask` is told what is at stake before a file is refused, once a file."""
    answers: dict[tuple[str, bytes], bool] = {}
    lock = threading.Lock()

    def leave(stake: str, content: bytes) -> bool:
        with lock:
            if (stake, content) not in answers:
                answers[stake, content] = ask(stake)
            return answers[stake, content]

    token = _leave.set(leave)
    try:
        yield
    finally:
        _leave.reset(token)


def check_writable(path: Path, *, kind: Kind = Kind.DRAFT, quick: bool = False) -> None:
    """Fail now, before any long work, if the file `path` could not be written later.

    A `quick` job goes on to see whether its result equals the file that is there.
    """
    if path.is_dir():
        raise OutputError(f"{path} is a folder. Name a file to write.")
    if atomic.is_stream(path):
        return
    _check(path, kind, may_be_equal=quick or is_copy(path))
    atomic.check_place(path)


def check_folder(
    path: Path, marker: str | None = None, *, kind: Kind = Kind.DRAFT, files: Collection[str] = ()
) -> None:
    """As `check_writable`, for a folder. One saved as a whole has a `marker`, and other `files`."""
    _check_folder(path, marker)
    if marker:
        for name in (marker, *files):
            _check(path / name, kind, marker)


def check_distinct(path: Path, *others: Path | None) -> None:
    """Fail if two results would be written to one place."""
    if any(other is not None and other.resolve() == path.resolve() for other in others):
        raise UsageError(f"{path} is named twice, so one file would replace another. Rename one.")


def is_quick(source: Path) -> bool:
    """Whether `source` is a file so small that a job on it is over in moments."""
    return source.is_file() and source.stat().st_size < _QUICK_BYTES


def is_copy(path: Path) -> bool:
    """Whether `path` is a small copy of a result, which any job's result may turn out to equal."""
    if not is_quick(path):
        return False
    here, places = ledger.place(path), ledger.places_of(ledger.digest(path))
    # A place in a saved folder is longer.
    return here not in places and any(len(place) == len(here) for place in places)


def kind_of(output: Path, source: Path) -> Kind:
    """A result that replaces its own input is the only copy of the user's words."""
    in_place = output.is_file() and source.is_file() and output.samefile(source)
    return Kind.CORRECTED if in_place else Kind.DRAFT


@contextmanager
def writing(
    path: Path, *, kind: Kind = Kind.DRAFT, loaded: Collection[bytes] = ()
) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which becomes `path` if the block succeeds.

    `loaded` has the digests of stored files that were opened whole to make the result. It holds
    all that they do, so it may replace them.
    """
    with atomic.writing(path) as draft:
        yield draft
        if not atomic.is_stream(path):
            ledger.add(_admit(draft, path, kind, "", loaded))


def write_bytes(
    path: Path, content: bytes, *, kind: Kind = Kind.DRAFT, loaded: Collection[bytes] = ()
) -> None:
    with writing(path, kind=kind, loaded=loaded) as draft:
        draft.write_bytes(content)


@contextmanager
def writing_folder(
    path: Path, marker: str, *, kind: Kind = Kind.DRAFT, loaded: Collection[bytes] = ()
) -> Iterator[Path]:
    """As `writing`, for a folder that is saved as a whole and known by its `marker` file."""
    _check_folder(path, marker)
    with atomic.writing_folder(path) as draft:
        yield draft
        files = sorted(draft.iterdir(), key=lambda file: file.name != marker)
        ledger.add(
            [row for file in files for row in _admit(file, path / file.name, kind, marker, loaded)]
        )


def _check_folder(path: Path, marker: str | None) -> None:
    if path.exists() and not path.is_dir():
        raise OutputError(f"{path} is a file. Name a folder to write.")
    atomic.check_place(path)
    atomic.settle(path)
    is_foreign = marker and not (path / marker).is_file() and any(path.glob("[!.]*"))
    if is_foreign and not _leave.get()(stake := f"{path} already holds other files", b""):
        cure = f"Name a new or empty folder, or add to it with {spell('force', True)}."
        raise OutputError(f"{stake}. {cure}", option="force")


def _admit(
    draft: Path, path: Path, kind: Kind, store: str, loaded: Collection[bytes]
) -> list[tuple[bytes, bytes, int]]:
    """Fail unless `draft` may become `path`. Returns the ledger's entry for it, if it gets one."""
    content, place = ledger.digest(draft), ledger.place(path, store)
    if path.is_file() and path.stat().st_size == draft.stat().st_size:
        old = ledger.digest(path)
        if old == content and not store:
            # A user's file does not become ours by being equal to a result.
            return [(content, place, kind)] if place in ledger.places_of(old) else []
    _check(path, kind, store, harmless=(content, *loaded))
    return [(content, place, kind)]


def _check(
    path: Path,
    kind: Kind,
    store: str = "",
    *,
    harmless: Collection[bytes] = (),
    may_be_equal: bool = False,
) -> None:
    if not path.is_file():
        return
    # Moving a file into place asks only the folder for leave, and root needs none.
    if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OutputError(f"{path} is read-only. Name another file, or make this one writable.")
    if not path.stat().st_size or may_be_equal:
        return
    old = ledger.digest(path)
    places, here = ledger.places_of(old), ledger.place(path, store)
    held = places.get(here)
    if old in harmless or (held is not None and held <= kind):
        return
    reason = "is not an untouched result of Phraselight's" if held is None else _WORTH[Kind(held)]
    if held is None and any(place.startswith(here) for place in places):
        reason = "is part of a saved folder"
    if not _leave.get()(f"{path} {reason}", old):
        other = "folder" if store else "file"
        cure = f"Name another {other}, or replace it with {spell('force', True)}."
        raise OutputError(f"{path} {reason}, so it was not replaced. {cure}", option="force")
