"""A first codebook, from the groups of the answers' clauses."""

from collections.abc import Sequence

import numpy as np

from phraselight.coding.clauses import gist, split_clauses
from phraselight.coding.codebook import SEPARATOR, key_of
from phraselight.coding.features import FeatureCache
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.clustering.neighbours import spread
from phraselight.phrases.clustering.non_answers import non_answers

_MOST_CODES = 20
"""More than an analyst would keep in mind while coding."""
_MOST_ANSWERS, _MOST_CLAUSES = 3000, 6000
_EXAMPLES = 30


def draft_codes(answers: Sequence[str], cache: FeatureCache) -> list[Code]:
    """A code for each group, with some of its typical clauses as examples."""
    from phraselight.phrases.groups.grouping import group

    language = cache.language
    sample = [answers[row] for row in spread(len(answers), _MOST_ANSWERS)]
    clauses = [clause for text in sample for clause in split_clauses(text, language)]
    gists = [gist(clause, language) for clause in clauses]
    vectors = cache.get(sample).clauses.astype(np.float32)
    rows = np.flatnonzero(~non_answers(clauses, language, vectors) & list(map(bool, gists)))
    rows = rows[spread(len(rows), _MOST_CLAUSES)] if len(rows) else np.arange(len(clauses))
    texts = [gists[row] or clauses[row] for row in rows]
    groups = group(texts, vectors=vectors[rows], language=language)
    if len(groups.names) > _MOST_CODES:
        groups = groups.regroup(k=_MOST_CODES)
    codes: dict[str, Code] = {}
    for label, name in enumerate(groups.names):
        members = sorted(groups.members(label), key=lambda member: -member.fit)
        typical = members[: max(_EXAMPLES, 2 * len(members) // 3)]
        examples = tuple(typical[row].phrase for row in spread(len(typical), _EXAMPLES))
        codes.setdefault(key_of(name), Code(name.replace(SEPARATOR, ","), examples=examples))
    return list(codes.values())
