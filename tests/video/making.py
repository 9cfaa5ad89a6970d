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


def music(seconds, rate):
    """A tune with vibrato over a drum, for which Whisper by itself makes up words."""
    rng, time = np.random.default_rng(0), np.arange(rate // 4) / rate
    notes = []
    for beat in range(int(4 * seconds)):
        pitch = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9, 12]) / 12)
        phase = 2 * np.pi * pitch * time + 0.8 * np.sin(2 * np.pi * 6 * time)
        note = sum(np.sin(k * phase) / k for k in range(1, 9)) * np.exp(-3 * time)
        notes.append(0.1 * note + beat % 2 * 0.2 * rng.normal(size=len(time)) * np.exp(-40 * time))
    return np.concatenate(notes)


def talk(path):
    """A video of `SAID`, between music and silence."""
    from phraselight.research.benchmarks.speech import RATE, save, speak

    samples = np.concatenate([music(SILENCE, RATE), speak([SAID]), np.zeros(3 * RATE)])
    save(path.with_suffix(".wav"), samples)
    return film(path, seconds=len(samples) / RATE, sound=path.with_suffix(".wav"))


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
