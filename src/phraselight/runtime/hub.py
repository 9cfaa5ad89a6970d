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
from phraselight.runtime.revision import revision

log = logging.getLogger(__name__)

Loaded = TypeVar("Loaded")

PIPELINE_INDEX = "model_index.json"
MODULES_INDEX = "modules.json"

_SMALL = (".json", ".txt", ".model")
_WEIGHTS = re.compile(
    r"(?:\w*pytorch_)?model(?P<half>\.fp16)?(?:-\d+-of-\d+)?\.(?P<format>safetensors|bin)"
)


def load(loader: Callable[..., Loaded], name: str, *, half: bool = False, **options: Any) -> Loaded:
    """Call a `from_pretrained`, from disk if the model is there, so no network is needed.

    Otherwise the model is downloaded first: its float16 files, if it has them and `half` is set.
    """
    local = _is_folder(name)
    try:
        return loader(name, local_files_only=True, **options)
    except Exception as error:  # The libraries raise many unrelated types.
        if local:
            raise ModelError(
                f"the model folder {name} is damaged, cut short or of another kind: "
                f"{_first_line(error)}"
            ) from error
    with _fetching(name):
        _download(name, half)
        with suppress(Exception):
            return loader(name, local_files_only=True, **options)
        return loader(name, **options)


def model_folder(name: str) -> Path:
    """The folder with a model's settings, tokenizer and weights, downloaded if need be."""
    if _is_folder(name):
        return Path(name)
    fetched_revision(name)
    folder = snapshot(name)
    # Weights come last, so a folder that has them is whole.
    if not any(_WEIGHTS.fullmatch(path.name) for path in folder.iterdir()):
        with _fetching(name):
            _download(name, half=False)
    return snapshot(name)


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
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import LocalEntryNotFoundError, RemoteEntryNotFoundError

    with _fetching(name):
        # The hub's cache also remembers which files a model lacks.
        if (known := try_to_load_from_cache(name, file)) is not None:
            return Path(known) if isinstance(known, str) else None
        try:
            return Path(hf_hub_download(name, file, tqdm_class=_counter(int)))
        except RemoteEntryNotFoundError:
            return None
        except LocalEntryNotFoundError as error:
            status = getattr(getattr(error.__cause__, "response", None), "status_code", None)
            if status != 404 or not _note_absent(name, file):
                raise
    return None


def _note_absent(name: str, file: str) -> bool:
    """A mirror's bare 404 does not say whether it lacks the file or the whole model.

    If the model is here, it is the file. The hub's cache is told so, for runs with no network.
    """
    from huggingface_hub import try_to_load_from_cache

    if not isinstance(config := try_to_load_from_cache(name, "config.json"), str):
        return False
    here = Path(config).parent
    marker = here.parents[1] / ".no_exist" / here.name / file
    with suppress(OSError):
        if marker.resolve().is_relative_to(here.parents[1].resolve()):
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
    return True


def _download(name: str, half: bool) -> None:
    from huggingface_hub import hf_hub_download, list_repo_tree, try_to_load_from_cache

    try:
        entries = list(list_repo_tree(name, recursive=True))
    except Exception:  # Some mirrors list nothing. The loader asks for each file, or says why not.
        log.info("Fetching %s.", name)
        return
    sizes = {entry.path: entry.size for entry in entries if hasattr(entry, "size")}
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

    for file in sorted(missing, key=lambda file: (not file.endswith(_SMALL), sizes[file])):
        hf_hub_download(name, file, tqdm_class=_counter(advance))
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
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), disable=True)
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
