"""Generated pictures, kept in the cache under a key of everything that made them."""

import json
import logging
import time
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path

from PIL import Image

from phraselight.errors import PhraselightWarning, require_extra
from phraselight.files.atomic import check_writable, write_bytes
from phraselight.files.manifest import read_manifest
from phraselight.pictures.generators import Generator, licence_of
from phraselight.progress import Task
from phraselight.runtime.cache import cache_folder, describe, digest
from phraselight.runtime.workers import Work, Workers

log = logging.getLogger(__name__)

FOLDER = "pictures"
FORMAT = 1
_MANIFEST = "generator.json"


@dataclass(frozen=True)
class _Painting:
    generator: Generator

    def start(self, device: str | None) -> Work:
        from phraselight.pictures.diffusion import Painter

        return Painter(self.generator, device).paint


def generated(prompts: Sequence[str], generator: Generator, workers: Workers) -> list[Path | None]:
    """Each prompt's picture, made only if the cache lacks it. None where it was blocked."""
    require_extra("imagine", "Generating pictures")
    folder = _folder(generator)
    paths = {prompt: folder / f"{digest(prompt).hex()}.png" for prompt in sorted(set(prompts))}
    missing = [p for p, path in paths.items() if not (_blocked(path).exists() or _is_whole(path))]
    if missing:
        _paint(missing, paths, generator, workers)
    blocked = dict.fromkeys(prompt for prompt, path in paths.items() if _blocked(path).exists())
    if blocked:
        shown = ", ".join(f'"{prompt}"' for prompt in list(blocked)[:5])
        warnings.warn(
            f"the generator's safety checker blocked every try at {len(blocked)} of {len(paths)} "
            f"pictures: {shown}{', and more' * (len(blocked) > 5)}. Another seed may get through.",
            PhraselightWarning,
            stacklevel=2,
        )
    return [None if prompt in blocked else paths[prompt] for prompt in prompts]


def cached_folders() -> list[Path]:
    """A folder for each generator and its settings."""
    return sorted(path.parent for path in (cache_folder() / FOLDER).glob(f"*/{_MANIFEST}"))


def _folder(generator: Generator) -> Path:
    maker = asdict(generator) | {"revision": generator.revision()}
    if Path(generator.model).is_dir():
        maker["model"] = ""
    folder = cache_folder() / FOLDER / digest(describe(maker)).hex()
    manifest = folder / _MANIFEST
    if _is_json(manifest):
        read_manifest(manifest, FORMAT, "cache of pictures")
    else:
        write_bytes(manifest, json.dumps({"format": FORMAT, **maker}, indent=2).encode())
    return folder


def _paint(
    prompts: list[str], paths: dict[str, Path], generator: Generator, workers: Workers
) -> None:
    check_writable(paths[prompts[0]])
    licence = licence_of(generator)
    terms = f" (licence: {licence})" if licence else ""
    log.info("Pictures to make with %s%s: %s.", generator.model, terms, f"{len(prompts):,}")
    size = workers.batch_size or 1
    chunks = [prompts[start : start + size] for start in range(0, len(prompts), size)]
    results = workers.run(_Painting(generator), chunks)
    task = Task("Imagining", len(prompts))
    started = time.monotonic()
    for number, (chunk, pictures) in enumerate(zip(chunks, results, strict=True), start=1):
        for prompt, picture in zip(chunk, pictures, strict=True):
            write_bytes(paths[prompt] if picture else _blocked(paths[prompt]), picture)
        task.advance(len(chunk))
        # A log file gets no bar, so it is told at the 1st, 10th and 100th batch, and so on.
        if str(number).rstrip("0") == "1" and number < len(chunks):
            left = (time.monotonic() - started) / number * (len(chunks) - number)
            log.info("Made %d. Time left: about %s.", number * size, timedelta(seconds=round(left)))


def _blocked(path: Path) -> Path:
    return path.with_suffix(".blocked")


def _is_whole(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            picture.verify()
    except (OSError, SyntaxError, ValueError, IndexError, Image.DecompressionBombError):
        return False
    return True


def _is_json(path: Path) -> bool:
    try:
        return "format" in json.loads(path.read_bytes())
    except (OSError, ValueError, TypeError):
        return False
