"""The digests of the results that Phraselight has written, by which it knows them again.

It holds no text and no file name. Without it, every existing file counts as the user's.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from phraselight.errors import OutputError
from phraselight.files.atomic import private_folder

FORMAT = 1

_TABLE = """
CREATE TABLE IF NOT EXISTS written (
    digest BLOB, place BLOB, kind INTEGER, PRIMARY KEY (digest, place)
) WITHOUT ROWID
"""


def digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def place(path: Path, store: str = "") -> bytes:
    """What stands for a path. A file of a saved folder also has the kind of that `store`."""
    name = os.path.normcase(path.resolve())
    return hashlib.sha256(os.fsencode(name)).digest() + store.encode()


def add(entries: Iterable[tuple[bytes, bytes, int]]) -> None:
    """Record the digest, the place and the kind of each result. A kind never goes down."""
    with _ledger() as ledger, ledger:
        ledger.executemany(
            "INSERT INTO written VALUES (?, ?, ?) "
            "ON CONFLICT (digest, place) DO UPDATE SET kind = max(kind, excluded.kind)",
            entries,
        )


def places_of(content: bytes) -> dict[bytes, int]:
    """Each place to which a result with this digest was written, with its kind."""
    with _ledger() as ledger:
        return dict(ledger.execute("SELECT place, kind FROM written WHERE digest = ?", [content]))
    return {}


@contextmanager
def _ledger() -> Iterator[sqlite3.Connection]:
    """A ledger that is damaged or out of reach stops no job: it vouches for nothing."""
    from platformdirs import user_state_path

    folder = Path(os.environ.get("PHRASELIGHT_STATE") or user_state_path("phraselight", False))
    with closing(_connect(folder)) as ledger, suppress(sqlite3.Error):
        yield ledger


def _connect(folder: Path) -> sqlite3.Connection:
    with suppress(OutputError, OSError):
        path = private_folder(folder, ["written-*"]) / f"written-{FORMAT}.sqlite"
        try:
            ledger = sqlite3.connect(path, timeout=30)
            # A record lost in a power cut only makes a result count as the user's.
            ledger.executescript(f"PRAGMA synchronous = OFF; {_TABLE}")
        except sqlite3.OperationalError:
            pass
        except sqlite3.DatabaseError:
            ledger.close()
            path.unlink()
            return _connect(folder)
        else:
            return ledger
    return sqlite3.connect(":memory:")
