"""Naming a grouping's groups and their parents, from its members."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from phraselight.phrases.clustering.clusterer import find_parents
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.groups.members import Heading, Members
from phraselight.phrases.groups.model import Model
from phraselight.phrases.items import collect
from phraselight.phrases.naming.names import Sample, distinct, name_groups, shortened
from phraselight.phrases.views.embedding import Describer, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.workers import Workers

_CONSULTED = 6000
"""Phrases that are read for the names of all groups together."""
_FEWEST, _MOST = 12, 80
_LONGEST_SPELLING = 100


def found_names(
    groups: Sequence[Indices], members: Members, model: Model, taken: Iterable[str] = ()
) -> list[str]:
    """A name for each of some groups, which are given as their items, the most typical first."""
    spellings = members.items.spellings
    if model.threshold is not None:
        # Duplicates are best known by one of themselves.
        texts = ((shortened(spellings[row], _LONGEST_SPELLING) for row in rows) for rows in groups)
        return list(distinct(texts, taken))
    size = min(_MOST, max(_FEWEST, _CONSULTED // len(groups)))
    # From all through each group: its most typical phrases alone would name only its middle.
    samples = [
        rows[(np.linspace(0, 1, min(size, len(rows))) ** 1.5 * (len(rows) - 1)).round().astype(int)]
        if len(rows) > 3 * size
        else rows[:size]
        for rows in groups
    ]
    rows = np.concatenate(samples)
    phrases = model.without_ignored([spellings[row] for row in rows.tolist()])
    # Whatever made the groups, the bundled encoder judges their names.
    bundled = Describer.of("auto", language=model.language).fitted(collect(phrases))
    judge = replace(bundled, views=tuple(view for view in bundled.views if view.name == "topic"))

    def encode(texts: Sequence[str]) -> Vectors:
        items = collect(texts)
        return judge.describe(items, Workers()).vectors[0][items.rows]

    description = members.described[0]
    is_known = judge.views[0].parts in (view.parts for view in model.describer.views)
    topics = model.topic(description)[rows] if is_known else encode(phrases)
    fills = description.fills if model.language == "en" else None
    ends = np.cumsum([len(sample) for sample in samples]).tolist()
    parts = [slice(end - len(sample), end) for sample, end in zip(samples, ends, strict=True)]
    named = [Sample(phrases[part], topics[part], fills and fills[rows[part]]) for part in parts]
    return name_groups(named, model.language, encode, taken)


def with_parents(headings: Sequence[Heading], members: Members, model: Model) -> list[Heading]:
    """The same groups, gathered under named parents. "other" is its own parent."""
    count = len(headings) - (headings[-1].origin == "other")
    groups, topics = members.ranked(count), model.topic(members.described[0])
    parents = find_parents(normalised(np.array([topics[rows].mean(0) for rows in groups])))
    gathered = []
    for parent in range(parents.max() + 1):
        children = [groups[label] for label in np.flatnonzero(parents == parent)]
        # Each child has its share of the places near the top.
        places = np.concatenate([(np.arange(len(rows)) + 0.5) / len(rows) for rows in children])
        gathered.append(np.concatenate(children)[np.argsort(places, kind="stable")])
    names = found_names(gathered, members, model, [heading.name for heading in headings[count:]])
    return [
        heading._replace(parent=names[parents[label]] if label < count else heading.name)
        for label, heading in enumerate(headings)
    ]
