"""What the coder knows of a text: its clauses' vectors, its word stems and its letter n-grams."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from phraselight.coding.clauses import split_clauses
from phraselight.phrases.clustering.classifier import Matrix
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.clustering.non_answers import non_answers
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Text, Vectors
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.runtime.workers import Workers
from phraselight.text.scripts import UNSPACED, UNSPACED_LETTER

Mask = NDArray[np.bool_]

_BUCKETS = 1 << 20
_STEM = 5
_CHUNK = 10_000
_WORD = regex.compile(rf"[{UNSPACED}]+|[\w--[{UNSPACED}]]+|\p{{Extended_Pictographic}}", regex.V1)


@dataclass(frozen=True)
class Features:
    """A row for each text, but for `clauses`."""

    clauses: NDArray[np.float16]
    """The vectors of every text's clauses, in order."""
    counts: Indices
    """How many clauses each text has."""
    vectors: NDArray[np.float16]
    """The mean of a text's clauses. Encoding the whole text too would nearly double the time."""
    stems: Matrix
    grams: Matrix
    lengths: Indices
    silent: Mask
    """Which texts are non-answers, such as "n/a"."""

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Indices) -> "Features":
        counts = self.counts[rows]
        shifts = self.starts[rows] - (np.cumsum(counts) - counts)
        clauses = self.clauses[np.repeat(shifts, counts) + np.arange(counts.sum())]
        own: tuple[Matrix, ...] = (self.vectors, self.stems, self.grams, self.lengths, self.silent)
        return Features(clauses, counts, *(values[rows] for values in own))

    @property
    def starts(self) -> Indices:
        return np.cumsum(self.counts) - self.counts

    @classmethod
    def joined(cls, parts: Sequence["Features"]) -> "Features":
        fields = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(
            *(
                sparse.vstack(f, "csr") if sparse.issparse(f[0]) else np.concatenate(f)
                for f in fields
            )
        )


class FeatureCache:
    """Encodes each text once. Every edit of one coding shares it."""

    def __init__(self, encoder: str, language: str) -> None:
        self.encoder, self.language = encoder, language
        self._rows: dict[str, int] = {}
        self._features: Features | None = None

    def add(self, texts: Iterable[str]) -> Features:
        """Encode those that are new. Returns all that is cached."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._rows]:
            parts = [self._encode(new[n : n + _CHUNK]) for n in range(0, len(new), _CHUNK)]
            self._features = Features.joined([*filter(None, [self._features]), *parts])
            self._rows |= {text: row for row, text in enumerate(new, len(self._rows))}
        assert self._features is not None
        return self._features

    def get(self, texts: Sequence[str]) -> Features:
        return self.add(texts)[np.array([self._rows[text] for text in texts], np.intp)]

    def silent(self, texts: Sequence[str]) -> Mask:
        return self.add(texts).silent[[self._rows[text] for text in texts]]

    def only(self, texts: Iterable[str]) -> "FeatureCache":
        """A new cache, with what this one has of `texts`."""
        cache = FeatureCache(self.encoder, self.language)
        if known := [text for text in dict.fromkeys(texts) if text in self._rows]:
            cache._features, cache._rows = self.get(known), {t: n for n, t in enumerate(known)}
        return cache

    def _encode(self, texts: list[str]) -> Features:
        split = [split_clauses(text, self.language) for text in texts]
        counts = np.array(list(map(len, split)))
        places: dict[str, int] = {}
        order = [places.setdefault(clause, len(places)) for some in split for clause in some]
        distinct = [Text("", clause, "") for clause in places]
        encoded = EncoderSpec("mean", self.encoder).encode_texts(distinct, Workers())
        clauses: Vectors = normalised(encoded.vectors)[order]
        shares = np.sqrt([len(clause) for clause in places], dtype=np.float32)[order, None]
        vectors = normalised(np.add.reduceat(clauses * shares, np.cumsum(counts) - counts))
        words = [_WORD.findall(text.casefold()) or [text] for text in texts]
        return Features(
            clauses.astype(np.float16),
            counts,
            vectors.astype(np.float16),
            _term_counts(words, _stems),
            _term_counts(words, _grams),
            np.array(list(map(len, texts))),
            non_answers(texts, self.language, vectors),
        )


def _term_counts(texts: list[list[str]], terms_of: Callable[[str], list[str]]) -> Matrix:
    """1 + log(count) of each hashed term in each text. A word's terms are hashed only once."""
    places: dict[str, int] = {}
    words = [[places.setdefault(word, len(places)) for word in text] for text in texts]
    terms = [[zlib.crc32(term.encode()) % _BUCKETS for term in terms_of(word)] for word in places]
    counts = _incidence(words, len(places)) @ _incidence(terms, _BUCKETS)
    counts.data = 1 + np.log(counts.data)
    return counts


def _incidence(rows: list[list[int]], width: int) -> Matrix:
    columns = np.array([column for row in rows for column in row], np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), width))


def _stems(word: str) -> list[str]:
    return _windows(word, 2) or [word] if UNSPACED_LETTER.match(word) else [word[:_STEM]]


def _grams(word: str) -> list[str]:
    sizes = (1, 2, 3) if UNSPACED_LETTER.match(word) else (3, 4, 5)
    return [gram for size in sizes for gram in _windows(f" {word} ", size)]


def _windows(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(len(text) - size + 1)]
