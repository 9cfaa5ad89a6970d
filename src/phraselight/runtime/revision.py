"""What tells one version of a model from another."""

import hashlib
from functools import lru_cache
from pathlib import Path

from phraselight.files.ledger import digest


def revision(name: str | Path) -> str:
    """A digest of a model's file or folder, or its hub commit. Empty if it is not on disk yet."""
    path = Path(name)
    if path.is_file():
        return file_digest(path)[:40]
    if path.is_dir():
        files = sorted(
            file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()
        )
        parts = [(file, file_digest(path / file)[:40]) for file in files if "/." not in f"/{file}"]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:40]
    return folder.name if (folder := hub_folder(str(name))) else ""


def hub_folder(name: str) -> Path | None:
    """Where the hub's cache has a model, or the start of one."""
    from huggingface_hub import try_to_load_from_cache

    for index in ("config.json", "model_index.json"):
        try:
            cached = try_to_load_from_cache(name, index)
        except ValueError:
            break
        if isinstance(cached, str):
            return Path(cached).parent
    return None


def lasting_name(name: str | Path) -> str:
    """A name for a model that still finds it from another working directory."""
    return str(Path(name).resolve()) if Path(name).exists() else str(name)


def file_digest(path: Path) -> str:
    status = path.stat()
    return _file_digest(path.resolve(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1024)
def _file_digest(path: Path, *_state: int) -> str:
    return digest(path).hex()
