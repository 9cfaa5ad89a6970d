"""`embed`: a vector for each phrase."""

import logging
from collections.abc import Iterable
from typing import Any

import numpy as np

from phraselight.options import with_keywords
from phraselight.phrases.items import Items, PictureName, collect
from phraselight.phrases.views.embedding import Embedder, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.options import EmbedOptions
from phraselight.runtime.workers import Workers

log = logging.getLogger(__name__)


@with_keywords(EmbedOptions)
def embed(
    phrases: Iterable[str],
    *,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
    **options: Any,
) -> Vectors:
    """A float32 row of length 1 for each phrase, with the views in `by` side by side.

    A blank phrase gets zeros. `contexts` holds each phrase's sentence, for the kind view, and
    `pictures` its picture's path, for the picture view. `language` chooses the encoder of "auto"
    and "best", in place of detection. The other options are `imagine`'s.
    """
    chosen = EmbedOptions(**options)
    embedder = chosen.embedder(contexts=contexts is not None, pictures=pictures is not None)
    items = collect(phrases, contexts=contexts, pictures=pictures)
    return embed_items(items, embedder, chosen.workers)[items.rows]


def embed_items(items: Items, embedder: Embedder, workers: Workers) -> Vectors:
    """A row for each distinct item, and a last one of zeros, which is where BLANK points."""
    items.check_any()
    # People store these vectors, so only the language may depend on the list.
    fitted = embedder.for_language(items.phrases)
    if fitted.views != embedder.views and fitted.language not in (embedder.language, "en"):
        log.info("Found the language %s, so the encoder is multilingual.", fitted.language)
    vectors = fitted.embed(items, workers).vectors
    for block, weight in zip(vectors, fitted.weights, strict=True):
        block *= weight
    joined = normalised(np.hstack(vectors))
    return np.vstack([joined, np.zeros_like(joined[:1])])
