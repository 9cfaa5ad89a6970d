"""A first codebook, from the groups of the answers' clauses."""

from collections.abc import Sequence

import numpy as np

from phraselight.coding.clauses import gist, split_clauses
from phraselight.coding.codebook import SEPARATOR, key_of
from phraselight.coding.features import FeatureCache
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.clustering.neighbours import spread
from phraselight.phrases.clustering.non_answers import non_answers

_MOST_CODES = 24
"""Fewer would mix topics, and codes can be merged but not split."""
_MANY_CLAUSES = 500
"""More than this would make more groups than there may be codes."""
_MOST_ANSWERS, _MOST_CLAUSES = 3000, 6000
_EXAMPLES = 30
_LEAST_COHESION = 0.44
"""Of a group's mean vector. A looser one is leftovers, such as "each time" and "of course"."""


def draft_codes(answers: Sequence[str], cache: FeatureCache) -> list[Code]:
    """A code for each group that has a topic, with some of its typical clauses as examples."""
    from phraselight.phrases.groups.grouping import group

    language = cache.language
    sample = [answers[row] for row in spread(len(answers), _MOST_ANSWERS)]
    clauses = [clause for text in sample for clause in split_clauses(text, language)]
    gists = [gist(clause, language) for clause in clauses]
    vectors = cache.get(sample).clauses.astype(np.float32)
    rows = np.flatnonzero(~non_answers(clauses, language, vectors) & list(map(bool, gists)))
    rows = rows[spread(len(rows), _MOST_CLAUSES)] if len(rows) else np.arange(len(clauses))
    texts = [gists[row] or clauses[row] for row in rows]
    count, vectors = _MOST_CODES if len(set(texts)) > _MANY_CLAUSES else None, vectors[rows]
    groups = group(texts, k=count, vectors=vectors, language=language)
    if len(groups.names) > _MOST_CODES:
        groups = groups.regroup(k=_MOST_CODES)
    labels = np.array(groups.labels)
    cohesions = [np.linalg.norm(vectors[labels == n].mean(0)) for n in range(len(groups.names))]
    least = min(_LEAST_COHESION, float(np.median(cohesions)))
    codes: dict[str, Code] = {}
    for label, name in enumerate(groups.names):
        if cohesions[label] < least:
            continue
        members = sorted(groups.members(label), key=lambda member: -member.fit)
        typical = members[: max(_EXAMPLES, 2 * len(members) // 3)]
        examples = tuple(typical[row].phrase for row in spread(len(typical), _EXAMPLES))
        codes.setdefault(key_of(name), Code(name.replace(SEPARATOR, ","), examples=examples))
    return list(codes.values())
