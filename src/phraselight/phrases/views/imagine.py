"""Phrases in, a generated picture of each out."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from phraselight.phrases.items import BLANK, collect
from phraselight.phrases.views.catalog import PHOTO
from phraselight.pictures.generators import choose_generator
from phraselight.pictures.store import generated
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class Picture:
    """A phrase's PNG in the cache. `path` is None if the phrase is blank or was blocked."""

    phrase: str
    path: Path | None


def imagine(
    phrases: Iterable[str],
    *,
    generator: str | None = None,
    steps: int | None = None,
    seed: int | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    ray: str | bool = False,
) -> list[Picture]:
    """A picture for each phrase, in order. Only those that the cache lacks are made.

    `generator` is a preset ("paper", "sd-turbo", "sdxs", "lcm"), a hub id or a folder.
    """
    chosen = choose_generator(generator, steps, seed)
    workers = Workers(device=device, ray=ray, batch_size=batch_size)
    items = collect(phrases)
    distinct = items.phrases
    paths = generated([PHOTO.format(phrase) for phrase in distinct], chosen, workers)
    return [
        Picture("", None) if index == BLANK else Picture(items.spellings[index], paths[index])
        for index in items.rows.tolist()
    ]
