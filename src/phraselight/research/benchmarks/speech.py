"""Speech with known words and times, from a Piper voice, for the benchmarks and the tests."""

import csv
import wave
from collections.abc import Iterable, Sequence
from itertools import accumulate, cycle
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import phraselight.runtime.sessions  # noqa: F401 (turns the telemetry of Piper's runtime off)

RATE = 22_050
TALK = """
Most people water their plants far too often. Roots need air as much as they need water, but wet
soil has none. Push one finger into any pot, and wait if it feels damp. In winter that can take
three weeks. A yellow leaf is rarely caused by thirst. Move your plant closer to some window before
you buy anything else. I lost twenty ferns before somebody told me this. Now my oldest one reaches
our ceiling. Next, let us talk about bread. You need flour, water, salt and plenty of patience. Mix
everything until no dry patches remain, then leave it alone. After half an hour, fold each side
over and turn your bowl. Cold dough is much easier to shape. Why does it taste better tomorrow?
Because slow yeast makes more acid. Bake it hotter than you dare, and never cut it while it is
warm. My neighbor repairs old bicycles in her garage. She says most broken gears are merely dirty.
Wipe your chain every Sunday, add a few drops of oil, and spin both pedals backwards. Soft tires
waste more effort than heavy luggage does. Check your brakes before every long hill. Nobody enjoys
learning that lesson halfway down. Last spring we took a night train across Hungary. Our cabin had
two narrow beds, one lamp and a window that would not close. Around midnight a guard knocked and
asked for our passports. We woke up beside a silver river, with herons standing among its reeds.
Breakfast was black coffee and a boiled egg. I would happily do it all again. Finally, some advice
about money. Write down everything you spend during one ordinary month. Small habits usually cost
more than rare treats. Cancel whatever you forgot you were paying for. Then put something aside on
payday, before you can miss it. Thanks for listening, and see you next week.
"""

_SPACE = 0.06
"""The usual seconds of a space."""
_VOICES = "rhasspy/piper-voices"
_LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
JOHN = "en/en_US/john/medium/en_US-john-medium.onnx"


class Recording(NamedTuple):
    samples: NDArray[Any]
    words: list[tuple[str, float]]
    """Each with its start in seconds, which is NaN where it is not known."""


def speak(sentences: Iterable[str], voice: str = _LJSPEECH) -> list[Recording]:
    """Each sentence, with the times that the voice gave its words. It is the same every time."""
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    files = (hf_hub_download(_VOICES, voice + end) for end in ("", ".json"))
    piper = PiperVoice.load(*files, include_alignments=True)
    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, volume=0.6)
    recordings = []
    for sentence in sentences:
        (part,) = piper.synthesize(sentence, steady, include_alignments=True)
        sounds = part.phoneme_alignments
        times = accumulate((int(sound.num_samples) / RATE for sound in sounds), initial=0.0)
        marks, timed = [None, *(sound.phoneme for sound in sounds)], list(times)
        # A word's sound begins with the space before it. After a comma, that holds a pause too.
        starts = [
            max(timed[n], timed[n + 1] - _SPACE) if marks[n] == "," else timed[n]
            for n in range(len(sounds))
            if marks[n + 1] in ("^", " ")
        ]
        # The voice runs some pairs of words together, such as "of the".
        if len(starts) != len(words := sentence.split()):
            starts = [starts[0]] + [float("nan")] * (len(words) - 1)
        recordings.append(Recording(part.audio_float_array, [*zip(words, starts, strict=True)]))
    return recordings


def joined(parts: Sequence[Recording], pauses: Iterable[float]) -> Recording:
    """One recording, with a pause before each part. The pauses' seconds are used in turn."""
    sounds, words, clock = [], [], 0
    for part, pause in zip(parts, cycle(pauses)):
        sounds.append(np.pad(part.samples, (round(pause * RATE), 0)))
        words += [(word, clock / RATE + pause + start) for word, start in part.words]
        clock += len(sounds[-1])
    return Recording(np.concatenate([*sounds, np.zeros(RATE // 2)]), words)


def load(sound: Path) -> Recording:
    """A sound file, and the table beside it with the columns `word` and `start`."""
    from phraselight.files.media import probe
    from phraselight.runtime import ffmpeg

    media = probe(sound)
    arguments = [*ffmpeg.reading(media), "-ac", "1", "-ar", str(RATE), "-f", "f32le", "pipe:1"]
    with ffmpeg.running(ffmpeg.find(), arguments, media) as output:
        samples = np.frombuffer(output.read(), "<f4")
    rows = csv.DictReader(sound.with_suffix(".tsv").read_text().splitlines(), delimiter="\t")
    return Recording(samples, [(row["word"], float(row["start"])) for row in rows])


def music(seconds: float) -> NDArray[Any]:
    """A tune with vibrato over a drum, for which Whisper by itself makes up words."""
    rng, time = np.random.default_rng(0), np.arange(RATE // 4) / RATE
    notes = []
    for beat in range(int(4 * seconds)):
        pitch = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9, 12]) / 12)
        phase = 2 * np.pi * pitch * time + 0.8 * np.sin(2 * np.pi * 6 * time)
        note = sum(np.sin(k * phase) / k for k in range(1, 9)) * np.exp(-3 * time)
        notes.append(0.1 * note + beat % 2 * 0.2 * rng.normal(size=len(time)) * np.exp(-40 * time))
    return np.concatenate(notes)


def noisy(recording: Recording, decibels: float) -> Recording:
    """With music and pink noise in equal parts, together `decibels` below the speech."""
    samples, size = recording.samples, len(recording.samples)
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=size))
    pink = np.fft.irfft(spectrum / np.sqrt(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 50)), size)
    tune = music(size / RATE + 1)[:size]
    noise = pink / pink.std() + tune / tune.std()
    level = samples[samples != 0].std() / 10 ** (decibels / 20)
    return Recording(samples + noise * level / noise.std(), recording.words)


def save(path: Path, samples: NDArray[Any]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
