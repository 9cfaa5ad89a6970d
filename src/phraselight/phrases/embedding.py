"""Phrases in, a vector for each out."""

from collections.abc import Iterable

import numpy as np

from phraselight.phrases.describing import Describer, normalised
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.items import Items, PictureName, collect
from phraselight.phrases.views import DEFAULT
from phraselight.runtime.workers import Workers


def embed(
    phrases: Iterable[str],
    *,
    by: str = DEFAULT,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
    generator: str | None = None,
    steps: int | None = None,
    seed: int | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    ray: str | bool = False,
) -> Vectors:
    """A float32 row of length 1 for each phrase, with the views in `by` side by side.

    A blank phrase gets zeros. `contexts` holds each phrase's sentence, for the kind view, and
    `pictures` its picture's path, for the picture view. The other options are `imagine`'s.
    """
    describer = Describer.of(by, generator, steps, seed)
    describer.check(pictures=pictures is not None, contexts=contexts is not None)
    workers = Workers(device=device, ray=ray, batch_size=batch_size)
    items = collect(phrases, contexts=contexts, pictures=pictures)
    return embed_items(items, describer, workers)[items.rows]


def embed_items(items: Items, describer: Describer, workers: Workers) -> Vectors:
    """A row for each distinct item, and a last one of zeros, which is where BLANK points."""
    items.check_any()
    joined = normalised(np.hstack(describer.describe(items, workers).vectors))
    return np.vstack([joined, np.zeros_like(joined[:1])])
