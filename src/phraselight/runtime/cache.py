"""Results that are slow to make, kept on disk under a key of everything that made them.

Processes may share the cache. An entry that fails its checksum counts as absent.
"""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import OutputError, warn
from phraselight.files.atomic import private_folder
from phraselight.progress import Task

Shelf = Literal["vectors", "transcripts"]
"""A kind of result. Each has a database of its own, so that it can be listed and cleared."""

_FORMAT = 2
_OWN = (
    "vectors-*",
    "transcripts-*",
    "arrays.*",
    "pictures",
    "speech-*",
    "data",
    "emoji*",
    ".draft-*",
)

Provenance = Mapping[str, object]
"""Everything that decides a result, apart from its input: model, revision, prompt, pooling."""
Array = NDArray[np.float32]
Result = TypeVar("Result")

_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS results (
    item BLOB, maker BLOB, checksum INTEGER, value BLOB, PRIMARY KEY (item, maker)
);
"""
_KEYS_PER_QUERY = 500


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("PHRASELIGHT_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("phraselight", False)


def private_cache(name: str) -> Path:
    """A folder in the cache, made if need be, that other users cannot open."""
    return private_folder(private_folder(cache_folder(), _OWN) / name)


def shelf_files(shelf: Shelf) -> list[Path]:
    return sorted(cache_folder().glob(f"{shelf}-*.sqlite*"))


def describe(provenance: Provenance) -> str:
    return json.dumps(provenance, sort_keys=True)


def digest(*parts: str) -> bytes:
    return hashlib.sha256(json.dumps(parts).encode()).digest()[:20]


class Cache:
    """Results of one provenance, by input text.

    A cache that cannot be used costs only time, so that is a warning and not an error.
    """

    def __init__(self, provenance: Provenance, shelf: Shelf = "vectors") -> None:
        self._maker = digest(describe(provenance))
        self._path = cache_folder() / f"{shelf}-{_FORMAT}.sqlite"
        self._usable = True

    def find(self, items: Sequence[str]) -> Iterator[tuple[int, bytes]]:
        """The index and result of each item that is stored whole."""
        for start in range(0, len(items), _KEYS_PER_QUERY):
            keys = [digest(item) for item in items[start : start + _KEYS_PER_QUERY]]
            stored = self._fetch(keys)
            yield from ((n, stored[key]) for n, key in enumerate(keys, start) if key in stored)

    def store(self, items: Iterable[str], values: Iterable[bytes]) -> None:
        pairs = zip(map(digest, items), values, strict=True)
        rows = [(key, self._maker, _checksum(key, value), value) for key, value in pairs]
        self._transact(lambda db: db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", rows))

    def forget(self, items: Iterable[str]) -> None:
        """Erase these items' results from the shelf, whatever made them."""
        keys = [(digest(item),) for item in items]
        self._transact(lambda db: db.executemany("DELETE FROM results WHERE item = ?", keys))

    def _fetch(self, keys: list[bytes]) -> dict[bytes, bytes]:
        places = ",".join("?" * len(keys))
        query = f"SELECT item, checksum, value FROM results WHERE maker = ? AND item IN ({places})"
        rows = self._transact(lambda db: db.execute(query, [self._maker, *keys]).fetchall())
        return {
            key: value
            for key, checksum, value in rows or ()
            if isinstance(value, bytes) and _checksum(key, value) == checksum
        }

    def _transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        problem: Exception | None = None
        for _ in range(3 if self._usable else 0):
            try:
                with closing(self._connect()) as database, database:
                    database.executescript(_SCHEMA)
                    return work(database)
            except (OSError, OutputError, sqlite3.OperationalError) as error:
                problem = error
                time.sleep(0.05)
            except sqlite3.DatabaseError as error:
                # The file itself is damaged. All that it held can be made again.
                problem = error
                with suppress(OSError):
                    self._path.unlink()
        if self._usable:
            self._usable = False
            warn(
                f"cannot use the cache in {self._path.parent} ({problem}), so this work will not "
                "be kept. Set PHRASELIGHT_CACHE to a folder with room."
            )
        return None

    def _connect(self) -> sqlite3.Connection:
        folder = private_folder(self._path.parent, _OWN)
        # Format 1 kept what was said among the vectors, for all to read.
        (folder / "arrays.sqlite").unlink(missing_ok=True)
        if not self._path.exists():
            self._path.touch(0o600)
        return sqlite3.connect(self._path, timeout=60)


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


Compute = Callable[[Sequence[Sequence[str]]], Iterable[Iterable[Result]]]
"""Takes chunks of items, and yields each chunk's results in turn."""


def cached_bytes(
    provenance: Provenance,
    items: Sequence[str],
    compute: Compute[bytes],
    *,
    label: str,
    chunk: int,
) -> Iterator[tuple[int, bytes]]:
    """The index and result of every item, in no set order, computing only what is missing.

    Each chunk is stored as soon as it is done, so a killed run loses little.
    """
    cache = Cache(provenance)
    missing = set(range(len(items)))
    for index, value in cache.find(items):
        missing.remove(index)
        yield index, value
    if not missing:
        return
    # Items of a similar length batch well. The order of the input plays no part.
    order = sorted(missing, key=lambda index: (len(items[index]), items[index]))
    places = [order[start : start + chunk] for start in range(0, len(order), chunk)]
    chunks = [[items[index] for index in indices] for indices in places]
    task = Task(label, len(order))
    for indices, texts, values in zip(places, chunks, map(list, compute(chunks)), strict=True):
        cache.store(texts, values)
        yield from zip(indices, values, strict=True)
        task.advance(len(indices))


def cached(
    provenance: Provenance, items: Sequence[str], compute: Compute[Array], *, label: str, chunk: int
) -> Iterator[tuple[int, Array]]:
    """As `cached_bytes`, for arrays, which come back flat."""

    def as_bytes(chunks: Sequence[Sequence[str]]) -> Iterator[list[bytes]]:
        return ([array.astype("<f4").tobytes() for array in part] for part in compute(chunks))

    for index, value in cached_bytes(provenance, items, as_bytes, label=label, chunk=chunk):
        yield index, np.frombuffer(value, "<f4")
