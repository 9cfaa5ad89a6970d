"""A recording's sound as 16 kHz mono, a stretch at a time so that memory stays flat."""

import hashlib
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.files.media import Media, Track, probe
from phraselight.runtime import ffmpeg

RATE = 16_000
Samples = NDArray[np.float32]
"""Mono sound at `RATE`, from -1 to 1."""

STRETCH_SECONDS = 180
_PAUSE = RATE // 4
_PHASE_BLOCK = RATE // 2


class Stretch(NamedTuple):
    start: float
    samples: Samples
    is_last: bool

    @property
    def key(self) -> str:
        """Cache key: a hash of the samples, so a renamed or regraded video still hits."""
        return f"{self.start:.4f} {hashlib.sha256(self.samples.tobytes()).hexdigest()}"

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


def stretches(media: Media, track: Track, seconds: int | None = None) -> Generator[Stretch]:
    """The track's sound, cut at pauses into stretches of at most `seconds`."""
    channels = 1 if track.channels == 1 else 2
    arguments = ffmpeg.reading(media)
    # Sound that starts late or has gaps is filled with silence, to keep the picture's times.
    arguments += ["-map", f"0:{track.index}", "-af", "aresample=async=1:first_pts=0"]
    arguments += ["-ac", str(channels), "-ar", str(RATE), "-f", "s16le", "pipe:1"]
    size, start, held = (seconds or STRETCH_SECONDS) * RATE, 0.0, np.zeros(0, np.float32)
    with ffmpeg.running(ffmpeg.find(), arguments, media) as output:
        while data := output.read(2 * channels * _PHASE_BLOCK * (size // RATE // 4)):
            held = np.concatenate([held, _mono(data, channels)])
            if len(held) > size:
                cut = quietest(held, 4 * size // 5, size)
                yield Stretch(start, held[:cut], False)
                start, held = start + cut / RATE, held[cut:]
    if len(held):
        yield Stretch(start, held, True)


def quietest(samples: Samples, low: int, high: int) -> int:
    """The middle of the quietest quarter of a second between two sample indexes."""
    total = np.cumsum(np.abs(samples[low:high]), dtype=np.float64)
    return low + int(np.argmin(total[_PAUSE:] - total[:-_PAUSE])) + _PAUSE // 2


def peaks(source: Path, per_second: int = 50, *, track: int | None = None) -> Samples:
    """A waveform to draw: the loudest level, from 0 to 1, in each 1/`per_second` of a second."""
    media, levels = probe(source), np.zeros(0, np.float32)
    for stretch in stretches(media, media.sound_choices(track)[0], 60) if media.sounds else ():
        first = round(stretch.start * RATE)
        bins = np.arange(first, first + len(stretch.samples)) * per_second // RATE
        levels = np.pad(levels, (0, bins[-1] + 1 - len(levels)))
        np.maximum.at(levels, bins, np.abs(stretch.samples))
    return levels


def _mono(data: bytes, channels: int) -> Samples:
    """The mean of two channels, one of them inverted wherever they would cancel each other."""
    levels: Samples = np.frombuffer(data, "<i2") / np.float32(32768)
    if channels == 1:
        return levels
    left, right = levels[::2] / 2, levels[1::2] / 2
    blocks = np.arange(0, len(left), _PHASE_BLOCK)
    together, opposed = (
        np.add.reduceat(np.square(s), blocks) for s in (left + right, left - right)
    )
    is_inverted = np.repeat(opposed > 2 * together, _PHASE_BLOCK)[: len(left)]
    return np.where(is_inverted, left - right, left + right).astype(np.float32)
