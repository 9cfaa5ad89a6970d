import wave

import numpy as np
import pytest

from phraselight.files.media import probe
from phraselight.speech.sound import RATE, peaks, stretches
from tests.video.making import ffmpeg, film

NOISE = np.random.default_rng(0).integers(-9000, 9000, RATE * 25, dtype="<i2")


def saved(path, *channels):
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes(np.stack(channels, axis=1).tobytes())
    return path


def read(path, seconds=10):
    media = probe(path)
    return list(stretches(media, media.sounds[0], seconds))


def test_stretches_are_cut_at_pauses_and_lose_nothing(tmp_path):
    samples = NOISE.copy()
    samples[RATE * 9 : RATE * 9 + 5000] = 0
    found = read(saved(tmp_path / "noise.wav", samples))
    assert 9 < found[0].end == found[1].start < 9.3
    assert max(len(part.samples) for part in found) <= 10 * RATE
    assert np.array_equal(np.concatenate([part.samples for part in found]) * 32768, samples)


def test_channels_that_are_out_of_phase_for_a_while_do_not_cancel(tmp_path):
    right = np.concatenate([NOISE[: 20 * RATE], -NOISE[20 * RATE :]])
    (found,) = read(saved(tmp_path / "phase.wav", NOISE, right), 30)
    assert np.array_equal(found.samples * 32768, NOISE)


def test_sound_that_starts_late_keeps_the_pictures_times(tmp_path):
    clip, late = film(tmp_path / "in.mp4"), tmp_path / "late.mkv"
    maps = ("-map", "0:v", "-map", "1:a", "-c", "copy")
    ffmpeg("-i", clip, "-itsoffset", 1, "-i", clip, *maps, late)
    assert np.argmax(peaks(late, 100) > 0.02) == pytest.approx(100, abs=5)
