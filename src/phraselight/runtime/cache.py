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
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, warn
from phraselight.progress import Task

FORMAT = 1
DATABASE = "arrays.sqlite"

Provenance = Mapping[str, object]
"""Everything that decides a result, apart from its input: model, revision, prompt, pooling."""
Array = NDArray[np.float32]
Result = TypeVar("Result")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS makers (id TEXT PRIMARY KEY, description TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS arrays (key BLOB PRIMARY KEY, checksum INTEGER, value BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_KEYS_PER_QUERY = 500


def cache_folder() -> Path:
    if chosen := os.environ.get("PHRASELIGHT_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("phraselight", appauthor=False)


def describe(provenance: Provenance) -> str:
    return json.dumps(provenance, sort_keys=True)


def digest(*parts: str) -> bytes:
    return hashlib.sha256(json.dumps(parts).encode()).digest()[:20]


class Cache:
    """Results of one provenance, by input text.

    A cache that cannot be used costs only time, so that is a warning and not an error.
    """

    def __init__(self, provenance: Provenance) -> None:
        self._description = describe(provenance)
        self._id = digest(self._description).hex()
        self._path = cache_folder() / DATABASE
        self._usable = True

    def find(self, items: Sequence[str]) -> Iterator[tuple[int, bytes]]:
        """The index and result of each item that is stored whole."""
        for start in range(0, len(items), _KEYS_PER_QUERY):
            keys = [digest(self._id, item) for item in items[start : start + _KEYS_PER_QUERY]]
            stored = self._fetch(keys)
            for index, key in enumerate(keys, start):
                if key in stored:
                    yield index, stored[key]

    def store(self, items: Iterable[str], values: Iterable[bytes]) -> None:
        pairs = zip((digest(self._id, item) for item in items), values, strict=True)
        rows = [(key, zlib.crc32(value, zlib.crc32(key)), value) for key, value in pairs]

        def insert(database: sqlite3.Connection) -> None:
            maker = (self._id, self._description)
            database.execute("INSERT OR IGNORE INTO makers VALUES (?, ?)", maker)
            database.executemany("INSERT OR REPLACE INTO arrays VALUES (?, ?, ?)", rows)

        self._transact(insert)

    def _fetch(self, keys: list[bytes]) -> dict[bytes, bytes]:
        query = (
            f"SELECT key, checksum, value FROM arrays WHERE key IN ({','.join('?' * len(keys))})"
        )
        rows = self._transact(lambda database: database.execute(query, keys).fetchall())
        return {
            key: value
            for key, checksum, value in rows or ()
            if isinstance(value, bytes) and zlib.crc32(value, zlib.crc32(key)) == checksum
        }

    def _transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        problem: Exception | None = None
        for _ in range(3 if self._usable else 0):
            try:
                with closing(self._connect()) as database, database:
                    return work(database)
            except (OSError, sqlite3.OperationalError) as error:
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
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=60)
        try:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise ModelError(
                    f"the cache in {self._path.parent} has format {version}, newer than the "
                    f"{FORMAT} that this release reads. Upgrade Phraselight, or run: "
                    "phraselight cache clear"
                )
            if version == 0:
                database.executescript(_SCHEMA)
        except BaseException:
            database.close()
            raise
        return database


Compute = Callable[[Sequence[Sequence[str]]], Iterable[Iterable[Result]]]
"""Takes chunks of items, and yields each chunk's results in turn."""


def cached_bytes(
    provenance: Provenance,
    items: Sequence[str],
    compute: Compute[bytes],
    *,
    label: str,
    chunk: int,
    known: Iterable[tuple[int, bytes]] = (),
) -> Iterator[tuple[int, bytes]]:
    """The index and result of every item, in no set order, computing only what is missing.

    Each chunk is stored as soon as it is done, so a killed run loses little.
    """
    cache = Cache(provenance)
    missing = set(range(len(items)))
    for index, value in chain(cache.find(items), known):
        if index in missing:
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
