"""The words of a recording, with their times. Each stretch is cached as soon as it is heard."""

import hashlib
import json
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TypedDict

import numpy as np

from phraselight.errors import InputError, UsageError, warn
from phraselight.files.media import Media
from phraselight.runtime.cache import Cache
from phraselight.runtime.seconds import Progress
from phraselight.speech.settings import HEARING
from phraselight.speech.sound import Stretch, stretches
from phraselight.speech.voice import speech_track
from phraselight.speech.whisper import SpeechModel
from phraselight.text.language import language_code

Word = tuple[str, float, float]
Segment = list[Word]

_STRETCH, _GLIMPSE = 300, 30
_MOST_HINT_TOKENS = 223
_WHISPER_CODES = {"nb": "no", "jv": "jw"}
_LATEST = {"speech": "the latest that was heard, by any model", "format": 1}


class _Heard(TypedDict):
    language: str | None
    segments: list[list[tuple[str, float, float]]]


class Listener:
    def __init__(
        self, model: SpeechModel, language: str | None, hints: Sequence[str], track: int | None
    ) -> None:
        self._track = track
        code = language and language_code(language)
        self._model, self._hints = model, ", ".join(hints)
        self._language = _WHISPER_CODES.get(code, code) if code else None

    def whole(self, media: Media) -> list[Segment]:
        """Everything that is said."""
        progress = Progress("Listening", media.duration)
        parts = list(self._each(media, _STRETCH, 0.0, progress))
        progress.finish()
        return [segment for part in parts for segment in part or ()]

    def near(self, media: Media, moment: float) -> list[Segment]:
        """Everything if it has been heard before, and else the first speech from `moment` on."""
        parts = list(self._each(media, _STRETCH, 0.0, None))
        if None not in parts:
            return [segment for part in parts for segment in part or ()]
        progress = Progress("Listening", None)
        with closing(self._each(media, _GLIMPSE, max(0.0, moment - 3), progress)) as each:
            found = next((part for part in each if part), [])
        progress.finish()
        return found

    def _each(
        self, media: Media, seconds: int, start: float, progress: Progress | None
    ) -> Generator[list[Segment] | None]:
        """Each stretch's speech. Without `progress`, the first that is not cached ends it."""
        if not media.sounds:
            raise InputError(
                f"{media.path} has no sound. Export it with its sound, or give its words with "
                "--transcript."
            )
        language = self._language
        with closing(stretches(media, speech_track(media, self._track), seconds, start)) as each:
            for stretch in each:
                key = _key(stretch)
                heard = _found(self._cache(language), key)
                if heard is None:
                    if progress is None:
                        yield None
                        return
                    heard = self._hear(stretch, language, progress)
                    self._cache(language).store([key], [json.dumps(heard).encode()])
                if progress:
                    Cache(_LATEST, "transcripts").store([key], [json.dumps(heard).encode()])
                    progress.reach(stretch.end)
                language = heard["language"]
                yield _segments(heard)

    def _cache(self, language: str | None) -> Cache:
        asked = {"language": language, "hints": self._hints, "format": 1}
        return Cache({"speech": self._model.revision, **asked, **HEARING}, "transcripts")

    def _hear(self, stretch: Stretch, language: str | None, progress: Progress) -> _Heard:
        import ctranslate2

        model = self._model.loaded
        if language and language not in model.supported_languages:
            raise UsageError(
                f'the speech model {self._model.name} does not know the language "{language}". '
                "Name another with --speech-model, or give the words with --transcript."
            )
        if len(model.hf_tokenizer.encode(self._hints).ids) > _MOST_HINT_TOKENS:
            warn("the speech model reads only the first 50 hints or so. Put the hardest first.")
        progress.reach(stretch.start)
        # A window that fails is tried again by sampling.
        ctranslate2.set_random_seed(0)
        samples = stretch.samples
        found, about = model.transcribe(samples, language, hotwords=self._hints or None, **HEARING)
        segments = []
        for segment in found:
            times = np.round([(w.start, w.end) for w in segment.words], 2) + stretch.start
            segments.append([(w.word, *t) for w, t in zip(segment.words, times, strict=True)])
            progress.reach(stretch.start + segment.end)
        return {"language": about.language if segments else language, "segments": segments}


def remembered(media: Media) -> list[Word]:
    """The words that were last heard in this sound, as far as it has been listened to."""
    words: list[Word] = []
    if media.sounds:
        with closing(stretches(media, media.sounds[0], _STRETCH)) as each:
            for stretch in each:
                if (heard := _found(Cache(_LATEST, "transcripts"), _key(stretch))) is None:
                    break
                words += [word for segment in _segments(heard) for word in segment]
    return words


def _key(stretch: Stretch) -> str:
    """By the sound itself, so that a renamed file or a new edit of the picture is known too."""
    return f"{stretch.start:.4f} {hashlib.sha256(stretch.samples.tobytes()).hexdigest()}"


def _found(cache: Cache, key: str) -> _Heard | None:
    return next((json.loads(value) for _, value in cache.find([key])), None)


def _segments(heard: _Heard) -> list[Segment]:
    return heard["segments"]
