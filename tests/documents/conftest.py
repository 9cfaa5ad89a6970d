import zlib
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from phraselight import Emphasizer, emphasize_file

ANY_MODEL = Path(__file__).parents[1] / "stored" / "emphasis" / "transformer"
"""A folder to load a stand-in from. The name "bundled" would route by language."""


class LongestWord:
    """Scores by length, so that a test can say which word wins. Ties depend on the whole text."""

    def __init__(self):
        self.seen = []

    def score(self, texts):
        return [self._score(tokens) for tokens in texts]

    def _score(self, tokens):
        self.seen.append(" ".join(tokens))
        noise = zlib.crc32(ascii(tokens).encode())
        return np.array(
            [
                0.6 ** max(0, 14 - len(t)) * (1 - (noise >> i % 24) % 7 / 100)
                for i, t in enumerate(tokens)
            ]
        )


@pytest.fixture
def scorer():
    return LongestWord()


@pytest.fixture
def model(scorer, monkeypatch):
    # Without threads, `seen` is in the order of the texts.
    monkeypatch.setattr("phraselight.runtime.threads.in_threads", map)
    with mock.patch("phraselight.emphasis.emphasizer.load_scorer", return_value=scorer):
        return Emphasizer(ANY_MODEL)


@pytest.fixture
def mark(model, tmp_path):
    """Runs `emphasize_file` on text or bytes, and gives back the same type."""

    def call(content, suffix, into=None, **options):
        source, output = tmp_path / f"in.{suffix}", tmp_path / f"out.{into or suffix}"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        output.unlink(missing_ok=True)
        emphasize_file(source, output, model=model, **options)
        return output.read_bytes().decode() if isinstance(content, str) else output.read_bytes()

    return call
