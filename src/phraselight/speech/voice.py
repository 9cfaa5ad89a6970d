"""Where somebody speaks, by the Silero voice detector, and clips that hold only that speech."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from phraselight.errors import spell
from phraselight.files.media import Media, Track
from phraselight.speech.sound import RATE, Samples, quietest, stretches

log = logging.getLogger(__name__)

_LONGEST_UTTERANCE = 10 * RATE


class Utterance(NamedTuple):
    """Speech from one pause to the next, in seconds, and the sound that is its to use."""

    start: float
    end: float
    low: float
    """Halfway to the utterance before it. `high` is halfway to the next."""
    high: float

    def padded(self, seconds: float) -> tuple[float, float]:
        return max(self.low, self.start - seconds), min(self.high, self.end + seconds)


def utterances(samples: Samples) -> list[Utterance]:
    import phraselight.runtime.sessions  # noqa: F401 (turns the detector's telemetry off)

    # isort: split
    from faster_whisper.vad import get_speech_timestamps

    found = get_speech_timestamps(
        samples, min_speech_duration_ms=150, min_silence_duration_ms=120, speech_pad_ms=0
    )
    spans = [part for span in found for part in _split(samples, span["start"], span["end"])]
    edges = [0, *((one[1] + other[0]) // 2 for one, other in pairwise(spans)), len(samples)]
    return [
        Utterance(*(index / RATE for index in (*span, *around)))
        for span, around in zip(spans, pairwise(edges), strict=False)
    ]


def seconds_of(speech: Sequence[Utterance]) -> float:
    return sum(utterance.end - utterance.start for utterance in speech)


class Clip:
    """Some utterances joined into one sound, with `padding` seconds kept around each."""

    def __init__(self, samples: Samples, speech: Sequence[Utterance], padding: float) -> None:
        bounds = np.array([utterance.padded(padding) for utterance in speech])
        indexes = np.round(bounds * RATE).astype(int)
        self.samples = np.concatenate([samples[low:high] for low, high in indexes])
        self.speech = speech
        self._shifts = bounds[:, 1] - np.cumsum(np.diff(indexes)[:, 0]) / RATE
        self._voiced = np.array(speech)[:, :2] - self._shifts[:, None]

    def locate(self, start: float, end: float) -> tuple[Utterance, float, float]:
        """The utterance that has most of a span of the clip, and the span in the source's times."""
        overlaps = np.minimum(end, self._voiced[:, 1]) - np.maximum(start, self._voiced[:, 0])
        best = int(overlaps.argmax())
        shift = float(self._shifts[best])
        return self.speech[best], start + shift, end + shift


def speech_track(media: Media, number: int | None) -> Track:
    """The sound track with that number, or else the first that has speech."""
    choices = media.sound_choices(number)
    if len(choices) == 1:
        return choices[0]
    track = next((track for track in choices if _has_speech(media, track)), choices[0])
    log.info(
        "%s has %d sound tracks, and track %d is heard. Choose another with %s.",
        *(media.path, len(choices), media.sounds.index(track) + 1, spell("track")),
    )
    return track


def _has_speech(media: Media, track: Track) -> bool:
    with closing(stretches(media, track, 30)) as each:
        return any(seconds_of(utterances(stretch.samples)) > 0.5 for stretch in each)


def _split(samples: Samples, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_UTTERANCE:
        last = min(start + _LONGEST_UTTERANCE, end - 2 * RATE)
        cut = quietest(samples, start + _LONGEST_UTTERANCE // 2, last)
        yield start, cut
        start = cut
    yield start, end
