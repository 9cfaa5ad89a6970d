"""Where a run of characters with no space in it may be broken over two lines."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from phraselight.cards.layout.typography import hyphen_places
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.sentences import ends_sentence
from phraselight.text.words import find_units

NEVER = math.inf
ORDINARY = 0.4
"""The cost of a break between two words that have no special bond."""
INSIDE_WORD = 1.0
"""Any break inside a word costs at least this."""

EMOJI = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\p{Emoji_Modifier}]")
NO_START = regex.compile(r"[\p{Pe}\p{Pf}\p{Pd}\p{Line_Break=CJ}\p{Line_Break=NS}\p{Term}…\"']")
NO_END = regex.compile(r"[\p{Ps}\p{Pi}]")
ENDS_CLAUSE = regex.compile(r"[,;:—–，、；：،][\s\p{Pe}\p{Pf}\"'“]*$")

_LONG_RUN = 22
_LONGEST_PART = 24
_LONGEST_ADDRESS_PART = 40
_CUT_EVERY = 6
_INSIDE_UNSPACED_WORD = 2.0
_IDEOGRAPH = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\uff01-\uff60]")
_TAG_OR_ADDRESS = regex.compile(r"[#@]\w|://|\w\.\p{L}{2}")
_QUANTITY = regex.compile(r"[\d\p{Sc}]\p{L}{0,3}[/-]\p{L}|^\p{L}{1,3}/\p{L}{1,3}\b")
_CASED = regex.compile(r"[\p{Lu}\p{Ll}\p{M}]+")
_LONG_WORD = regex.compile(r"[\p{Lu}\p{Ll}][\p{Lu}\p{Ll}\p{M}\u00ad]{9,}")


class WordBreak(NamedTuple):
    cost: float
    hyphen: bool = False


def parts(run: str, language: str, *, split_words: bool) -> Iterator[tuple[int, int, WordBreak]]:
    """The start and end of each part of `run`, and the break before it."""
    clusters = regex.findall(r"\X", run)
    starts = [0, *accumulate(map(len, clusters))]
    is_address, long = bool(_TAG_OR_ADDRESS.search(run)), len(clusters) > _LONG_RUN
    whole = not long and (is_address or bool(_QUANTITY.search(run)))
    breaks = {0: WordBreak(ORDINARY)}
    for index, (before, after) in enumerate(pairwise(clusters), 1):
        joins = not whole and index > 1 and clusters[index - 2][0].isalnum()
        if (cost := _cost(before, after, joins, long)) is not None:
            breaks[index] = WordBreak(cost)
    if UNSPACED_LETTER.search(run):
        words = {unit.start for unit in find_units(run) if unit.kind == "word"}
        for index, (before, after) in enumerate(pairwise(clusters), 1):
            lettered = UNSPACED_LETTER.match(before) and UNSPACED_LETTER.match(after)
            if lettered and starts[index] in words and not NO_START.match(after):
                breaks[index] = WordBreak(ORDINARY)
            elif lettered and index in breaks:
                breaks[index] = WordBreak(_INSIDE_UNSPACED_WORD)
    if split_words:
        hyphens = {} if is_address else dict(_hyphens(run, language))
        breaks |= {index: hyphens[start] for index, start in enumerate(starts) if start in hyphens}
        for start, end in pairwise([*sorted(breaks), len(clusters)]):
            if end - start > (_LONGEST_ADDRESS_PART if is_address else _LONGEST_PART):
                for index in range(start + _CUT_EVERY, end - 2, _CUT_EVERY):
                    in_word = _CASED.fullmatch(clusters[index - 1] + clusters[index])
                    breaks[index] = WordBreak(3.0, hyphen=bool(in_word) and not is_address)
    for start, end in pairwise([*sorted(breaks), len(clusters)]):
        yield starts[start], starts[end], breaks[start]


def _hyphens(run: str, language: str) -> Iterator[tuple[int, WordBreak]]:
    for word in _LONG_WORD.finditer(run):
        # Soft hyphens are the writer's own choice of places.
        own = {soft.end(): True for soft in regex.finditer(r"(?<=\w)\u00ad(?=\w)", word[0])}
        for place, is_joint in (own or hyphen_places(word[0], language)).items():
            yield word.start() + place, WordBreak(1.1 if is_joint else 1.7, hyphen=True)


def _cost(before: str, after: str, joins: bool, long: bool) -> float | None:
    """The cost of a break between two characters, or None if they belong to one piece.

    `joins` is whether a hyphen or slash as the first would join two words, and `long` whether the
    run is long.
    """
    barred = NO_START.match(after) or NO_END.match(before) or before.isspace() or after.isspace()
    if EMOJI.match(before) or EMOJI.match(after):
        return INSIDE_WORD if EMOJI.match(before) and not barred else NEVER
    if barred:
        return None
    if _IDEOGRAPH.match(before) or _IDEOGRAPH.match(after):
        if before.isdigit():
            return None
        return 0.0 if ends_sentence(before) or ENDS_CLAUSE.match(before) else 0.8
    if before in "—…" and after.isalpha():
        return 0.1
    if joins and before in "-–/" and after.isalpha():
        return 1.2
    if long and after[0].isalnum():
        if joins and before in "-/?&,":
            return 1.2
        if before.islower() and after.isupper():
            return 1.2
        if before in "/_.=+" or (before.isalpha() and after.isdigit()):
            return 2.0
    return None
