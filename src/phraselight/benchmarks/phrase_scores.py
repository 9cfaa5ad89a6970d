"""ACC and NMI of one system on one labelled list."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phraselight.corpora.metrics import agreement
from phraselight.errors import require_extra
from phraselight.phrases.describing import Describer
from phraselight.phrases.embedding import embed_items
from phraselight.phrases.grouping import Target, group_items
from phraselight.phrases.items import Items
from phraselight.phrases.views import choose_views
from phraselight.pictures.generators import PRESETS, Generator
from phraselight.runtime.workers import Workers

SEEDS = range(5)
Score = NDArray[np.float64]
"""ACC, then NMI."""


@dataclass(frozen=True)
class Labelled:
    items: Items
    truth: Sequence[str]

    @property
    def k(self) -> int:
        return len(set(self.truth))

    def score(self, *runs: Sequence[int | None]) -> Score:
        return np.asarray(np.mean([astuple(agreement(self.truth, run)) for run in runs], axis=0))


@dataclass(frozen=True, kw_only=True)
class Bench:
    """Where the data and the models are, and how they run."""

    data: Path | None = None
    models: Mapping[str, str] = field(default_factory=dict)
    """A folder or another id to load in place of a hub id."""
    generator: Generator = PRESETS["paper"].generator
    workers: Workers = field(default_factory=Workers)

    def describer(self, by: str, steps: int | None = None, draw: int = 0) -> Describer:
        # Blocked pictures are tried again with the next few seeds, so draws stay clear of those.
        seed, steps = self.generator.seed + 100 * draw, steps or self.generator.steps
        views = tuple(view.using(dict(self.models)) for view in choose_views(by))
        return Describer(views, replace(self.generator, seed=seed, steps=steps))

    def k_means(self, describer: Describer, listed: Labelled) -> Score:
        """The paper's protocol: plain K-means with the true k over every mention, on five seeds."""
        from sklearn.cluster import KMeans

        vectors = embed_items(listed.items, describer, self.workers)[:-1]
        # A phrase that weighs its count pulls a centre exactly as its mentions would.
        counts = listed.items.totals()
        models = (KMeans(listed.k, n_init=10, random_state=seed) for seed in SEEDS)
        runs = (model.fit_predict(vectors, sample_weight=counts) for model in models)
        return listed.score(*map(listed.items.for_rows, runs))

    def group(self, describer: Describer, listed: Labelled, *, true_k: bool = True) -> Score:
        """The same protocol, through the code behind `phraselight group`."""
        targets = [Target(listed.k if true_k else None, seed=seed) for seed in SEEDS]
        runs = (group_items(listed.items, describer, target, self.workers) for target in targets)
        return listed.score(*(run.labels for run in runs))

    def bertopic(self, listed: Labelled) -> Score:
        """One run with every default. It chooses its own k, and its outliers count as one group."""
        require_extra("peers", "BERTopic")
        from bertopic import BERTopic

        # Its default encoder is the topic view's, so those vectors serve.
        items = listed.items
        vectors = embed_items(items, self.describer("topic"), self.workers)[items.rows]
        phrases = [phrase or "" for phrase in items.for_rows(items.phrases)]
        np.random.seed(0)  # UMAP draws from NumPy's shared generator.
        return listed.score(BERTopic().fit_transform(phrases, vectors)[0])
