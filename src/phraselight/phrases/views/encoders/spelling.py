"""How a phrase is spelt: its character n-grams, hashed, so that no list's vocabulary is needed."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from phraselight.phrases.views.encoders.encoder import Vectors

WIDTH = 1024

_SIZES = (2, 3, 4)
_HASH_BITS = 20
_BLOCK = 2048
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# "KX-TG 60" and "kxtg60" are one part number, so punctuation inside a word is dropped.
_INSIDE = regex.compile(r"(?<=[\p{L}\p{N}])[-./'’_](?=[\p{L}\p{N}])")
_BETWEEN = regex.compile(r"[\p{P}\s\x00]+")


def spelling_vectors(phrases: Sequence[str]) -> Vectors:
    vectors = np.empty((len(phrases), WIDTH), np.float32)
    for start in range(0, len(phrases), _BLOCK):
        block = vectors[start : start + _BLOCK]
        rows, hashes = _ngrams(phrases[start : start + _BLOCK])
        # With a sign from the hash, n-grams that share a column cancel on average.
        cells, signs = rows * WIDTH + (hashes >> 1) % WIDTH, (hashes & 1) * 2 - 1
        block[:] = np.bincount(cells, signs, block.size).reshape(block.shape)
    return vectors


def _ngrams(phrases: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row and the hash of every n-gram. Spaces pad a word, and no n-gram spans two."""
    text = "".join(f" {_plain(phrase)} \0" for phrase in phrases)
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)
    owners = np.cumsum(codes == 0)
    hashes, whole = codes * _MIXER, codes != 0
    rows, found = [], []
    for size in _SIZES:
        hashes = (hashes[:-1] ^ hashes[:-1] >> np.uint64(29) ^ codes[size - 1 :]) * _MIXER
        whole = whole[:-1] & (codes[size - 1 :] != 0)
        if size > 2:
            whole &= codes[size - 2 : -1] != ord(" ")
        rows.append(owners[: len(whole)][whole])
        found.append(hashes[whole] >> np.uint64(64 - _HASH_BITS))
    return np.concatenate(rows), np.concatenate(found).astype(np.int64)


def _plain(phrase: str) -> str:
    folded = phrase.casefold().replace("\0", " ")
    return _BETWEEN.sub(" ", _INSIDE.sub("", folded)).strip() or folded
