"""Phrases in, named groups out."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from phraselight.errors import UsageError
from phraselight.phrases.clustering.categories import check_views
from phraselight.phrases.clustering.codebook import Into
from phraselight.phrases.groups.groups import Groups
from phraselight.phrases.groups.inputs import given_vectors, total_weights
from phraselight.phrases.groups.model import Model
from phraselight.phrases.groups.sorting import Target, sort
from phraselight.phrases.items import Items, PictureName, collect, normalise
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.options import EmbedOptions
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.runtime.workers import Workers
from phraselight.text.language import language_code

AUTO = "auto"


def group(
    phrases: Iterable[str],
    *,
    k: int | None = None,
    detail: str | None = None,
    into: Into | None = None,
    threshold: float | None = None,
    levels: int = 1,
    other: bool = False,
    ignore: str | Iterable[str] = (),
    by: str = AUTO,
    language: str | None = None,
    vectors: ArrayLike | None = None,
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

    Without `k` the number is chosen, and `detail` ("coarse" or "fine") moves it. In their place,
    `into` gives the groups as names or a codebook, and `threshold` makes groups of phrases that
    are at least so alike. `levels=2` gathers the groups under parents. With `other`, what suits no
    group goes to a last one. `ignore` has words to read past, such as a brand. `weights` says how
    much each phrase counts, and `vectors`, a row for each, replace the views in `by`.

    The other options are `embed`'s.
    """
    language = None if language is None else language_code(language)
    target = Target.of(k, detail, into, threshold, levels, other)
    if vectors is None:
        options = EmbedOptions(
            by=by, generator=generator, steps=steps, seed=seed, language=language
        )
        embedder = options.embedder(pictures=pictures is not None, contexts=contexts is not None)
    elif by != AUTO or any(x is not None for x in (into, contexts, pictures, generator)):
        raise UsageError(
            "vectors take the place of the views, so by, into, contexts, pictures and generator "
            "do not go with them. Leave out one or the other."
        )
    else:
        embedder = Embedder((), language=language)
    if target.codes:
        check_views(embedder)
    workers = Workers(device=device, ray=ray, batch_size=batch_size)
    items = collect(phrases, contexts=contexts, pictures=pictures, caseless=bool(embedder.preset))
    return group_items(
        items,
        embedder,
        target,
        workers,
        ignore=_words(ignore),
        weights=weights,
        vectors=vectors,
    )


def group_items(
    items: Items,
    embedder: Embedder,
    target: Target,
    workers: Workers,
    *,
    ignore: tuple[str, ...] = (),
    weights: Iterable[float] | None = None,
    vectors: ArrayLike | None = None,
) -> Groups:
    items.check_any()
    totals, given = total_weights(weights, items), given_vectors(vectors, items)
    preprocessor, embedder = Preprocessor.fit(items, embedder, ignore)
    model = Model(embedder, preprocessor)
    return Groups._of(*sort(items, totals, model, target, workers, given))


def _words(ignore: str | Iterable[str]) -> tuple[str, ...]:
    words = [ignore] if isinstance(ignore, str) else list(ignore or ())
    if wrong := [word for word in words if not isinstance(word, str)]:
        raise UsageError(f"ignore takes words, not {wrong[0]!r}.")
    return tuple(sorted(set(filter(None, map(normalise, words)))))
