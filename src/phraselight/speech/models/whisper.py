"""A Whisper model, run by CTranslate2 on windows of up to 30 seconds."""

import logging
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, UsageError, spell, warn
from phraselight.runtime import hub
from phraselight.runtime.threads import cores
from phraselight.speech.models import whisper_weights
from phraselight.speech.models.converted import convert_once, find_converted
from phraselight.speech.sound import Samples
from phraselight.text.scripts import UNSPACED_LETTER

log = logging.getLogger(__name__)

WINDOW_SECONDS = 30
Encoding = NDArray[Any]
"""What the encoder makes of one window."""

_FRAMES_PER_SECOND = 100
_MOST_TOKENS = 223
"""Of hints, and of a window's text."""
_MOST_THREADS = 8


class Decoded(NamedTuple):
    tokens: list[int]
    language: str
    log_prob: float
    """The mean over its tokens."""
    is_silence: bool
    is_broken: bool
    """Whether it repeats itself, or was cut off at the most tokens that a window may have."""


class Whisper:
    """The model with this hub id or folder, downloaded and converted if need be."""

    def __init__(self, name: str, device: str | None = None, hints: str = "") -> None:
        import phraselight.runtime.sessions  # noqa: F401 (turns ONNX Runtime's telemetry off)

        self._model, self._hints = _load(model_folder(name), device), hints
        self.languages: list[str] = self._model.supported_languages
        if len(self._model.hf_tokenizer.encode(hints).ids) > _MOST_TOKENS:
            warn("the speech model reads only the first 50 hints or so. Put the hardest first.")

    def encode(self, samples: Samples, seconds: float = WINDOW_SECONDS) -> Encoding:
        """Encode a sound, padded to `seconds`. Whisper was trained on 30, and copes with less."""
        frames = round(seconds * _FRAMES_PER_SECOND)
        features = self._model.feature_extractor(samples)[:, :-1][:, :frames]
        padded = np.pad(features, ((0, 0), (0, frames - features.shape[1])))
        return np.array(self._model.model.encode(_stacked([padded]), to_cpu=True)).squeeze(0)

    def language_odds(self, encoding: Encoding) -> dict[str, float]:
        """The probability of each language, the likeliest first."""
        if len(self.languages) == 1:
            return {self.languages[0]: 1.0}
        (found,) = self._model.model.detect_language(_stacked([encoding]))
        return {token[2:-2]: probability for token, probability in found}

    def decode(self, encodings: Sequence[Encoding], language: str, **search: Any) -> list[Decoded]:
        """Each window's text, in one batch. No window is given the text of the one before it,
        which would carry a mistake on, or have a line repeated for minutes.
        """
        tokenizer = self._tokenizer(language)
        results = self._model.model.generate(
            _stacked(encodings),
            [self._model.get_prompt(tokenizer, [], True, hotwords=self._hints)] * len(encodings),
            return_scores=True,
            return_no_speech_prob=True,
            suppress_tokens=[-1, *tokenizer.non_speech_tokens],
            **{"beam_size": 1, **search},
        )
        decoded = []
        for result in results:
            tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
            text, score = tokenizer.decode(tokens).encode(), result.scores[0]
            # These thresholds are OpenAI's own.
            is_silence = result.no_speech_prob > 0.6 and score < -1
            is_broken = (
                len(text) > 2.4 * len(zlib.compress(text)) or len(tokens) >= _MOST_TOKENS - 4
            )
            decoded.append(Decoded(tokens, language, score, is_silence, is_broken))
        return decoded

    def words(self, decoded: Decoded) -> list[str]:
        """The words, each with the space before it. In Chinese and the like they are tokens."""
        pieces, _ = self._tokenizer(decoded.language).split_to_word_tokens(decoded.tokens)
        return ["".join(pieces[index] for index in word) for word in _words_of(pieces)]

    def word_times(
        self, encoding: Encoding, decoded: Decoded, seconds: float
    ) -> list[tuple[float, float]]:
        """The start and end of each of `words`, by the decoder's attention to the sound."""
        (pieces,) = self._model.find_alignment(
            self._tokenizer(decoded.language),
            [decoded.tokens],
            _stacked([encoding]),
            round(min(seconds, WINDOW_SECONDS) * _FRAMES_PER_SECOND),
        )
        times = []
        for word in _words_of([piece["word"] for piece in pieces]):
            # A pause falls to the punctuation before it, if there is any.
            said = [index for index in word if _has_letters(pieces[index]["word"])] or word
            times.append((float(pieces[said[0]]["start"]), float(pieces[said[-1]]["end"])))
        return times

    def _tokenizer(self, language: str) -> Any:
        from faster_whisper.tokenizer import Tokenizer

        return Tokenizer(self._model.hf_tokenizer, len(self.languages) > 1, "transcribe", language)


def model_folder(name: str) -> Path:
    """The model in CTranslate2's format."""
    if folder := find_converted(name):
        return folder
    source = hub.model_folder(name)
    is_ready = (source / "model.bin").is_file()
    is_whisper = (hub.settings(name, "config.json") or {}).get("model_type") == "whisper"
    if not is_ready and not (is_whisper and any(source.glob("model*.safetensors"))):
        raise ModelError(
            f"{name} is not a Whisper model in CTranslate2's format or in safetensors. "
            f"Give {spell('speech_model')} a size, such as small.",
            option="speech_model",
        )
    if not (source / "tokenizer.json").is_file():
        raise ModelError(
            f"the speech model {name} has no tokenizer.json. Copy that file into its folder from "
            "the Whisper model that it was made from."
        )
    return source if is_ready else convert_once(name, source, whisper_weights.convert)


def threads() -> int:
    """For CTranslate2. With 0, it follows the variable."""
    return 0 if "OMP_NUM_THREADS" in os.environ else min(cores(), _MOST_THREADS)


def _load(folder: Path, device: str | None) -> Any:
    import ctranslate2
    from faster_whisper import WhisperModel

    kind, _, index = (device or "auto").lower().partition(":")
    if kind not in ("auto", "cpu") or (kind == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            model = WhisperModel(str(folder), "cuda", int(index or 0), compute_type="auto")
            # CUDA's libraries are looked for only when they are first needed.
            model.encode(model.feature_extractor(np.zeros(16_000, np.float32)))
        except (RuntimeError, ValueError) as error:
            if kind != "auto":
                raise UsageError(
                    f"the speech model cannot run on {device} ({error}). "
                    f"Give {spell('device', 'cpu')}.",
                    option="device",
                ) from error
            log.info("The GPU cannot be used (%s), so the CPU listens.", error)
        else:
            return model
    try:
        return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads())
    except Exception as error:  # The libraries raise many unrelated types.
        raise ModelError(
            f"the speech model in {folder} is damaged, cut short or of another kind ({error}). "
            f"Delete it and get it again, or name another with {spell('speech_model')}."
        ) from error


def _stacked(arrays: Sequence[NDArray[Any]]) -> Any:
    from ctranslate2 import StorageView

    return StorageView.from_array(np.ascontiguousarray(np.stack(arrays)))


def _words_of(pieces: Sequence[str]) -> list[list[int]]:
    """The indexes of each word's pieces. Punctuation and the parts of "well-known" are joined."""
    words: list[list[int]] = []
    for index, piece in enumerate(pieces):
        is_unspaced = UNSPACED_LETTER.search(pieces[index - 1][-1:] + piece[:1])
        if not words or piece.startswith(" ") or (is_unspaced and _has_letters(piece)):
            words.append([])
        words[-1].append(index)
    return words


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))
