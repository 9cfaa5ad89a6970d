"""What goes to the group "other": non-answers."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from phraselight.text.lexicon import fold

OTHER = "other"
Mask = NDArray[np.bool_]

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
