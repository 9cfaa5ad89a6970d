"""The paper's CRF baseline: word identity, suffix, shape and tag, of a token and its neighbours."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite

from phraselight.emphasis.elbert.tags import tag
from phraselight.emphasis.manifest import damaged
from phraselight.emphasis.tokens import Scores, Texts, plain
from phraselight.runtime.revision import revision

WEIGHTS = "weights.crfsuite"


def crf_features(tokens: Sequence[str]) -> list[list[str]]:
    words = [plain(token) for token in tokens]
    own = [
        [f"word={w.lower()}", f"end={w[-3:].lower()}", f"tail={w[-2:].lower()}", _shape(w), t]
        for w, t in zip(words, tag(tokens), strict=True)
    ]
    return [
        [
            f"{offset}:{name}"
            for offset in range(-2, 3)
            for name in (own[place + offset] if 0 <= place + offset < len(own) else ["edge"])
        ]
        for place in range(len(own))
    ]


def _shape(word: str) -> str:
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return "shape=" + re.sub(r"(.)\1{4,}", r"\1\1\1\1", "".join(kinds))


class CrfScorer:
    """A token's score is the marginal probability of its label being I."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        path = folder / WEIGHTS
        # CRFsuite trusts its file, and crashes the process on one that is cut short.
        if not path.is_file() or revision(path) != manifest["digest"]:
            raise damaged(path)
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))
        self._lock = threading.Lock()

    def score(self, texts: Texts) -> list[Scores]:
        return [self._marginals(tokens) for tokens in texts]

    def _marginals(self, tokens: Sequence[str]) -> Scores:
        features = crf_features(tokens)
        with self._lock:
            self._tagger.set(features)
            return np.array([self._tagger.marginal("I", i) for i in range(len(tokens))], np.float32)
