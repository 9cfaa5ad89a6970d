"""Recognising answers that say nothing: "n/a", "Did not answer", "I'd rather not say"."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from phraselight.phrases.clustering.neighbours import Mask
from phraselight.phrases.views.encoders.bundled import ENGLISH, MULTILINGUAL, load_bundled
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.typos import TypoCorrector
from phraselight.text.lexicon import fold, lexicon

_LONGEST, _MOST_WORDS = 60, 9
_SHORTEST_FOREIGN = 4
"""Another language's non-answer counts in any list from this length. "Nic" may be a name."""
_NEAR_WORD = 0.6
_NEAR_PHRASE = {ENGLISH: 0.62, MULTILINGUAL: 0.88}
_WORTH_A_LOOK = 0.7
_OTHER_PEOPLE = {"they", "them", "their", "he", "him", "his", "she", "her", "nobody"}
"""As "they don't know" shows, these are subjects too."""
_SAYS_SOMETHING = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]|[:;]-?[()]")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?")
_ONE_LETTER_OVER = regex.compile(r"([a-z])\1*")


class _Table(NamedTuple):
    """One language of non_answers.toml."""

    examples: list[str]
    counterexamples: list[str]
    padding: frozenset[str]

    def key(self, words: Sequence[str]) -> str:
        bare = (word.replace("'", "") for word in words)
        return "".join(word for word in bare if word not in self.padding)


def non_answers(phrases: Sequence[str], language: str, topics: Vectors | None = None) -> Mask:
    """Which phrases are listed as non-answers, or mean the same as one that is.

    Outside English, the phrases' multilingual `topics` save encoding most of them again.
    """
    found, unsure = np.zeros(len(phrases), bool), {}
    for row, phrase in enumerate(phrases):
        if len(phrase) <= _LONGEST:
            words = _words(phrase)
            found[row] = not _SAYS_SOMETHING.search(phrase) or _is_listed(words, language)
            if not found[row] and 0 < len(words) <= _MOST_WORDS:
                unsure[row] = " ".join(words)
    if language == "en" and unsure:
        unsure = _without_subject(unsure)
    elif topics is not None and unsure:
        nearness = (topics @ _example_vectors(MULTILINGUAL, language)[0].T).max(1)
        unsure = {row: text for row, text in unsure.items() if nearness[row] >= _WORTH_A_LOOK}
    if unsure:
        model = ENGLISH if language == "en" else MULTILINGUAL
        vectors = load_bundled(model).topics(list(unsure.values()))
        empty, real = ((vectors @ known.T).max(1) for known in _example_vectors(model, language))
        found[list(unsure)] = (empty >= _NEAR_PHRASE[model]) & (empty > real)
    return found


def _is_listed(words: list[str], language: str) -> bool:
    own, foreign = _listed(language)
    return (
        bool(_ONE_LETTER_OVER.fullmatch("".join(words)))
        or any(table.key(words) in keys for table, keys in own)
        or " ".join(words) in foreign
    )


def _without_subject(texts: dict[int, str]) -> dict[int, str]:
    """Those English texts that have no word such as "phone", far from every non-answer's words."""
    known, vectors = _vocabulary()
    corrected = TypoCorrector(known).correct(list(texts.values()))
    words = sorted({word for text in corrected for word in text.split()}.difference(known))
    words = [word for word in words if not lexicon("en").is_light(word)]
    nearness = (load_bundled(ENGLISH).topics(words) @ vectors.T).max(1) if words else ()
    subjects = {word for word, near in zip(words, nearness, strict=True) if near < _NEAR_WORD}
    subjects |= _OTHER_PEOPLE
    pairs = zip(texts, corrected, strict=True)
    return {row: text for row, text in pairs if subjects.isdisjoint(text.split())}


def _words(phrase: str) -> list[str]:
    return _WORD.findall(fold(phrase))


@cache
def _tables() -> dict[str, _Table]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

    def texts(listed: str) -> list[str]:
        return [" ".join(_words(text)) for text in listed.split("|") if text]

    return {
        code: _Table(
            texts(table["answers"]),
            texts(table.get("real", "")),
            frozenset(fold(table.get("padding", "")).replace("'", "").split()),
        )
        for code, table in tables.items()
    }


def _tables_for(language: str) -> list[_Table]:
    """People write "n/a" and "none" in any language, so the English table always counts."""
    return [table for code, table in _tables().items() if code in ("en", language)]


@cache
def _listed(language: str) -> tuple[list[tuple[_Table, set[str]]], set[str]]:
    """The keys of the language's own non-answers, and the exact texts of all others."""
    own = [(t, {t.key(text.split()) for text in t.examples} - {""}) for t in _tables_for(language)]
    texts = (text for table in _tables().values() for text in table.examples)
    return own, {text for text in texts if len(text.encode()) >= _SHORTEST_FOREIGN}


@cache
def _vocabulary() -> tuple[list[str], Vectors]:
    table = _tables()["en"]
    words = sorted(table.padding.union(*map(str.split, table.examples)))
    return words, load_bundled(ENGLISH).topics(words)


@cache
def _example_vectors(model: str, language: str) -> tuple[Vectors, Vectors]:
    """Of the non-answers, and of the real answers that look like them."""
    # An abbreviation means nothing to the encoder.
    examples = [
        text for t in _tables_for(language) for text in t.examples if len(text.encode()) > 3
    ]
    # "no reason" is a non-answer, and "reason" is none.
    words = {word for text in examples for word in text.split()}.difference(examples)
    encoder = load_bundled(model)
    return encoder.topics(examples), encoder.topics(_tables()["en"].counterexamples + sorted(words))
