"""A text cut into the pieces that lines are made of, with the cost of a break before each."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import regex

from phraselight.cards.layout.typography import as_drawn, in_capitals
from phraselight.cards.layout.word_breaks import (
    EMOJI,
    ENDS_CLAUSE,
    NEVER,
    NO_END,
    NO_START,
    ORDINARY,
    parts,
)
from phraselight.emphasis.result import Emphasis
from phraselight.text.bonds import find_ties
from phraselight.text.sentences import ends_sentence

_LONGEST_VERSE = 8
_LONGEST_SYMBOL = 3
_TIE_COSTS = {"amount": 0.95, "name": 0.8}

_CLINGS = regex.compile(r"(?i)a|an|the|my|your|its|our|their|his|every|no|i|mrs?\.|ms\.|dr\.|st\.")
_LEADS = regex.compile(
    r"(?i)and|or|but|nor|if|as|than|that|when|where|while|who|which|because|until"
    r"|of|to|in|on|at|by|for|from|with|without|into"
)

# Pasted text is full of no-break spaces that nobody meant, so they count as ordinary ones.
# Punctuation that stands apart, as in French, is part of its word all the same.
_RUN = regex.compile(
    r"(?:[«‹¿¡\p{Ps}]\p{Zs}+)?[^\s\p{Cc}\u200b\ufeff]+"
    r"(?:\p{Zs}+[»›…\p{Pe}\p{Term}][^\s\p{Cc}\u200b\ufeff\w]*+(?!\w)){0,3}"
)
_LINE_END = regex.compile(r"[\n\r\v\f\x85\u2028\u2029]")
_ADDRESS = regex.compile(r"://|^www\.|\w@\w|\w\.[a-z]{2,}/|^[#@]\w*\p{Ll}\p{Lu}")


@dataclass(frozen=True)
class Piece:
    """Characters in one style that stay on one line."""

    text: str
    shown: str
    """What is drawn: `text` with curled quotes, and in some themes in capitals."""
    start: int
    spaced: bool
    """Whether a space comes before it."""
    cost: float
    hyphen: bool
    """Whether a break before it takes a hyphen."""
    starts_line: bool
    """Whether the user put a line break before it."""
    stressed: bool
    score: float
    """As a share of the best score in the text."""
    emoji: bool


def cut(
    emphasis: Emphasis, language: str, *, capitals: bool = False, split_from: float = math.inf
) -> list[Piece]:
    """A word of `split_from` characters or more is cut wherever it could be broken."""
    text, drawn = emphasis.text, as_drawn(emphasis.text, language)
    best = max((word.score for word in emphasis.words), default=0.0) or 1.0
    scores, stressed = [0.0] * len(text), [False] * len(text)
    for word in emphasis.words:
        scores[word.start : word.end] = [word.score / best] * (word.end - word.start)
        stressed[word.start : word.end] = [word.emphasized] * (word.end - word.start)

    pieces: list[Piece] = []
    last = 0
    for run in _RUN.finditer(text):
        # Letter case is part of an address, and is what makes a long hashtag readable.
        literal = bool(_ADDRESS.search(run[0]))
        for low, high, word_break in parts(run[0], language, split_words=len(run[0]) >= split_from):
            start, end = run.start() + low, run.start() + high
            shown = text[start:end] if literal else "".join(drawn[start:end])
            shown = in_capitals(shown, language) if capitals and not literal else shown
            between = text[last:start] if pieces else ""
            pieces.append(
                Piece(
                    text[start:end],
                    unicodedata.normalize("NFC", shown.replace("\u00ad", "")),
                    start=start,
                    spaced=bool(between.strip("\u200b\ufeff")),
                    cost=word_break.cost,
                    hyphen=word_break.hyphen,
                    starts_line=bool(_LINE_END.search(between)),
                    stressed=any(stressed[start:end]),
                    score=max(scores[start:end]),
                    emoji=bool(EMOJI.match(text, start)),
                )
            )
            last = end
    pieces = _with_ties(_with_word_costs(pieces), text, language)
    return _with_even_spans(_with_verses(pieces))


def _with_word_costs(pieces: list[Piece]) -> list[Piece]:
    result = pieces[:1]
    for index, piece in enumerate(pieces[1:], 1):
        before = pieces[index - 1]
        if piece.starts_line:
            piece = replace(piece, cost=0.0)
        elif piece.spaced:
            opens = index == 1 or before.starts_line or _pauses(pieces[index - 2])
            piece = replace(piece, cost=_word_cost(before, piece, opens))
        result.append(piece)
    return result


def _with_ties(pieces: Sequence[Piece], text: str, language: str) -> list[Piece]:
    """A number keeps its sign or symbol on its line. Other amounts, and names, try to."""
    kinds = {
        place: tie.kind
        for tie in sorted(find_ties(text, language), key=lambda tie: tie.kind == "amount")
        if tie.kind in _TIE_COSTS
        for place in range(tie.start + 1, tie.end)
    }
    result = list(pieces[:1])
    for before, piece in pairwise(pieces):
        if not piece.starts_line and (kind := kinds.get(piece.start)):
            is_amount = kind == "amount" and piece.spaced
            fixed = is_amount and _is_figure_and_symbol(before.text, piece.text)
            piece = replace(piece, cost=NEVER if fixed else max(piece.cost, _TIE_COSTS[kind]))
        result.append(piece)
    return result


def _is_figure_and_symbol(before: str, after: str) -> bool:
    """As in "30 %", "5 km", "USD 9" and "10 000", but not "25% off" or "ten minutes"."""
    return any(
        figure.isdigit() and sum(map(str.isalpha, other)) <= _LONGEST_SYMBOL
        for figure, other in ((before[-1], after), (after[0], before))
    )


def _with_verses(pieces: list[Piece]) -> list[Piece]:
    """A short line that the user broke by hand is broken again only if it must be."""
    starts = [0, *(index for index, piece in enumerate(pieces) if piece.starts_line)]
    if len(starts) == 1:
        return pieces
    result = []
    for start, end in pairwise([*starts, len(pieces)]):
        extra = 2.0 if end - start <= _LONGEST_VERSE else 0.0
        result += [
            pieces[start],
            *(replace(p, cost=p.cost + extra) for p in pieces[start + 1 : end]),
        ]
    return result


def _word_cost(before: Piece, after: Piece, before_opens_clause: bool) -> float:
    if after.emoji or all(NO_START.match(character) for character in after.text):
        return 1.5
    if NO_END.fullmatch(before.text):
        return 1.5
    if _CLINGS.fullmatch(before.text) or before.text[-1].isdigit():
        return 0.95
    if ends_sentence(before.text):
        return 0.0
    if ENDS_CLAUSE.search(before.text):
        return 0.05
    cost = 0.7 if _LEADS.fullmatch(before.text) else ORDINARY
    cost -= 0.2 * bool(_LEADS.fullmatch(after.text))
    cost += 0.2 * (before.stressed and after.stressed)
    # One word of a clause, cut off from the rest of it.
    cost += 0.5 * (before_opens_clause and not before.stressed) + 0.25 * _pauses(after)
    return min(cost, 0.95)


def _pauses(piece: Piece) -> bool:
    return ends_sentence(piece.text) or bool(ENDS_CLAUSE.search(piece.text))


def _with_even_spans(pieces: list[Piece]) -> list[Piece]:
    """Stressed words side by side share their best score, and so one size."""
    result = []
    for stressed, group in groupby(pieces, lambda piece: piece.stressed):
        span = list(group)
        best = max(piece.score for piece in span)
        result += [replace(piece, score=best) for piece in span] if stressed else span
    return result
