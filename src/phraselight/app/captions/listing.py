"""The cues as the page takes them. static/captions/state.js describes the form."""

from itertools import pairwise
from typing import NamedTuple

from phraselight.app.jobs import Reply
from phraselight.transcripts.broadcast import problems
from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.transcript import Transcript


class _Row(NamedTuple):
    cue: Cue
    following: Cue | None
    drafted: frozenset[int]
    entry: Reply | int
    problems: str
    marks: str


class Listing:
    """After an edit it works out, and sends in full, only the cues that differ."""

    def __init__(self, original: Transcript) -> None:
        self._originals = {cue.id: _entry(cue) for cue in original.cues}
        self._rows: dict[int, _Row] = {}

    @property
    def originals(self) -> list[Reply]:
        return list(self._originals.values())

    def of(self, transcript: Transcript, drafted: frozenset[int]) -> Reply:
        pairs = pairwise([*transcript.cues, None])
        self._rows = {cue.id: self._row(cue, following, drafted) for cue, following in pairs if cue}
        rows = self._rows.values()
        return {
            "cues": [row.entry for row in rows],
            "marks": "".join(row.marks for row in rows),
            "problems": {row.cue.id: row.problems for row in rows if row.problems},
            "corrected": sum("+" in row.marks or "-" in row.marks for row in rows),
        }

    def _row(self, cue: Cue, following: Cue | None, drafted: frozenset[int]) -> _Row:
        old = self._rows.get(cue.id)
        if old and old.cue is cue and old.following is following:
            if old.drafted is drafted:
                return old
            entry, flags = old.entry, old.problems
        else:
            entry = cue.id if (shown := _entry(cue)) == self._originals.get(cue.id) else shown
            # A gap of the wrong size is nothing that a viewer notices.
            flags = " ".join(name for name in problems(cue, following) if name != "gap")
        marks = "".join(_mark(word, drafted) for word in cue.words)
        return _Row(cue, following, drafted, entry, flags, marks)


def _entry(cue: Cue) -> Reply:
    words = [
        [word.id, word.text, word.space if place else "\n" * bool(number), word.start]
        for number, line in enumerate(cue.lines)
        for place, word in enumerate(line)
    ]
    return {
        "id": cue.id,
        "start": cue.start,
        "end": cue.end,
        # A label in the text names the speaker already.
        "speaker": "" if cue.speaker in cue.text else cue.speaker,
        "words": words,
    }


def _mark(word: TimedWord, drafted: frozenset[int]) -> str:
    if word.aside:
        return "x"
    if word.pin is not None:
        return "+" if word.pin else "-"
    return "a" if word.authored else "s" if word.id in drafted else "."
