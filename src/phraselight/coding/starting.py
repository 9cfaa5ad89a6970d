"""Answers in, a first coding out."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from phraselight.coding.codebook import Coded, CodedRows, checked, finder, read_coded
from phraselight.coding.drafting import draft_codes
from phraselight.coding.features import FeatureCache
from phraselight.coding.lesson import REFERENCE_TEXTS, Lesson, Suggestions
from phraselight.coding.result import Coding
from phraselight.coding.state import Rows, State
from phraselight.errors import InputError, spell, warn
from phraselight.phrases.clustering.codebook import Code, Into, read_codes
from phraselight.phrases.clustering.neighbours import spread
from phraselight.phrases.views.embedding import Embedder

logger = logging.getLogger(__name__)


def code(
    texts: Iterable[str],
    *,
    codebook: Into | tuple[Code, ...] | None = None,
    coded: Coded | CodedRows | None = None,
    weights: Iterable[float] | None = None,
    segment: Iterable[object] | None = None,
    language: str | None = None,
) -> Coding:
    """Give each answer every code that applies.

    `codebook` has the codes: names, a dict with descriptions or examples, a table's path, or
    another coding's.
    `coded` has the user's own codes for each row, as a list or as "price; staff". They are learnt
    from, and count as a random sample. An empty one is not coded yet, and "-" means that no code
    applies. With neither, a codebook is drafted from the answers' clauses.

    `weights` says how much each row counts, and `segment` which part of the list it is in.
    """
    codes = None if codebook is None else _given(codebook)
    rows = Rows.of(texts, weights, segment)
    own = read_coded(coded, len(rows))
    cache = cache_for(rows, language)
    codes = codes or checked(own.codes() or drafted(rows, cache))
    coding = start(rows, codes, own, cache)
    if not own.names:
        warn(
            "no row is coded yet, so this result is rough, and its shares have no interval. "
            f"Coding 100 random rows will improve it: give their codes with {spell('coded')}."
        )
    elif own.sample and len(own.names) < len(rows):
        logger.info(
            "Your %s coded rows count as a random sample. If you chose which to code, "
            "the shares and their intervals will be off.",
            f"{len(own.sample):,}",
        )
    return coding


def _given(codebook: Any) -> tuple[Code, ...]:
    is_ours = isinstance(codebook, tuple) and all(isinstance(each, Code) for each in codebook)
    return checked(codebook if codebook and is_ours else read_codes(codebook, "codebook"))


def cache_for(rows: Rows, language: str | None) -> FeatureCache:
    """An empty cache, with the encoder that `group` would read these answers with."""
    embedder = Embedder.of("auto", language=language).fitted(rows.items)
    (topic,) = (view for view in embedder.views if view.name == "topic")
    return FeatureCache(topic.models[0], embedder.language or "en")


def drafted(rows: Rows, cache: FeatureCache) -> list[Code]:
    if not (answers := _real_answers(rows, cache)):
        raise InputError("no answer says more than n/a does. Check which column was read.")
    return draft_codes(answers, cache)


def start(
    rows: Rows,
    codebook: Sequence[Code],
    own: CodedRows,
    cache: FeatureCache,
    earlier: Coding | None = None,
) -> Coding:
    """A first coding. It also learns from an `earlier` one, whose codes begin the `codebook`."""
    find = finder(codebook)
    coded = {row: find(names, f"{rows.items.place(row)}: ") for row, names in own.names.items()}
    answers = _real_answers(rows, cache) or rows.items.phrases
    reference = tuple(answers[row] for row in spread(len(answers), REFERENCE_TEXTS))
    none = Suggestions(np.empty(0, np.float16), np.empty(0, bool), np.empty(0, bool))
    state = State(rows, tuple(codebook), cache, Lesson((), (), reference), none, coded, own.sample)
    if earlier:
        old = earlier.tally.carried_over().recoded(codebook, range(len(earlier.names)))
        state = replace(state, lesson=old.lesson, earlier=old.earlier, bias=old.bias)
    return Coding(state.learnt())


def _real_answers(rows: Rows, cache: FeatureCache) -> list[str]:
    phrases = rows.items.phrases
    return [phrases[row] for row in np.flatnonzero(~cache.silent(phrases))]
