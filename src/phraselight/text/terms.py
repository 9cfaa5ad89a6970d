"""Finding terms, such as "credit card" and "give up", from a model's links between words."""

from collections.abc import Iterable, Sequence

from phraselight.text.wording import Wording

LINKED = 0.3
"""From this link on, two words are one term. Half a term misleads more than a word too many."""
_LONGEST = 4


def find_terms(
    wording: Wording, links: Sequence[float], whole: Iterable[range]
) -> dict[int, range]:
    """The term of each word that is in one. A word's link is to the word before it.

    The surest links join first, until a term is full, so a long row of nouns parts where the
    model is least sure. The runs in `whole`, which are names and amounts, are never parted.
    """
    terms = {index: words for words in whole for index in words}
    linked = [index for index, link in enumerate(links) if link >= LINKED]
    for index in sorted(linked, key=links.__getitem__, reverse=True):
        if wording.gaps[index] in (" ", "") and _is_spelt(wording, index - 1, index):
            start = terms[index - 1].start if index - 1 in terms else index - 1
            stop = terms[index].stop if index in terms else index + 1
            if stop - start <= _LONGEST:
                terms.update(dict.fromkeys(range(start, stop), range(start, stop)))
    return terms


def _is_spelt(wording: Wording, *indices: int) -> bool:
    """Whether none of these words is an emoji."""
    return all(any(map(str.isalnum, wording.keys[index])) for index in indices)
