"""Naming a grouping's groups and their parents, from its members."""

from collections.abc import Iterable, Sequence

import numpy as np

from phraselight.phrases.clustering.clusterer import find_parents
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.groups.members import Heading, Members
from phraselight.phrases.groups.model import Model
from phraselight.phrases.naming import naming
from phraselight.phrases.views.embedding import normalised


def found_names(
    groups: Sequence[Indices], members: Members, model: Model, taken: Iterable[str] = ()
) -> list[str]:
    """A name for each of some groups, which are given as their items, the most typical first."""
    if model.threshold is not None:
        return naming.duplicate_names(groups, members.items, taken)
    known = (members.items, members.described[0], model.embedder, model.preprocessor)
    return naming.found_names(groups, *known, taken)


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
