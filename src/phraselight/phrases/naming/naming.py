"""Naming groups from their items."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.items import Items, collect
from phraselight.phrases.naming.names import Sample, distinct, name_groups, shortened
from phraselight.phrases.views.catalog import bundled_topic
from phraselight.phrases.views.embedding import Embedder, Embeddings
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.runtime.workers import Workers

Ranked = Sequence[NDArray[np.intp]]
"""Each group's items, the most typical first."""

_CONSULTED = 6000
"""Phrases that are read for the names of all groups together."""
_FEWEST, _MOST = 12, 80
_LONGEST_SPELLING = 100


def duplicate_names(groups: Ranked, items: Items, taken: Iterable[str] = ()) -> list[str]:
    """For each group of duplicates, its most typical phrase."""
    texts = ((shortened(items.spellings[n], _LONGEST_SPELLING) for n in rows) for rows in groups)
    return list(distinct(texts, taken))


def found_names(
    groups: Ranked,
    items: Items,
    embeddings: Embeddings,
    embedder: Embedder,
    preprocessor: Preprocessor,
    taken: Iterable[str] = (),
) -> list[str]:
    """A name for each group that differs from the others, and from those `taken`."""
    size = min(_MOST, max(_FEWEST, _CONSULTED // len(groups)))
    # From all through each group: its most typical phrases alone would name only its middle.
    samples = [
        rows[(np.linspace(0, 1, min(size, len(rows))) ** 1.5 * (len(rows) - 1)).round().astype(int)]
        if len(rows) > 3 * size
        else rows[:size]
        for rows in groups
    ]
    rows, language = np.concatenate(samples), embedder.language or "en"
    phrases = preprocessor.without_ignored([items.spellings[row] for row in rows.tolist()])
    # Whatever made the groups, the bundled encoder judges their names.
    judge = Embedder((bundled_topic(embedder.is_multilingual),))

    def encode(texts: Sequence[str]) -> Vectors:
        listed = collect(texts)
        return judge.embed(listed, Workers()).vectors[0][listed.rows]

    if judge.views[0] in embedder.views:
        topics = embeddings.vectors[embedder.views.index(judge.views[0])][rows]
    else:
        topics = encode(phrases)
    fills = embeddings.fills if language == "en" else None
    ends = np.cumsum([len(sample) for sample in samples]).tolist()
    parts = [slice(end - len(sample), end) for sample, end in zip(samples, ends, strict=True)]
    named = [Sample(phrases[part], topics[part], fills and fills[rows[part]]) for part in parts]
    return name_groups(named, language, encode, taken)
