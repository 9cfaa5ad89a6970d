"""Recordings for tests, and what ffmpeg finds in them."""

import subprocess
from pathlib import Path

import numpy as np

from phraselight.runtime.ffmpeg import find

GROUND = (40, 60, 120)
SILENCE = 2.0
"""The seconds of music before the speech of `talk`."""
SAID = "Stop buying expensive machines. The best one is called Kaffeva, and it never broke."


def ffmpeg(*arguments):
    """The standard output of an ffmpeg that knows today's options."""
    command = [find("libx264", any_colors=True), "-v", "error", "-y", *map(str, arguments)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def film(path, *options, size="180x320", seconds=2, rate=10, sound="sine=440:r=48000"):
    """A plain picture and a tone. `options` are the output's."""
    picture = f"color=0x{bytes(GROUND).hex()}:s={size}:r={rate},format=rgb24"
    inputs = ["-f", "lavfi", "-i", picture]
    if sound:
        inputs += ["-i", sound] if isinstance(sound, Path) else ["-f", "lavfi", "-i", sound]
    ffmpeg(*inputs, "-t", seconds, "-pix_fmt", "yuv420p", *options, f"file:{path}")
    return Path(path)


def spoken(path):
    """Save `SAID` between music and silence, and return each word with its start."""
    from phraselight.research.benchmarks import speech

    sentences = speech.speak(SAID.replace(". ", ".\n").splitlines())
    samples, words = speech.joined(sentences, (SILENCE, 1))
    tune = speech.music(SILENCE - 0.25)
    samples[: len(tune)] += tune
    speech.save(path, np.pad(samples, (0, 12 * speech.RATE - len(samples))))
    return words


def talk(path):
    """A video of `SAID`."""
    spoken(path.with_suffix(".wav"))
    return film(path, seconds=12, sound=path.with_suffix(".wav"))


def packets(path, kind="audio", track=0):
    """The time and the bytes of each packet of a stream."""
    import av

    with av.open(f"file:{path}") as file:
        found = file.demux(getattr(file.streams, kind)[track])
        return [(round(float(p.pts * p.time_base), 3), bytes(p)) for p in found if p.size]


def frames(path):
    """Each decoded frame, as PyAV has it."""
    import av

    with av.open(f"file:{path}") as file:
        return list(file.decode(video=0))


def pixels(path, at):
    """The picture as a player shows it at a time."""
    import io

    from PIL import Image

    options = ("-frames:v", 1, "-pix_fmt", "rgb24", "-c:v", "png", "-f", "image2pipe", "-")
    return np.array(Image.open(io.BytesIO(ffmpeg("-ss", at, "-i", f"file:{path}", *options))))


def near(picture, color, within=30):
    return np.abs(picture.astype(int) - color).max(axis=-1) <= within
