"""What marking a film's captions costs, beside scoring their text alone."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

from phraselight.documents.file import emphasize_file
from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.transcripts.formats.srt import parse
from phraselight.transcripts.sentences import sentences

_WHO = ("We", "Nobody", "The captain", "Your sister", "That old engineer", "Half of the village")
_DID = ("never trusted", "finally opened", "almost sold", "kept watching", "can't repair", "hid")
_WHAT = ("the lighthouse", "my only map", "a broken radio", "those 40 letters", "the last boat")
_WHEN = ("before the storm", "for a very good reason", "while you were asleep", "all winter long")
_SECONDS_A_CUE = 3.6


def measure(*, cues: int = 2000, repeats: int = 3) -> dict[str, float]:
    """The best of `repeats` times for each, in seconds, and their ratio.

    The file is read, parsed, scored, marked and written. The text alone is its sentences, handed
    to the same loaded model as strings.
    """
    model = Emphasizer()
    source = film(cues)
    texts = [passage.text for passage in sentences(parse(source, "film"))]
    with TemporaryDirectory() as folder:
        plain, marked = Path(folder, "film.srt"), Path(folder, "marked.srt")
        plain.write_text(source, encoding="utf-8")
        # By turns, so that a busy moment does not fall on one side only.
        rounds = [
            (
                timeit(lambda: list(model.emphasize_many(texts)), "gc.enable()", number=1),
                timeit(lambda: emphasize_file(plain, marked, model=model), "gc.enable()", number=1),
            )
            for _ in range(repeats)
        ]
    alone, whole = map(min, zip(*rounds, strict=True))
    return {"cues": cues, "text_seconds": alone, "file_seconds": whole, "ratio": whole / alone}


def film(cues: int) -> str:
    """An SRT file with a film's mix of whole and split sentences, dialogue, tags and sounds."""
    pick = random.Random(0).choice
    texts: list[str] = []
    while len(texts) < cues:
        who, did, what, when = map(pick, (_WHO, _DID, _WHAT, _WHEN))
        shapes = [
            [f"{who} {did} {what}."],
            [f"{who} {did}\n{what} {when}."],
            [f"{who} {did} {what}", f"{when}."],
            [f"<i>{who} {did} {what}\n{when}.</i>"],
            [f"- {who} {did} {what}?\n- Yes, {when}."],
            [f"[door closes]\nPILOT: {who} {did} {what}!"],
        ]
        texts += shapes[pick(range(len(shapes)))]
    return "".join(
        f"{index + 1}\n{_clock(index)} --> {_clock(index + 0.9)}\n{text}\n\n"
        for index, text in enumerate(texts[:cues])
    )


def _clock(cue: float) -> str:
    minutes, milliseconds = divmod(round(cue * _SECONDS_A_CUE * 1000), 60_000)
    return (
        f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds // 1000:02},{milliseconds % 1000:03}"
    )
