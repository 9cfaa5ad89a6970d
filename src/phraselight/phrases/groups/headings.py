"""Naming groups and their parents, from their members."""

from collections.abc import Iterable, Sequence

import numpy as np

from phraselight.phrases.clustering.clusterer import find_parents
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.clustering.outliers import OTHER
from phraselight.phrases.groups.state import State
from phraselight.phrases.naming import naming
from phraselight.phrases.naming.names import distinct
from phraselight.phrases.views.embedding import normalised


def with_names(state: State) -> State:
    """With a name for each group that has none."""
    if state.other is not None and not state.names[-1]:
        name, last = next(distinct([[OTHER]], state.names)), state.ids[-1]
        parent = name if state.parents else ""
        state = state.with_headings({last: state.headings[last]._replace(name=name, parent=parent)})
    if not (labels := [label for label, name in enumerate(state.names) if not name]):
        return state
    ranked = state.ranked()
    names = _found_names([ranked[label] for label in labels], state, filter(None, state.names))
    pairs = zip((state.ids[label] for label in labels), names, strict=True)
    return state.with_headings({n: state.headings[n]._replace(name=name) for n, name in pairs})


def with_parents(state: State) -> State:
    """With the groups gathered under named parents. "other" is its own, as is an empty group."""
    ranked = state.ranked()
    labels = [label for label, rows in enumerate(ranked[: state.other]) if len(rows)]
    groups = [ranked[label] for label in labels]
    topics = state.model.topic(state.model.embeddings(state.members))
    parents = find_parents(normalised(np.array([topics[rows].mean(0) for rows in groups])))
    gathered = []
    for parent in range(parents.max() + 1):
        children = [groups[label] for label in np.flatnonzero(parents == parent)]
        # Each child has its share of the places near the top.
        places = np.concatenate([(np.arange(len(rows)) + 0.5) / len(rows) for rows in children])
        gathered.append(np.concatenate(children)[np.argsort(places, kind="stable")])
    own = {n: name for n, name in enumerate(state.names) if n not in labels}
    names = _found_names(gathered, state, own.values())
    own |= {label: names[parent] for label, parent in zip(labels, parents, strict=True)}
    return state.with_headings(
        {n: state.headings[n]._replace(parent=own[label]) for label, n in enumerate(state.ids)}
    )


def _found_names(groups: Sequence[Indices], state: State, taken: Iterable[str]) -> list[str]:
    members, model = state.members, state.model
    if model.threshold is not None:
        return naming.duplicate_names(groups, members.items, taken)
    known = (members.items, model.embeddings(members), model.embedder, model.preprocessor)
    return naming.found_names(groups, *known, taken)
