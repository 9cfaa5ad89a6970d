"""Phrases in, named groups out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from phraselight.errors import UsageError, warn, whole_number
from phraselight.phrases.categories import Categories
from phraselight.phrases.clustering import DETAILS, Centres, Labels, choose_k, damped, k_means
from phraselight.phrases.describing import Describer, Description
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.groups import Groups
from phraselight.phrases.items import Items, PictureName, check_length, collect
from phraselight.phrases.model import Members, Model
from phraselight.phrases.naming import Sample, name_groups
from phraselight.phrases.space import Space, Weights
from phraselight.phrases.views import DEFAULT
from phraselight.runtime.workers import Workers

_EXAMPLES = 5


def group(
    phrases: Iterable[str],
    *,
    k: int | None = None,
    detail: str | None = None,
    into: str | Iterable[str] | None = None,
    by: str = DEFAULT,
    weights: Iterable[float] | None = None,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
    generator: str | None = None,
    steps: int | None = None,
    seed: int | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    ray: str | bool = False,
) -> Groups:
    """Sort phrases into `k` named groups, the largest first.

    Without `k` the number is chosen, and `detail` ("coarse" or "fine") moves it. `into` names the
    groups in advance. `weights` says how much each phrase counts. The other options are `embed`'s.
    """
    describer = Describer.of(by, generator, steps, seed)
    describer.check(pictures=pictures is not None, contexts=contexts is not None)
    target = Target.of(k, detail, into, describer)
    workers = Workers(device=device, ray=ray, batch_size=batch_size)
    items = collect(phrases, contexts=contexts, pictures=pictures)
    return group_items(items, describer, target, workers, weights=weights)


@dataclass(frozen=True)
class Target:
    """Which groups to make."""

    k: int | None = None
    detail: str = "normal"
    categories: Categories | None = None
    seed: int = 0
    """For K-means. Only benchmarks vary it."""

    @classmethod
    def of(
        cls,
        k: int | None,
        detail: str | None,
        into: str | Iterable[str] | None,
        describer: Describer,
    ) -> "Target":
        if sum(option is not None for option in (k, detail, into)) > 1:
            raise UsageError("k, detail and into do not go together. Give one of them.")
        k = None if k is None else whole_number("k", k, least=1)
        if detail is not None and detail not in DETAILS:
            raise UsageError(f'unknown detail "{detail}". Choose one of: {", ".join(DETAILS)}.')
        return cls(k, detail or "normal", None if into is None else Categories.of(into, describer))


def group_items(
    items: Items,
    describer: Describer,
    target: Target,
    workers: Workers,
    *,
    weights: Iterable[float] | None = None,
) -> Groups:
    import sklearn.cluster  # noqa: F401  Its thread pools must be loaded before they are limited.
    from threadpoolctl import threadpool_limits

    items.check_any()
    if target.k and target.k > len(items.distinct):
        raise UsageError(
            f"cannot make {target.k} groups of {len(items.distinct)} different "
            f"phrase{'s' * (len(items.distinct) > 1)}. Give a smaller k, or leave it out."
        )
    totals = items.totals(None if weights is None else _checked(weights, items))
    votes = damped(totals)
    description = describer.describe(items, workers)
    # Sums that are split over threads round in a way that depends on how many there are.
    with threadpool_limits(1):
        space = Space.fit(description.vectors, votes)
        points, lengths = space.project(description.vectors)
        rule = target.categories or _find_centres(space, points, lengths, items, votes, target)
        model = Model(describer, describer.revisions(), description.stand_ins, rule)
        labels, fits = model.place(description, workers)
    samples = _samples(items, description, points, labels, totals, rule.count)
    names = rule.names if isinstance(rule, Categories) else tuple(name_groups(samples))
    examples = tuple(tuple(dict.fromkeys(group.phrases))[:_EXAMPLES] for group in samples)
    members = Members(items.distinct, labels, fits, points, description.pictures)
    rows = items.for_rows
    return Groups(rows(labels.tolist()), names, rows(fits), examples, model, members)


def _checked(weights: Iterable[float], items: Items) -> Sequence[float]:
    try:
        values = [float(weight) for weight in weights]
    except (TypeError, ValueError) as error:
        raise UsageError(f"weights must be numbers: {error}.") from error
    check_length("weights", len(values), len(items.rows))
    for row, value in enumerate(values):
        if not 0 <= value < 1e100 and items.rows[row] >= 0:
            raise UsageError(f"a weight must be 0 or more, but {items.place(row)} has {value}.")
    return values


def _find_centres(
    space: Space, points: Vectors, lengths: Vectors, items: Items, votes: Weights, target: Target
) -> Centres:
    k = target.k or choose_k(points, target.detail)
    found = Centres(space, k_means(points, votes, k, target.seed), float(np.median(lengths)))
    labels, _ = found.place(points, lengths)
    used, first = np.unique(labels, return_index=True)
    order = used[np.lexsort((first, -np.bincount(labels, items.totals())[used]))]
    if target.k and len(order) < target.k:
        warn(f"made {len(order)} groups, not {k}: the models cannot tell more phrases apart.")
    return replace(found, centres=found.centres[order])


def _samples(
    items: Items,
    description: Description,
    points: Vectors,
    labels: Labels,
    totals: Weights,
    count: int,
) -> list[Sample]:
    """Each group's phrases, with the central and heavy ones first."""
    sums = np.zeros((count, points.shape[1]))
    np.add.at(sums, labels, points)
    middles = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9)
    nearness = np.einsum("ij,ij->i", points, middles[labels]).clip(0)
    merit = nearness.round(4) * np.log2(2 + totals / max(np.median(totals), 1e-9)) ** 0.5
    order = np.lexsort((-merit, labels))
    phrases, fills = items.phrases, description.fills
    return [
        Sample([phrases[row] for row in rows], None if fills is None else fills[rows])
        for rows in np.split(order, np.cumsum(np.bincount(labels, minlength=count))[:-1])
    ]
