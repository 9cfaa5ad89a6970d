"""The timed words of one stretch of sound, each in the language that it is spoken in.

A quick pass decodes short windows greedily, in batches. What it is unsure of is heard again with
Whisper's full 30 seconds and beam search. Whisper hears a window in one language, and translates or
leaves out speech in another. So each utterance is checked too, and heard again alone if need be.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from phraselight.speech.languages import languages_of, likeliest
from phraselight.speech.models.loading import Models
from phraselight.speech.models.whisper import WINDOW_SECONDS, Decoded, Encoding
from phraselight.speech.sound import RATE, Samples
from phraselight.speech.timing import Timing, aligned, clamped
from phraselight.speech.voice import Clip, Utterance, seconds_of

Speech = Sequence[Utterance]

_PADDING = 0.5
_QUICK_SECONDS, _QUICK_CONTEXT = 15, 16.5
"""A quick window's sound, and the length that it is padded to. Attention costs its square."""
_BATCH = 6
_FULL_ENOUGH = 0.7
"""The share of its length from which a window may end, at the longest pause that is left in it."""
_UNSURE = -0.4
"""A mean log-probability of tokens."""
_CONFIRMED = 0.55
"""The share of an utterance that the aligner must hear clearly for its words to be trusted."""
_ALIGNED = 0.25
"""Below this mean confidence, Whisper's own times are better than the aligner's."""
_MOST_UNPLACED = 4
_DETECT_SECONDS = 5
"""With less speech than this, a window alone is no ground for another language."""
_MISSED_SECONDS = 1.0


class HeardWord(NamedTuple):
    text: str
    language: str
    timing: Timing | None


class _Window(NamedTuple):
    clip: Clip
    encoding: Encoding
    decoded: Decoded

    @property
    def is_sure(self) -> bool:
        return self.decoded.log_prob >= _UNSURE and not self.decoded.is_broken


class Recognizer:
    """`language` is the one expected. If the user gave it, others are only noted in `foreign`."""

    def __init__(self, models: Models, samples: Samples, language: str | None) -> None:
        self._models, self._whisper, self._samples = models, models.whisper, samples
        self._language, self._may_switch = language, not models.options.language
        self.foreign: list[tuple[float, str]] = []

    def windows(self, speech: Speech) -> Iterator[tuple[float, list[HeardWord]]]:
        """The end and the words of each window in turn."""
        parts = list(_pack(speech, _QUICK_SECONDS))
        for first in range(0, len(parts), _BATCH):
            quick = self._quickly(parts[first : first + _BATCH])
            for is_sure, run in groupby(quick, lambda window: window.is_sure):
                for window in run if is_sure else self._again(list(run)):
                    words = self._checked(window)
                    self._language = words[-1].language if words else self._language
                    yield window.clip.speech[-1].end, words

    def _quickly(self, parts: Sequence[Speech]) -> list[_Window]:
        whisper, clips = self._whisper, [Clip(self._samples, part, _PADDING) for part in parts]
        encodings = [whisper.encode(clip.samples, _QUICK_CONTEXT) for clip in clips]
        language = self._language or likeliest(whisper.language_odds(encodings[0]), None)
        return list(map(_Window, clips, encodings, whisper.decode(encodings, language)))

    def _again(self, unsure: list[_Window]) -> Iterator[_Window]:
        speech = [utterance for window in unsure for utterance in window.clip.speech]
        for part in _pack(speech, WINDOW_SECONDS):
            detect = self._may_switch and seconds_of(part) >= _DETECT_SECONDS
            yield self._carefully(part, self._language, detect=detect)

    def _carefully(self, speech: Speech, language: str | None, *, detect: bool = False) -> _Window:
        clip = Clip(self._samples, speech, _PADDING)
        encoding = self._whisper.encode(clip.samples)
        if detect or not language:
            language = likeliest(self._whisper.language_odds(encoding), language)
        return _Window(clip, encoding, *self._whisper.decode([encoding], language, beam_size=5))

    def _hear(self, speech: Speech, language: str, *, detect: bool = False) -> list[HeardWord]:
        return self._timed(self._carefully(speech, language, detect=detect))

    def _timed(self, window: _Window) -> list[HeardWord]:
        clip, encoding, decoded = window
        whisper, language, speech = self._whisper, decoded.language, clip.speech
        if decoded.is_broken and len(speech) > 1:
            cut = _longest_pause(speech, range(len(speech) // 4 + 1, 3 * len(speech) // 4 + 1))
            return self._hear(speech[:cut], language) + self._hear(speech[cut:], language)
        if decoded.is_broken:
            (decoded,) = whisper.decode([encoding], language, no_repeat_ngram_size=4)
        if decoded.is_silence or not (words := whisper.words(decoded)):
            return []
        timings: list[Timing | None] = [None] * len(words)
        if aligner := self._models.aligner(language):
            timings = aligned(aligner, self._samples, speech, words, language)
        # Loud noise defeats the aligner sooner than it does Whisper: throughout, or for a while.
        if fmean(timing.confidence if timing else 0 for timing in timings) < _ALIGNED:
            timings = [None] * len(words)
        if timings.count(None) >= min(_MOST_UNPLACED, len(words)):
            placed = {timing.utterance for timing in timings if timing}
            own = clamped(clip, whisper.word_times(encoding, decoded, len(clip.samples) / RATE))
            timings = [
                timing or (None if other.utterance in placed else other)
                for timing, other in zip(timings, own, strict=True)
            ]
        return [HeardWord(word, language, time) for word, time in zip(words, timings, strict=True)]

    def _checked(self, window: _Window) -> list[HeardWord]:
        """The window's words, with other languages and what was left out heard again."""
        speech, main = window.clip.speech, window.decoded.language
        # Where Whisper is unsure, it may have spelt another language's sounds as English words.
        words = self._timed(window) if window.is_sure else []
        found = languages_of(self._whisper, self._samples, speech, main, _confirmed(words))
        languages = dict(zip(speech, found, strict=True))
        if not self._may_switch:
            self.foreign += [(u.start, name) for u, name in languages.items() if name != main]
        elif set(found) != {main}:
            runs = groupby(speech, languages.get)
            return [w for name, run in runs for w in self._hear([*run], main, detect=name != main)]
        words = words or self._timed(window)
        said = {word.timing.utterance for word in words if word.timing}
        for is_said, group in groupby(speech, said.__contains__):
            run = list(group)
            if not is_said and len(run) < len(speech) and seconds_of(run) >= _MISSED_SECONDS:
                words = _inserted(words, self._hear(run, main), run[0].start)
        return words


def _confirmed(words: list[HeardWord]) -> set[Utterance]:
    """The utterances in which an aligner clearly hears the words that Whisper wrote."""
    clear: dict[Utterance, float] = defaultdict(float)
    for start, end, utterance, confidence in filter(None, (word.timing for word in words)):
        clear[utterance] += confidence * (end - start)
    return {u for u, seconds in clear.items() if seconds >= _CONFIRMED * (u.end - u.start)}


def _pack(speech: Speech, longest: float) -> Iterator[Speech]:
    """Utterances in windows that are nearly full, and end at pauses that are long."""
    while speech:
        seconds, ends = 0.0, list[int]()
        for count, utterance in enumerate(speech, 1):
            low, high = utterance.padded(_PADDING)
            if (seconds := seconds + high - low) > longest:
                cut = _longest_pause(speech, ends or [count - 1])
                break
            ends += [count] * (seconds >= _FULL_ENOUGH * longest)
        else:
            cut = len(speech)
        yield speech[:cut]
        speech = speech[cut:]


def _longest_pause(speech: Speech, cuts: Sequence[int]) -> int:
    return max(cuts, key=lambda cut: speech[cut].start - speech[cut - 1].end)


def _inserted(words: list[HeardWord], missed: list[HeardWord], time: float) -> list[HeardWord]:
    """`missed` put in at `time`, unless it is made up for a laugh or is there but mistimed."""
    after = next((n for n, w in enumerate(words) if w.timing and w.timing.start > time), len(words))
    around = {
        word.text.lower() for word in words[max(0, after - len(missed)) : after + len(missed)]
    }
    is_new = 2 * sum(word.text.lower() in around for word in missed) < len(missed)
    return [*words[:after], *missed, *words[after:]] if is_new and len(missed) > 2 else words
