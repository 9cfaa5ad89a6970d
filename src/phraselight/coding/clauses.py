"""Cutting an answer into clauses, each of which tends to make one point."""

from functools import cache

import regex

from phraselight.text.lexicon import lexicon
from phraselight.text.scripts import UNSPACED

_STOP = r"(?<=[.!?;:,…،؛؟।])\s+|(?<=[。！？；，、])|(?<=[^\W\d][;,])(?=\w)|\s[-–—/|•]+\s|//+"
_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|\w[\w'’-]*")
_SHORTEST_LIST = 3


def split_clauses(text: str, language: str) -> list[str]:
    """The text's clauses. A lone word stays with its neighbour, except in a list of such words."""
    pieces = [piece for piece in map(str.strip, _boundary(language).split(text)) if piece]
    conjunctions = lexicon(language).conjunction
    words = (_WORD.findall(piece.lower()) for piece in pieces)
    is_short = [sum(word not in conjunctions for word in some) < 2 for some in words]
    if len(pieces) >= _SHORTEST_LIST and 2 * sum(is_short) > len(pieces):
        return pieces
    clauses: list[str] = []
    is_open = False
    for piece, short in zip(pieces, is_short, strict=True):
        if clauses and (short or is_open):
            clauses[-1] += f" {piece}"
        else:
            clauses.append(piece)
        is_open = short and clauses == [piece]
    return clauses or [text]


def gist(clause: str, language: str) -> str:
    """The clause without its conjunction and last comma, or "" if it has only small words."""
    words, (first, _, rest) = lexicon(language), clause.partition(" ")
    if all(map(words.is_light, _WORD.findall(clause.lower().replace("’", "'")))):
        return ""
    return (rest if rest and first.lower() in words.conjunction else clause).rstrip(",;:.，；、。")


@cache
def _boundary(language: str) -> regex.Pattern[str]:
    conjunctions = "|".join(map(regex.escape, sorted(lexicon(language).conjunction.words)))
    return regex.compile(_STOP + rf"|\s(?=(?:{conjunctions})\s)" * bool(conjunctions), regex.I)
