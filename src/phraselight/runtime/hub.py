"""Getting a model's files by hub id or folder, and saying so. This needs no torch."""

import json
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from phraselight.errors import ModelError
from phraselight.progress import Task
from phraselight.runtime.revision import hub_folder, revision

log = logging.getLogger(__name__)

Loaded = TypeVar("Loaded")

PIPELINE_INDEX = "model_index.json"
MODULES_INDEX = "modules.json"

_SMALL = (".json", ".txt", ".model")
_WEIGHTS = re.compile(
    r"(?:\w*pytorch_)?model(?P<half>\.fp16)?(?:-\d+-of-\d+)?\.(?P<format>safetensors|bin)"
)
_LAST_WEIGHTS = re.compile(r"(?:pytorch_)?model(?:-(\d+)-of-\1)?\.(?:safetensors|bin)")


def load(loader: Callable[..., Loaded], name: str, *, half: bool = False, **options: Any) -> Loaded:
    """Call a `from_pretrained`, from disk if the model is there, so no network is needed.

    Otherwise the model is downloaded first: its float16 files, if it has them and `half` is set.
    """
    local = _is_folder(name)

    def from_disk() -> Loaded:
        # Given a hub id, a loader would also ask for files that `_download` leaves out.
        source = name if local else str(hub_folder(name) or name)
        return loader(source, local_files_only=True, **options)

    try:
        return from_disk()
    except Exception as error:  # The libraries raise many unrelated types.
        if local:
            raise ModelError(
                f"the model folder {name} is damaged, cut short or of another kind: "
                f"{_first_line(error)}"
            ) from error
    _download(name, half)
    with _fetching(name):
        with suppress(Exception):
            return from_disk()
        return loader(name, **options)


def model_folder(name: str) -> Path:
    """The folder with a model's settings, tokenizer and weights, downloaded if need be."""
    if _is_folder(name):
        return Path(name)
    folder = snapshot(name)
    # Weights come last, so a folder that has their last part is whole.
    if not any(_LAST_WEIGHTS.fullmatch(path.name) for path in folder.iterdir()):
        _download(name, half=False)
    return folder


def snapshot(name: str, index: str = "config.json") -> Path:
    """The folder that holds as much of a model as is here, which is at least `index`."""
    if path := _file(name, index):
        return path.parent
    raise ModelError(f"{name} is not a model of this kind: it has no {index}. Check the name.")


def fetched_revision(name: str, index: str = "config.json") -> str:
    """A model's revision, after downloading its settings if it is not here yet."""
    if not revision(name):
        snapshot(name, index)
    return revision(name)


def settings(name: str, file: str) -> Any:
    """One of a model's JSON files. None means that it has none, never that the download failed."""
    if (path := _file(name, file)) is None:
        return None
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ModelError(f"{path} is damaged or cut short. Get the model again.") from error


def _file(name: str, file: str) -> Path | None:
    if _is_folder(name):
        return Path(name, file) if Path(name, file).is_file() else None
    from huggingface_hub import try_to_load_from_cache

    with _fetching(name):
        # The hub's cache also remembers which files a model lacks.
        if (known := try_to_load_from_cache(name, file)) is not None:
            return Path(known) if isinstance(known, str) else None
        return _fetch(name, file, int) if file in _sizes(name) else None


def _sizes(name: str) -> dict[str, int]:
    """Every file of a model, with its size. The hub's client keeps the list once it has it."""
    from huggingface_hub import get_cached_repo_tree, snapshot_download
    from huggingface_hub.errors import CachedRepoTreeNotFoundError

    try:
        files = get_cached_repo_tree(name)
    except CachedRepoTreeNotFoundError:
        indexes, commit = ["config.json", PIPELINE_INDEX], revision(name) or None
        snapshot_download(name, revision=commit, allow_patterns=indexes, tqdm_class=_counter(int))
        files = get_cached_repo_tree(name)
    return {file.path: file.size for file in files}


def _fetch(name: str, file: str, advance: Callable[[int], object]) -> Path:
    from huggingface_hub import hf_hub_download

    commit = revision(name) or None
    return Path(hf_hub_download(name, file, revision=commit, tqdm_class=_counter(advance)))


def _download(name: str, half: bool) -> None:
    from huggingface_hub import try_to_load_from_cache

    with _fetching(name):
        sizes = _sizes(name)
    wanted = (file for folder in _folders(name, sizes) for file in _needed(folder, sizes, half))
    missing = [file for file in wanted if not isinstance(try_to_load_from_cache(name, file), str)]
    if not missing:
        return
    total = sum(sizes[file] for file in missing)
    log.info("Downloading %s (%s MB). It is kept for next time.", name, f"{total / 1e6:,.0f}")
    task, done = Task(f"Downloading {name.rpartition('/')[2]}, MB", -(-total // 10**6)), 0

    def advance(count: int) -> None:
        nonlocal done
        before, done = done, min(total, done + int(count))
        task.advance(-before // 10**6 - -done // 10**6)

    for file in sorted(missing, key=lambda file: (not file.endswith(_SMALL), file)):
        try:
            _fetch(name, file, advance)
        except Exception as error:  # The hub's client raises many unrelated types.
            raise ModelError(
                f"the download of {name} is unfinished: {file} did not come "
                f"({_first_line(error)}). Check the network and the disk, and try again."
            ) from error
    advance(total)


def _folders(name: str, files: Mapping[str, int]) -> set[str]:
    """The top, and the folders of a pipeline's or a sentence encoder's parts."""
    if PIPELINE_INDEX in files:
        parts = settings(name, PIPELINE_INDEX).items()
        return {"", *(key for key, part in parts if isinstance(part, list) and all(part))}
    modules = settings(name, MODULES_INDEX) if MODULES_INDEX in files else ()
    return {"", *(module["path"] for module in modules)}


def _needed(folder: str, files: Mapping[str, int], half: bool) -> list[str]:
    """A folder's small files, and one of the several copies of its weights."""
    here = [file for file in files if file.rpartition("/")[0] == folder]
    copies: dict[tuple[bool, bool], list[str]] = {}
    for file in here:
        if match := _WEIGHTS.fullmatch(file.rpartition("/")[2]):
            rank = bool(match["half"]) != half, match["format"] == "bin"
            copies.setdefault(rank, []).append(file)
    return [file for file in here if file.endswith(_SMALL)] + (
        copies[min(copies)] if copies else []
    )


def _counter(advance: Callable[[int], object]) -> Any:
    """What the hub's client takes in place of a progress bar's class."""
    from tqdm import tqdm

    class Counter(tqdm):  # type: ignore[misc]
        def __init__(self, *items: Any, **options: Any) -> None:
            super().__init__(*items, total=options.get("total"), disable=True)
            advance(options.get("initial", 0))

        def update(self, n: int = 1) -> None:
            advance(n)

        def update_transfer(self, *_: Any, **__: Any) -> None:
            """Without these two, a download through Xet counts its bytes twice."""

        set_transfer_postfix_str = update_transfer

    return Counter


@contextmanager
def _fetching(name: str) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # The hub's client raises many unrelated types.
        raise ModelError(
            f"cannot get the model {name} ({_first_line(error)}). Check the name and the "
            "network, or download it elsewhere and give its folder in place of the name."
        ) from error


def _is_folder(name: str) -> bool:
    if not Path(name).is_dir() and (name.startswith((".", "/", "~")) or name.endswith("/")):
        raise ModelError(f"there is no model folder {name}. Name a folder or a hub id.")
    return Path(name).is_dir()


def _first_line(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:160].rstrip(".")
