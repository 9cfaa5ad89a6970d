"""Generated pictures, kept in the cache under a key of everything that made them."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from PIL import Image

from phraselight.errors import require_extra, spell, warn
from phraselight.files.atomic import check_place, write_bytes
from phraselight.pictures.generators import Generator, licence_of
from phraselight.progress import Task
from phraselight.runtime.cache import cache_folder, describe, digest, private_cache
from phraselight.runtime.workers import Workers

log = logging.getLogger(__name__)

FOLDER = "pictures"
FORMAT = 1
_MANIFEST = "generator.json"
_FEW_STEPS = 9


def generated(prompts: Sequence[str], generator: Generator, workers: Workers) -> list[Path | None]:
    """Each prompt's picture, made only if the cache lacks it. None where it was blocked."""
    require_extra("imagine", "Generating pictures")
    folder = _folder(generator)
    paths = {prompt: folder / f"{digest(prompt).hex()}.png" for prompt in sorted(set(prompts))}
    missing = [p for p, path in paths.items() if not (_blocked(path).exists() or _is_whole(path))]
    if missing:
        _generate(missing, paths, generator, workers)
    blocked = dict.fromkeys(prompt for prompt, path in paths.items() if _blocked(path).exists())
    if blocked:
        shown = ", ".join(f'"{prompt}"' for prompt in list(blocked)[:5])
        warn(
            f"the generator's safety checker blocked every try at {len(blocked)} of {len(paths)} "
            f"pictures: {shown}{', and more' * (len(blocked) > 5)}. Another seed may get through."
        )
    return [None if prompt in blocked else paths[prompt] for prompt in prompts]


def cached_folders() -> list[Path]:
    """A folder for each generator and its settings."""
    return sorted(path.parent for path in (cache_folder() / FOLDER).glob(f"*/{_MANIFEST}"))


def _folder(generator: Generator) -> Path:
    provenance = asdict(generator) | {"revision": generator.revision()}
    if Path(generator.model).is_dir():
        provenance["model"] = ""
    folder = private_cache(FOLDER) / digest(describe(provenance)).hex()
    if not (folder / _MANIFEST).is_file():
        write_bytes(
            folder / _MANIFEST, json.dumps({"format": FORMAT, **provenance}, indent=2).encode()
        )
    return folder


def _generate(
    prompts: list[str], paths: dict[str, Path], generator: Generator, workers: Workers
) -> None:
    check_place(paths[prompts[0]])
    if generator.guidance is None and (generator.steps or 0) < _FEW_STEPS:
        own = "guidance" if generator.steps else "steps and guidance"
        warn(
            f"{generator.model} runs with its pipeline's default {own}, which spoil a few-step "
            f"model's pictures. If it is one, give {spell('generator', 'sd-turbo=MODEL')}."
        )
    licence = licence_of(generator)
    terms = f" (licence: {licence})" if licence else ""
    log.info("Pictures to make with %s%s: %s.", generator.model, terms, f"{len(prompts):,}")
    size = workers.batch_size or 1
    chunks = [prompts[start : start + size] for start in range(0, len(prompts), size)]
    results = workers.run(partial(_load, generator), chunks, slow=True)
    task = Task("Imagining", len(prompts))
    for chunk, pictures in zip(chunks, results, strict=True):
        for prompt, picture in zip(chunk, pictures, strict=True):
            write_bytes(paths[prompt] if picture else _blocked(paths[prompt]), picture)
        task.advance(len(chunk))


def _load(generator: Generator, device: str | None) -> Callable[[list[str]], list[bytes]]:
    from phraselight.pictures.diffusion import Diffusion

    return Diffusion(generator, device).generate


def _blocked(path: Path) -> Path:
    return path.with_suffix(".blocked")


def _is_whole(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            picture.verify()
    except (OSError, SyntaxError, ValueError, IndexError, Image.DecompressionBombError):
        return False
    return True
