"""How well screens and subtitles read, and what an edit of a long transcript costs."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, cycle, takewhile
from pathlib import Path
from statistics import median
from timeit import timeit

from phraselight.documents.options import Options
from phraselight.documents.transcript import emphasize_transcript, lay_out
from phraselight.errors import InputError
from phraselight.research.benchmarks.emphasis_lines import find_lines
from phraselight.research.benchmarks.timing import Workspace, rounded
from phraselight.research.results import Cell, ResultTable
from phraselight.text.lexicon import function_words
from phraselight.text.sentences import ends_sentence
from phraselight.training.marked import read_lines
from phraselight.training.reading import tables_in
from phraselight.transcripts.transcript import Transcript

Segment = list[tuple[str, float, float]]
Edit = Callable[[Transcript, int], Transcript]

_SPOKEN = ("talk", "podcast", "tutorial")
_PACES = (140, 170, 200)
"""Words a minute, pauses included: a lecture, a conversation and a quick short video."""
_SYLLABLE = re.compile(r"[aiouy]+|e(?!s?\b)[aeiou]*|\d", re.IGNORECASE)
_EDITS: dict[str, Edit] = {
    "retype": lambda transcript, i: transcript.retype(i, f"So, {transcript.cues[i].text}"),
    "retime": lambda transcript, i: transcript.retime(i, end=transcript.cues[i].end + 0.1),
    "split": lambda transcript, i: transcript.split(i, 1),
    "join": lambda transcript, i: transcript.join(i),
    "delete": lambda transcript, i: transcript.delete(i),
    "stress": lambda transcript, i: transcript.stress(i, 0),
}


def screens(workspace: Workspace) -> ResultTable:
    lines = _lines("held-out")
    rows = [[pace, *figures(talk(lines[: workspace.size(len(lines))], pace))] for pace in _PACES]
    columns = ["Words a minute", "Screens", "% under 0.5 s", "% ending on a function word"]
    columns += ["% over 3 words", "Cues", "Too brief", "Bad gaps", "Too fast"]
    notes = ["The spoken lines of the held-out topics, with simulated word times, in `pop`."]
    return ResultTable("Screens and subtitles", columns, rows, notes)


def figures(segments: Iterable[Segment]) -> list[Cell]:
    """A function word counts only with no punctuation after it: "Do it." ends well."""
    transcript = emphasize_transcript(Transcript.from_words(segments, language="en"), Options())
    found = lay_out(transcript, Options()).screens
    counts = (
        sum(screen.end - screen.start < 0.5 for screen in found),
        sum(screen.lines[-1][-1].text.lower() in function_words("en") for screen in found),
        sum(sum(map(len, screen.lines)) > 3 for screen in found),
    )
    problems = [name for i in range(len(transcript.cues)) for name in transcript.problems(i)]
    shares = [rounded(100 * each / len(found)) for each in counts]
    breaches = [problems.count(name) for name in ("brief", "gap", "fast")]
    return [len(found), *shares, len(transcript.cues), *breaches]


def edits(workspace: Workspace) -> ResultTable:
    segments = talk(_lines("held-out"), _PACES[1])
    short, long = (
        Transcript.from_words(_repeated(segments, hours * 3600 * workspace.scale), language="en")
        for hours in (1, 10)
    )
    rows, tries = list[list[Cell]](), workspace.size(100)
    for name, edit in _EDITS.items():
        # By turns, so that a busy moment does not fall on one side only.
        rounds = [[_edit_seconds(each, edit, tries) for each in (short, long)] for _ in range(5)]
        one, ten = map(min, zip(*rounds, strict=True))
        rows.append([name, rounded(1e6 * one, 0), rounded(1e6 * ten, 0), rounded(ten / one, 2)])
    columns = ("Edit", "Microseconds in 1 hour", "In 10 hours", "Ratio")
    notes = [f"The median of {tries} cues, each edited and then read. The best of five rounds."]
    return ResultTable("An edit of a transcript", columns, rows, notes)


def talk(lines: list[str], pace: int) -> list[Segment]:
    """Lines as if spoken: a word's time follows its syllables, with pauses and hesitations."""
    draw, clock, segments = random.Random(0), 0.0, []
    for line in lines:
        segment = []
        for word in line.split():
            syllables = max(1, len(_SYLLABLE.findall(word)))
            seconds = (0.05 + 0.11 * syllables + 0.012 * len(word)) * draw.lognormvariate(0, 0.25)
            segment.append((f" {word}", clock, clock + seconds))
            pauses = not word[-1].isalnum() or draw.random() < 0.04
            clock += seconds + pauses * draw.expovariate(1 / 0.2)
        segments.append(segment)
        clock += draw.expovariate(1 / 0.35)
    scale = 60 * sum(map(len, segments)) / pace / clock
    return [[(text, a * scale, b * scale) for text, a, b in segment] for segment in segments]


def _lines(split: str) -> list[str]:
    """Spoken lines that are whole sentences, with punctuation as Whisper gives it."""
    if not (folder := find_lines(None)):
        raise InputError(
            "this benchmark needs the project's data/emphasis. Run it from the source."
        )
    paths = tables_in(Path(folder, split))
    texts = (line.text for path in paths for kind, line in read_lines(path) if kind in _SPOKEN)
    return [text for text in texts if ends_sentence(text)]


def _repeated(segments: list[Segment], seconds: float) -> Iterator[Segment]:
    length = segments[-1][-1][2] + 1
    shifts = (length * (number // len(segments)) for number in count())
    moved = (
        [(text, start + shift, end + shift) for text, start, end in segment]
        for segment, shift in zip(cycle(segments), shifts, strict=False)
    )
    yield from takewhile(lambda segment: segment[0][1] < seconds, moved)


def _edit_seconds(transcript: Transcript, edit: Edit, tries: int) -> float:
    def edit_and_read(i: int) -> str:
        return edit(transcript, i).cues[i].text

    places = random.Random(0).choices(range(len(transcript.cues) - 1), k=tries)
    wanted = (i for i in places if len(transcript.cues[i].words) > 1)
    return median(timeit(partial(edit_and_read, i), number=1) for i in wanted)
