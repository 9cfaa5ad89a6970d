"""Getting a model's files by hub id or folder. This needs no torch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from phraselight.errors import ModelError
from phraselight.runtime.revision import revision

Loaded = TypeVar("Loaded")


def load(loader: Callable[..., Loaded], name: str, **options: Any) -> Loaded:
    """Call a `from_pretrained`, from disk if the model is there, so no network is needed."""
    if not Path(name).is_dir() and (name.startswith((".", "/", "~")) or name.endswith("/")):
        raise ModelError(f"there is no model folder {name}. Name a folder or a hub id.")
    # The libraries raise many unrelated types.
    try:
        return loader(name, local_files_only=True, **options)
    except Exception as error:
        if Path(name).is_dir():
            raise ModelError(
                f"the model folder {name} is damaged, cut short or of another kind: "
                f"{_first_line(error)}"
            ) from error
    try:
        return loader(name, **options)
    except Exception as error:
        raise ModelError(
            f"cannot get the model {name} ({_first_line(error)}). Check the name and the "
            "network, or download it elsewhere and give its folder in place of the name."
        ) from error


def fetched_revision(name: str, index: str = "config.json") -> str:
    """A model's revision, after downloading its settings if it is not here yet."""
    if not revision(name):
        from huggingface_hub import hf_hub_download

        load(hf_hub_download, name, filename=index)
    return revision(name)


def _first_line(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:160].rstrip(".")
