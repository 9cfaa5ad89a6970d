"""Models in transformers' format, converted for their runtime and kept in the cache."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from phraselight.errors import ModelError, OutputError
from phraselight.files.atomic import writing_folder
from phraselight.runtime.cache import cache_folder, private_cache
from phraselight.runtime.revision import revision

log = logging.getLogger(__name__)

CONVERTED = "speech-models-1"
"""The cache's folder for converted models. The number is that of their format."""


class Weights:
    """A folder's safetensors, by name."""

    def __init__(self, folder: Path) -> None:
        self._files = {}
        for path in folder.glob("model*.safetensors"):
            self._files.update(dict.fromkeys(self._open(path).keys(), path))

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> NDArray[Any]:
        # Opened anew, or all of the mapped file would stay in memory beside the copies.
        tensor: NDArray[Any] = self._open(self._files[name]).get_tensor(name)
        return tensor

    @staticmethod
    def _open(path: Path) -> Any:
        from safetensors import safe_open

        return safe_open(path, "np")


def find_converted(name: str) -> Path | None:
    """The converted copy of the model with this hub id or folder, if there is one."""
    known = revision(name)
    folder = cache_folder() / CONVERTED / known
    return folder if known and any(folder.glob("model.*")) else None


def convert_once(name: str, source: Path, convert: Callable[[Path, Path], None]) -> Path:
    """Have `convert` fill a folder of the cache from the model's files in `source`."""
    log.info("Converting %s for this machine. This is done once.", name)
    try:
        target = private_cache(CONVERTED) / revision(name)
        with writing_folder(target) as draft:
            try:
                convert(source, draft)
            except Exception as error:  # The libraries raise many unrelated types.
                if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                    raise
                raise ModelError(
                    f"the model {name} is incomplete or damaged ({error}). Get it again."
                ) from error
    except OutputError as error:
        raise OutputError(
            f"cannot keep the converted model in {cache_folder()}. Set PHRASELIGHT_CACHE to a "
            "folder that can be written, and has room."
        ) from error
    return target
