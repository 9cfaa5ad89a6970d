"""Tokens are what models score: words cut and spelt as in the training data."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.text.words import Unit, find_units

Texts = Sequence[Sequence[str]]
"""Texts, each as its tokens."""
Scores = NDArray[np.float32]
"""A score for each token of a text."""


class Prediction(NamedTuple):
    """What a model says of each token of a text, from 0 to 1."""

    scores: Scores
    links: Scores | None = None
    """Whether the token goes on with the term of the one before it. Not all models know terms."""


_SPELLINGS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "`": "'",
    "—": "--",
}
_QUOTES = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_PARTS = re.compile(r"([$#€£¥]?)(.+?)(n't|'(?:s|re|ve|ll|m|d)|%|)", re.IGNORECASE | re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


def plain(token: str) -> str:
    """One spelling for Treebank's escapes, curly quotes and Unicode's equivalent forms."""
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if token.isascii():
        return token
    token = _SURROGATE.sub("\ufffd", token)
    # Normalising a pile of accents takes quadratic time, and no real word is this long.
    return (unicodedata.normalize("NFKC", token) if len(token) < 200 else token).translate(_QUOTES)


def split_word(word: str) -> list[str]:
    """Cut a word as the Penn Treebank does: "don't" is "do" and "n't", "$5" is "$" and "5"."""
    if word.isalnum():
        return [word[:3], word[3:]] if word.lower() == "cannot" else [word]
    parts = _PARTS.fullmatch(plain(word))
    return [part for part in parts.groups() if part] if parts else [word]


def tokenize(text: str) -> list[tuple[str, Unit]]:
    """The tokens of `text`, each with the word or mark that it is part of."""
    return [
        (token, unit)
        for unit in find_units(text)
        for token in (split_word(unit.text) if unit.kind == "word" else [unit.text])
    ]


def is_attached(token: str) -> bool:
    """Whether a token is typed with no space before it."""
    return token.lower() in _ATTACHED


_ATTACHED = {*".,;:!?)]}%", "...", "n't", "'s", "'re", "'ve", "'ll", "'m", "'d"}


def as_typed(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """Join tokens as a person would have typed them, and give the offset of each."""
    text, starts = "", []
    glued = True
    for token in tokens:
        spelt = plain(token)
        rest_of_cannot = spelt.lower() == "not" and text.lower().split()[-1:] == ["can"]
        if not (glued or rest_of_cannot or is_attached(spelt) or token in ("''", "'", "”")):
            text += " "
        starts.append(len(text))
        text += spelt
        glued = token in ("``", "`", "“") or spelt in ("(", "[", "{", "$", "#")
    return text, starts
