"""ACC and NMI of one system on one labelled list."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import require_extra
from phraselight.phrases.clustering.agreement import agreement
from phraselight.phrases.clustering.neighbours import spread, sums
from phraselight.phrases.groups.drafting import Target
from phraselight.phrases.groups.grouping import group_items
from phraselight.phrases.items import Items, collect
from phraselight.phrases.views.embed import embed_items
from phraselight.phrases.views.embedding import Embedder, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.pictures.generators import PRESETS, Generator
from phraselight.research.datasets.entities import Mention, read_set
from phraselight.runtime.workers import Workers

SEEDS = range(5)
Row = TypeVar("Row")
Score = NDArray[np.float64]
"""ACC, NMI, and perhaps AMI."""


@dataclass(frozen=True)
class Labelled:
    phrases: Sequence[str]
    truth: Sequence[str]
    contexts: Sequence[str] | None = None
    pictures: Sequence[Path] | None = None
    adjusted: bool = False
    """Whether scores include AMI, which is fair to systems that choose their own k."""

    @property
    def k(self) -> int:
        return len(set(self.truth))

    def items(self, embedder: Embedder) -> Items:
        caseless = bool(embedder.preset)
        return collect(
            self.phrases, contexts=self.contexts, pictures=self.pictures, caseless=caseless
        )

    def score(self, *runs: Sequence[int | None]) -> Score:
        from sklearn.metrics import adjusted_mutual_info_score

        def scores(run: Sequence[int | None]) -> list[float]:
            adjusted = [adjusted_mutual_info_score(self.truth, run)] if self.adjusted else []
            return [*astuple(agreement(self.truth, run)), *adjusted]

        return np.asarray(np.mean(list(map(scores, runs)), axis=0))


@dataclass(frozen=True, kw_only=True)
class Bench:
    """Where the data and the models are, and how they run."""

    data: Path | None = None
    models: Mapping[str, str] = field(default_factory=dict)
    """A folder or another id to load in place of a hub id."""
    generator: Generator = PRESETS["paper"].generator
    workers: Workers = field(default_factory=Workers)
    rows: int | None = None
    """The most rows of a list that are read."""

    def sample(self, rows: Sequence[Row], most: int | None = None) -> list[Row]:
        """A seeded sample of `self.rows` rows, or else of `most`."""
        return [rows[index] for index in spread(len(rows), self.rows or most or len(rows))]

    def read(self, name: str, most: int | None = None) -> list[Mention]:
        return self.sample(read_set(name, self.data), most)

    def embedder(self, by: str, steps: int | None = None, draw: int = 0) -> Embedder:
        # Blocked pictures are tried again with the next few seeds, so draws stay clear of those.
        seed, steps = self.generator.seed + 100 * draw, steps or self.generator.steps
        embedder = Embedder.of(by)
        views = tuple(view.using(dict(self.models)) for view in embedder.views)
        return replace(
            embedder, views=views, generator=replace(self.generator, seed=seed, steps=steps)
        )

    def vectors(self, embedder: Embedder, listed: Labelled) -> Vectors:
        """A row for each mention."""
        items = listed.items(embedder)
        return embed_items(items, embedder, self.workers)[items.rows]

    def k_means(self, embedder: Embedder, listed: Labelled) -> Score:
        """The paper's protocol: plain K-means with the true k over every mention, on five seeds."""
        from sklearn.cluster import KMeans

        items = listed.items(embedder)
        vectors = embed_items(items, embedder, self.workers)[:-1]
        # A phrase that weighs its count pulls a centre exactly as its mentions would.
        counts = items.totals()
        models = (KMeans(listed.k, n_init=10, random_state=seed) for seed in SEEDS)
        runs = (model.fit_predict(vectors, sample_weight=counts) for model in models)
        return listed.score(*map(items.for_rows, runs))

    def group(self, embedder: Embedder, listed: Labelled, *, true_k: bool = True) -> Score:
        """The same protocol, through the code behind `phraselight group`."""
        items, k = listed.items(embedder), listed.k if true_k else None
        runs = (group_items(items, embedder, Target(k=k, seed=n), self.workers) for n in SEEDS)
        return listed.score(*(run.labels for run in runs))

    def bertopic(self, listed: Labelled) -> Score:
        """One run with every default. It chooses its own k, and its outliers count as one group."""
        require_extra("peers", "BERTopic")
        from bertopic import BERTopic

        # Its default encoder is the topic view's, so those vectors serve.
        vectors = self.vectors(self.embedder("topic"), listed)
        np.random.seed(0)  # UMAP draws from NumPy's shared generator.
        return listed.score(BERTopic().fit_transform(list(listed.phrases), vectors)[0])

    def evoc(self, listed: Labelled) -> Score:
        """On MiniLM's vectors, with its own k. What it calls noise goes to the nearest group."""
        require_extra("peers", "EVoC")
        from evoc import EVoC

        vectors, runs = self.vectors(self.embedder("topic"), listed), []
        for seed in SEEDS:
            labels = EVoC(random_state=seed).fit_predict(vectors)
            if (noise := labels < 0).any() and not noise.all():
                centres = normalised(sums(vectors[~noise], labels[~noise], labels.max() + 1))
                labels[noise] = (vectors[noise] @ centres.T).argmax(1)
            runs.append(labels.tolist())
        return listed.score(*runs)
