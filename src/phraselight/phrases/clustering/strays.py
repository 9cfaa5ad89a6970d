"""What goes to the group "other": non-answers, and phrases unlike the rest."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from phraselight.phrases.clustering.neighbours import nearest, spread
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.text.lexicon import fold

OTHER = "other"
Mask = NDArray[np.bool_]

_KNOWN_SAMPLE = 20_000
_TRIAL_SAMPLE = 1000
_LONGEST_NON_ANSWER = 60
_SAYS_SOMETHING = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_ONE_LETTER_OVER = regex.compile(r"([a-z])\1*")


def non_answers(phrases: Sequence[str], language: str) -> Mask:
    """Which phrases say no more than "n/a", "-" or "I don't really know"."""
    answers, padding = _non_answers(language)

    def says_nothing(phrase: str) -> bool:
        if len(phrase) > _LONGEST_NON_ANSWER:
            return False
        words = _words(phrase)
        return (
            not _SAYS_SOMETHING.search(phrase)
            or bool(_ONE_LETTER_OVER.fullmatch("".join(words)))
            or "".join(word for word in words if word not in padding) in answers
        )

    return np.fromiter(map(says_nothing, phrases), bool, len(phrases))


def _words(phrase: str) -> list[str]:
    return _WORD.findall(fold(phrase).replace("'", ""))


@cache
def _non_answers(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """People write "n/a" and "none" in any language, so the English ones always count."""
    tables = tomllib.loads(Path(__file__).with_name("non_answers.toml").read_text("utf-8"))
    chosen = [tables[code] for code in {"en", language} if code in tables]
    padding = frozenset(word for table in chosen for word in _words_of(table.get("padding", "")))
    answers = (answer for table in chosen for answer in table["answers"].split("|"))
    bare = ("".join(word for word in _words(answer) if word not in padding) for answer in answers)
    return frozenset(filter(None, bare)), padding


def _words_of(text: str) -> list[str]:
    return [word for part in text.split() for word in _words(part)]


def strays(known: Vectors, new: Vectors | None = None) -> Mask:
    """Which of `new`, or else of `known`, lie much further from their neighbours than is usual."""
    asked = known if new is None else new
    if len(known) < 4:
        return np.zeros(len(asked), bool)
    rows = spread(len(known), _KNOWN_SAMPLE)
    among, count = known[rows], 2 if len(known) > 20 else 1
    trial = among[spread(len(among), _TRIAL_SAMPLE)]
    unrelated = np.quantile(trial @ trial.T, 0.3)
    usual = np.median(nearest(trial, among, count + 1)[1][:, 1:].mean(1))
    # A list full of near-duplicates must not make strays of phrases that are merely original.
    usual = min(usual, unrelated + 0.75 * (1 - unrelated))
    # The shorter the list, the more a phrase's neighbours owe to chance.
    least = usual - (usual - unrelated) * (0.42 + 0.75 / len(among) ** 0.5)
    cosines = nearest(asked, among, count + 1)[1]
    if new is None:
        cosines[rows, :count] = cosines[rows, 1:]
    return np.asarray(cosines[:, :count].mean(1) < least)
