"""Word times from a wav2vec2 model: where in a clip each word of a known text is said."""

import json
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, spell
from phraselight.runtime import hub
from phraselight.runtime.threads import in_threads
from phraselight.speech import ctc
from phraselight.speech.models import wav2vec2
from phraselight.speech.models.converted import convert_once, find_converted
from phraselight.speech.sound import RATE, Samples, quietest
from phraselight.speech.spelling import spoken_form

_HOP, _FIELD = 320, 400
"""The samples from one frame to the next, and those that a frame is made from."""
_PIECE = 8 * RATE
"""Attention's time and memory grow with the square of a clip, so it is run in pieces."""
_STEP = _HOP / RATE
_HELD_LEVEL, _LONGEST_HELD = 0.3, 25
"""A held sound has at least this share of its word's amplitude, for at most so many frames."""
_LAG = 0.045
"""The seconds by which the model's first letter of a word comes after the word begins."""


class AlignedWord(NamedTuple):
    start: float
    end: float
    confidence: float


class Aligner:
    def __init__(self, folder: Path) -> None:
        from phraselight.runtime.sessions import open_session

        try:
            self._session = open_session(folder / "model.onnx")
            vocabulary = json.loads((folder / "vocab.json").read_bytes())
            self._blank = json.loads((folder / "config.json").read_bytes())["pad_token_id"]
        except Exception as error:  # ONNX Runtime's errors have no common base.
            raise ModelError(f"the aligner in {folder} is damaged. Delete that folder.") from error
        self._space = vocabulary.get("|", self._blank)
        self._tokens = {token.lower(): number for token, number in vocabulary.items()}

    @classmethod
    def load(cls, name: str) -> "Aligner":
        """The model with this hub id or folder, downloaded and converted if need be."""
        if folder := find_converted(name):
            return cls(folder)
        config = hub.settings(name, "config.json") or {}
        is_plain = not config.get("add_adapter") and not config.get("adapter_attn_dim")
        if is_plain and "Wav2Vec2ForCTC" in config.get("architectures", ()):
            source = hub.model_folder(name)
            if any(source.glob("model*.safetensors")):
                return cls(convert_once(name, source, wav2vec2.convert))
        raise ModelError(
            f"{name} cannot align words. Give {spell('aligner')} a Wav2Vec2ForCTC model in "
            "safetensors, without adapters.",
            option="aligner",
        )

    def align(
        self, samples: Samples, words: Sequence[str], language: str
    ) -> list[AlignedWord | None]:
        """Each word's seconds within `samples`, or None if it is not heard there."""
        spelt = [self._letters(spoken_form(word, language)) for word in words]
        log_probs = self.log_probs(samples)
        frames = np.pad(samples, (0, -len(samples) % _HOP)).reshape(-1, _HOP)
        levels = np.sqrt(np.square(frames).mean(axis=1))
        # A frame with a token, or with nothing over the background, is no part of a held sound.
        levels_held = np.where(log_probs.argmax(axis=1) == self._blank, levels, 0)
        background = 2 * np.percentile(levels, 10)

        def timed(word: ctc.WordFrames) -> AlignedWord:
            # The model writes a word that is drawn out ("aaand") only as it ends.
            level = np.percentile(levels[word.first : word.last + 1], 75)
            loud = max(background, _HELD_LEVEL * level)
            onset = word.first
            while onset > max(0, word.first - _LONGEST_HELD) and levels_held[onset - 1] > loud:
                onset -= 1
            start = max(0.0, min(word.first * _STEP - _LAG, onset * _STEP))
            return AlignedWord(start, (word.last + 1) * _STEP, word.confidence)

        return [w and timed(w) for w in ctc.align(log_probs, spelt, self._blank, self._space)]

    def log_probs(self, samples: Samples) -> NDArray[np.float32]:
        """A row for every 20 ms, and a column for each token."""
        return np.concatenate(list(in_threads(self._run, _pieces(samples))))

    def _run(self, piece: Samples) -> NDArray[np.float32]:
        piece = (piece - piece.mean()) / np.sqrt(piece.var() + 1e-7)
        padded = np.pad(piece, (0, -len(piece) % _HOP + _FIELD - _HOP))
        found: NDArray[np.float32] = self._session.run(None, {"samples": padded})[0]
        return found

    def _letters(self, text: str) -> list[int]:
        """Letters that the model lacks are romanized, and left out if it lacks those too."""
        from anyascii import anyascii

        known = "".join(c if c in self._tokens else anyascii(c).lower() for c in text)
        return [self._tokens[letter] for letter in known if letter in self._tokens]


def _pieces(samples: Samples) -> list[Samples]:
    """Cut at quiet moments into an even number of like pieces, so that cores finish together."""
    count = 2 * ceil(len(samples) / _PIECE / 2) if len(samples) > _PIECE / 2 else 1
    middles = (number * len(samples) // count for number in range(1, count))
    cuts = [quietest(samples, at - RATE // 2, at + RATE // 2) // _HOP * _HOP for at in middles]
    return np.split(samples, cuts)
