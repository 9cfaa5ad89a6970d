"""Phrases in, a vector for each out."""

import logging
from collections.abc import Iterable

import numpy as np

from phraselight.phrases.items import Items, PictureName, collect
from phraselight.phrases.views.catalog import DEFAULT, PRESETS
from phraselight.phrases.views.embedding import Describer, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.workers import Workers

log = logging.getLogger(__name__)


def embed(
    phrases: Iterable[str],
    *,
    by: str = DEFAULT,
    language: str | None = None,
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
    `pictures` its picture's path, for the picture view. `language` chooses the encoder of "auto"
    and "best", in place of detection. The other options are `imagine`'s.
    """
    describer = Describer.of(by, generator, steps, seed, language)
    describer.check(pictures=pictures is not None, contexts=contexts is not None)
    workers = Workers(device=device, ray=ray, batch_size=batch_size)
    items = collect(phrases, contexts=contexts, pictures=pictures)
    return embed_items(items, describer, workers)[items.rows]


def embed_items(items: Items, describer: Describer, workers: Workers) -> Vectors:
    """A row for each distinct item, and a last one of zeros, which is where BLANK points."""
    items.check_any()
    if describer.preset in PRESETS:
        # People store these vectors, so their weights must not follow the list.
        given, describer = describer.language, describer.fitted(items, fade_kind=False)
        if not given and describer.language != "en":
            log.info("Found the language %s, so the encoder is multilingual.", describer.language)
    vectors = describer.describe(items, workers).vectors
    for block, weight in zip(vectors, describer.weights, strict=True):
        block *= weight
    joined = normalised(np.hstack(vectors))
    return np.vstack([joined, np.zeros_like(joined[:1])])
