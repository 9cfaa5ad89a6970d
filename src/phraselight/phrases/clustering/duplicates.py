"""Tight groups, in which every two phrases are at least so alike."""

from collections.abc import Iterator, Sequence

import numpy as np
import regex

from phraselight.errors import UsageError, spell
from phraselight.phrases.clustering.centres import Placement
from phraselight.phrases.clustering.similar import Pairs, Rows, similar_pairs

_MOST_PAIRS = 5_000_000
_SLACK = 1e-5
_LONGEST = 300

_JOINED = regex.compile(r"(?<=[\p{L}\p{N}])[-/.'’_](?=[\p{L}\p{N}])|(?<=^\p{L}{1,3}) (?=\d{3})")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+#?|\p{S}")
_FRACTION = regex.compile(r"(?<=\d)[./]\d")


def spelling_rows(known: Sequence[str], new: Sequence[str] = ()) -> Rows:
    """Character n-grams of `known` and then of `new`, weighted by how rare they are in `known`."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfTransformer

    # By way of the words, so that each is cut into n-grams only once.
    words = CountVectorizer(analyzer=_words, dtype=np.float32)
    ngrams = HashingVectorizer(analyzer=_ngrams, alternate_sign=False, norm=None, dtype=np.float32)
    counts = words.fit_transform([*known, *new]) @ ngrams.transform(words.get_feature_names_out())
    counts.sort_indices()
    return csr_array(
        TfidfTransformer(sublinear_tf=True).fit(counts[: len(known)]).transform(counts)
    )


def _words(phrase: str) -> list[str]:
    text = phrase[:_LONGEST].casefold()
    # "AB-1234", "AB 1234" and "ab1234" are one part number, but 1.5 and 1/5 are not quite 15.
    return _WORD.findall(_JOINED.sub("", text)) + _FRACTION.findall(text) or [phrase]


def _ngrams(word: str) -> Iterator[str]:
    if word[0] in "./":
        yield word
        return
    padded = f" {word} "
    is_code = len(word) > 3 and any(map(str.isdigit, word))
    for size in (2, 3, 4, 5, 6) if is_code else (2, 3):
        yield from (padded[start : start + size] for start in range(len(padded) - size + 1))


def link(rows: Rows, threshold: float) -> Placement:
    """Complete linkage: two groups join once every pair between them has come up, best first.

    A phrase's fit is how alike it is to the least alike of its group.
    """
    count = rows.shape[0]
    firsts, seconds, likeness = _pairs(rows, threshold - _SLACK)
    order = np.lexsort((seconds, firsts, -likeness.round(5)))
    labels, members = list(range(count)), [[row] for row in range(count)]
    links: list[dict[int, int]] = [{} for _ in range(count)]
    for first, second in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        one, two = labels[first], labels[second]
        links[one][two] = links[two][one] = links[one].get(two, 0) + 1
        if links[one][two] < len(members[one]) * len(members[two]):
            continue
        one, two = (one, two) if len(members[one]) >= len(members[two]) else (two, one)
        del links[one][two], links[two][one]
        for third, pairs in links[two].items():
            del links[third][two]
            links[one][third] = links[third][one] = links[one].get(third, 0) + pairs
        for row in members[two]:
            labels[row] = one
        members[one] += members[two]
    found = np.array(labels)
    inside = found[firsts] == found[seconds]
    fits, totals = np.ones(count, np.float32), np.ones(count, np.float32)
    for ends in (firsts, seconds):
        np.minimum.at(fits, ends[inside], likeness[inside])
        np.add.at(totals, ends[inside], likeness[inside])
    return Placement.of(found, fits)._replace(merits=totals / np.bincount(found)[found])


def _pairs(rows: Rows, least: float) -> Pairs:
    """Each pair once, with its lower row first."""
    found, total, count = [], 0, rows.shape[0]
    for firsts, seconds, likeness in similar_pairs(rows, least):
        found.append((np.minimum(firsts, seconds) * count + np.maximum(firsts, seconds), likeness))
        total += int(np.count_nonzero(firsts < seconds))
        if total > _MOST_PAIRS:
            raise UsageError(
                f"over {_MOST_PAIRS:,} pairs of phrases are that alike. Raise "
                f"{spell('threshold')}, or leave it out to get broad groups.",
                option="threshold",
            )
    cells, likeness = map(np.concatenate, zip(*found, strict=True))
    cells, places = np.unique(cells, return_index=True)
    return Pairs(cells // count, cells % count, likeness[places])
