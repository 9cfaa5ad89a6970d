"""Recordings and transcripts for the tests of captions, and the view that the server sends."""

import subprocess
from typing import NamedTuple

from phraselight import Transcript


class Word(NamedTuple):
    id: int
    text: str
    space: str
    start: float
    mark: str


class Cue(NamedTuple):
    id: int
    start: float
    end: float
    words: list[Word]

    @property
    def text(self):
        return "".join(word.space + word.text for word in self.words)

    @property
    def shape(self):
        return self.start, self.end, self.text


def cues_of(view):
    originals = {cue["id"]: cue for cue in view["content"]["cues"]}
    marks = iter(view["state"]["marks"])
    entries = (originals[cue] if isinstance(cue, int) else cue for cue in view["state"]["cues"])
    return [
        Cue(cue["id"], cue["start"], cue["end"], [Word(*w, next(marks)) for w in cue["words"]])
        for cue in entries
    ]


def stressed(view):
    return [word.text for cue in cues_of(view) for word in cue.words if word.mark in "s+a"]


def recording(path, *options, sound="sine=d=8"):
    """Eight seconds of an upright black picture."""
    inputs = ["-f", "lavfi", "-i", "color=black:s=180x320:d=8:r=5"]
    inputs += ["-f", "lavfi", "-i", sound] * bool(sound)
    subprocess.run(["ffmpeg", "-v", "error", *inputs, "-threads", "1", *options, path], check=True)
    return path


def heard(*sentences):
    """A transcript as a recogniser gives it, with a word every 0.3 s and a pause at each end."""
    segments, time = [], 0.2
    for sentence in sentences:
        words = sentence.split()
        times = [time + 0.3 * place for place in range(len(words) + 1)]
        segments.append(list(zip(words, times, times[1:], strict=False)))
        time = times[-1] + 0.7
    return Transcript.from_words(segments, language="en")
