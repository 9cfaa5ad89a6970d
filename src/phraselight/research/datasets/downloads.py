"""Finding a benchmark file on disk, or else downloading it from its pinned source."""

import hashlib
import logging
import os
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from phraselight.errors import InputError, UsageError, spell, warn
from phraselight.files.atomic import check_place, write_bytes
from phraselight.research.datasets.sources import FILES, REPOSITORIES
from phraselight.runtime.cache import cache_folder

log = logging.getLogger(__name__)

HOST = "https://raw.githubusercontent.com"
_LARGEST = 64 << 20
_PATIENCE = 30


def find_data_file(name: str, data: Path | None = None) -> Path | None:
    """The file `name` in `data`, in PHRASELIGHT_DATA or in the cache. Downloads nothing."""
    if name not in FILES:
        raise UsageError(f'"{name}" is not a benchmark file. They are: {", ".join(FILES)}.')
    for origin, chosen in (
        (spell("data"), data),
        ("PHRASELIGHT_DATA", os.getenv("PHRASELIGHT_DATA")),
    ):
        if not chosen:
            continue
        folder = Path(chosen).expanduser()
        if not folder.is_dir():
            raise InputError(f"there is no folder {folder}, which {origin} names. Check its name.")
        if (path := folder / name).is_file():
            if not _is_published(name, path.read_bytes()):
                warn(f"{path} differs from the published file, so figures may not be comparable.")
            return path
    kept = _kept(name)
    return kept if kept.is_file() and _is_published(name, kept.read_bytes()) else None


def data_file(name: str, data: Path | None = None) -> Path:
    """As `find_data_file`, but a missing file is downloaded into the cache."""
    if found := find_data_file(name, data):
        return found
    corpus, upstream = name.partition("/")[0], FILES[name][1]
    cure = f"as {name} in a folder, and name that folder with {spell('data')} or PHRASELIGHT_DATA."
    if corpus == "conll2003":
        raise InputError(
            f"CoNLL-2003 is under a use agreement, so it is not downloaded. Put your copy {cure}"
        )
    if upstream is None:
        raise InputError(
            f"{name} is derived from other files, so it cannot be downloaded. Put a copy {cure}"
        )
    address = "/".join([HOST, *REPOSITORIES[corpus], quote(upstream)])
    check_place(_kept(name))
    log.info("Downloading %s.", name)
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            content = response.read(_LARGEST)
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise InputError(
            f"cannot download {address} ({reason}). Check the network, or put a copy {cure}"
        ) from error
    if not _is_published(name, content):
        raise InputError(
            f"the download from {address} is cut short or has changed: its digest is wrong. "
            f"Try again, or put a copy {cure}"
        )
    write_bytes(_kept(name), content)
    return _kept(name)


def _kept(name: str) -> Path:
    return cache_folder() / "data" / name


def _is_published(name: str, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == FILES[name][0]
