"""Phrases in, named groups out."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from phraselight.errors import UsageError
from phraselight.options import with_keywords
from phraselight.phrases.clustering.categories import check_views
from phraselight.phrases.groups.drafting import Target
from phraselight.phrases.groups.groups import Groups
from phraselight.phrases.groups.inputs import listed
from phraselight.phrases.groups.members import Members
from phraselight.phrases.groups.model import GroupModel
from phraselight.phrases.groups.options import GroupOptions
from phraselight.phrases.groups.sorting import sort
from phraselight.phrases.items import Items, PictureName, collect
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.runtime.workers import Workers
from phraselight.text.language import language_code


@with_keywords(GroupOptions)
def group(
    phrases: Iterable[str],
    *,
    weights: Iterable[float] | None = None,
    segment: Iterable[object] | None = None,
    vectors: ArrayLike | None = None,
    contexts: Iterable[str] | None = None,
    pictures: Iterable[PictureName] | None = None,
    **keywords: Any,
) -> Groups:
    """Sort phrases into `k` named groups, the largest first.

    Without `k` the number is chosen, and `detail` ("coarse" or "fine") moves it. In their place,
    `into` gives the groups as names or a codebook, and `threshold` makes groups of phrases that
    are at least so alike. `levels=2` gathers the groups under parents. With `other`, what suits no
    group goes to a last one. `ignore` has words to read past, such as a brand.

    `weights` says how much each phrase counts, and `segment` which part of the list it is in, such
    as a survey's wave. `vectors`, a row for each, replace the views in `by`. The other options are
    `embed`'s.
    """
    options = GroupOptions(**keywords)
    target = Target.of(options)
    if vectors is None:
        embedder = options.embedder(pictures=pictures is not None, contexts=contexts is not None)
    elif options.by != "auto" or any(
        given is not None for given in (options.into, contexts, pictures, options.generator)
    ):
        raise UsageError(
            "vectors take the place of the views, so by, into, contexts, pictures and generator "
            "do not go with them. Leave out one or the other."
        )
    else:
        embedder = Embedder((), language=options.language and language_code(options.language))
    if target.codes:
        check_views(embedder)
    workers = options.workers
    items = collect(phrases, contexts=contexts, pictures=pictures, caseless=bool(embedder.preset))
    items.check_any()
    members = listed(items, weights, segment, vectors)
    clustering = not (target.codes or target.threshold)
    preprocessor, embedder = Preprocessor.fit(
        items, embedder, options.ignored, clustering=clustering
    )
    return Groups._of(sort(members, GroupModel(embedder, preprocessor, workers=workers), target))


def group_items(items: Items, embedder: Embedder, target: Target, workers: Workers) -> Groups:
    """As `group`, for benchmarks, which bring their own embedder and seeds."""
    preprocessor, embedder = Preprocessor.fit(items, embedder)
    model = GroupModel(embedder, preprocessor, workers=workers)
    return Groups._of(sort(Members.unplaced(items), model, target))
