"""`imagine`: a generated picture of each phrase."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phraselight.options import with_keywords
from phraselight.phrases.items import BLANK, collect
from phraselight.phrases.views.catalog import PHOTO
from phraselight.phrases.views.options import ImagineOptions
from phraselight.pictures.generators import choose_generator
from phraselight.pictures.store import generated


@dataclass(frozen=True)
class Picture:
    """A phrase's PNG in the cache. `path` is None if the phrase is blank or was blocked."""

    phrase: str
    path: Path | None


@with_keywords(ImagineOptions)
def imagine(phrases: Iterable[str], **options: Any) -> list[Picture]:
    """A picture for each phrase, in order. Only those that the cache lacks are made.

    `generator` is a preset ("paper", "sd-turbo", "sdxs", "lcm"), a hub id or a folder.
    """
    chosen, items = ImagineOptions(**options), collect(phrases)
    generator = choose_generator(chosen.generator, chosen.steps, chosen.seed)
    paths = generated(list(map(PHOTO.format, items.phrases)), generator, chosen.workers)
    return [
        Picture("", None) if index == BLANK else Picture(items.spellings[index], paths[index])
        for index in items.rows.tolist()
    ]
