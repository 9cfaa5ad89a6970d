"""A recording's sound as Whisper takes it, a stretch at a time so that memory stays flat."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.video import ffmpeg
from phraselight.video.media import Media

RATE = 16_000
_PAUSE = RATE // 4


class Stretch(NamedTuple):
    start: float
    samples: NDArray[np.int16]

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


def stretches(media: Media, seconds: int, start: float = 0.0) -> Generator[Stretch]:
    """The sound from `start` on, cut at pauses into stretches of at most `seconds`."""
    arguments = ["-ss", f"{start:.3f}"] * bool(start) + ffmpeg.reading(media)
    # Sound that starts late or has gaps is filled with silence, to keep the picture's times.
    arguments += ["-map", f"0:{media.sounds[0].index}", "-af", "aresample=async=1:first_pts=0"]
    arguments += ["-ac", "1", "-ar", str(RATE), "-f", "s16le", "pipe:1"]
    size, held = seconds * RATE, np.zeros(0, np.int16)
    with ffmpeg.running(ffmpeg.find(), arguments, media) as output:
        while True:
            data = output.read(2 * (size - len(held)))
            held = np.concatenate([held, np.frombuffer(data, "<i2", len(data) // 2)])
            if len(held) < size:
                break
            cut = _quietest(held)
            yield Stretch(start, held[:cut])
            start, held = start + cut / RATE, held[cut:]
    if len(held):
        yield Stretch(start, held)


def _quietest(samples: NDArray[np.int16]) -> int:
    """The middle of the quietest moment in the last fifth."""
    low = 4 * len(samples) // 5
    total = np.cumsum(np.abs(samples[low:].astype(np.int32)), dtype=np.int64)
    return low + int(np.argmin(total[_PAUSE:] - total[:-_PAUSE])) + _PAUSE // 2
