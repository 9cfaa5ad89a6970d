"""Speech from a Piper voice, for the benchmark and the tests of captioning."""

import wave
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import phraselight.runtime.sessions  # noqa: F401 (Piper's runtime, made quiet)

VOICES, VOICE = "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 22_050


def speak(texts: Iterable[str]) -> NDArray[Any]:
    """Samples from -1 to 1, with a breath after each sentence. They are the same every time."""
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(*(hf_hub_download(VOICES, VOICE + end) for end in ("", ".json")))
    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, volume=0.6)
    sentences = (part for text in texts for part in voice.synthesize(text, steady))
    return np.concatenate([np.pad(part.audio_float_array, (0, RATE // 3)) for part in sentences])


def save(path: Path, samples: NDArray[Any]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
