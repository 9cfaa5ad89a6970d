"""The draft of a recording's captions, as the app's page still asks for it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from phraselight.documents.old_draft import Corrections, Draft, DraftWord
from phraselight.documents.options import Options
from phraselight.documents.transcript import _turns, as_document
from phraselight.emphasis.selection import Scored
from phraselight.transcripts.cue import TimedWord, text_of
from phraselight.transcripts.rope import Rope
from phraselight.transcripts.transcript import Transcript


class Retyping(NamedTuple):
    """The words that are said from `start` to `end`, in seconds, are now `text`."""

    start: float
    end: float
    text: str


class TranscriptDraft(Draft):
    def __init__(self, source: Transcript, options: Options, known: Sequence[Scored] = ()) -> None:
        self._placed = [(run.start, word) for turn in _turns(source) for word, _, run in turn]
        super().__init__(as_document(source), options, known)

    @classmethod
    def read(cls, source: Path, options: Options) -> "TranscriptDraft":
        found = Transcript.load(source, encoding=options.encoding, language=options.language)
        return cls(found, options)

    def can_change(self, word: DraftWord) -> bool:
        return not word.locked

    def said(self, passage: int, number: int) -> TimedWord:
        word = self.scored[passage].words[number]
        run = self.document.passages[passage].cut(word.start, word.end)[0]
        return self._placed[bisect_right(self._placed, run.start, key=lambda p: p[0]) - 1][1]

    def start_of(self, word: DraftWord) -> float:
        return self.said(word.passage, word.number).start

    def transcript(self, corrections: Corrections) -> Transcript:
        pairs = zip(self.words, self.stressed(corrections), strict=True)
        on = {self.said(word.passage, word.number).id for word, is_on in pairs if is_on}
        cues = (
            replace(cue, words=tuple(replace(w, pin=w.id in on or bool(w.pin)) for w in cue.words))
            for cue in self.document.body.cues
        )
        return replace(self.document.body, cues=Rope(cues))  # type: ignore[no-any-return]

    def retyping(self, passage: int, text: str) -> Retyping:
        return Retyping(self.said(passage, 0).start, self.said(passage, -1).end, text)

    def retyped(self, changes: Iterable[Retyping], known: Sequence[Scored]) -> "TranscriptDraft":
        found: Transcript = self.document.body
        for start, end, text in changes:
            cues = found.between(start + 0.001, end)
            for _ in cues[1:]:
                found = found.join(cues[0])
            words = found.cues[cues[0]].words
            before = text_of(w for w in words if w.start + w.end < 2 * start)
            after = text_of(w for w in words if w.start + w.end > 2 * end)
            text = f"{before} {text} {after}"
            found = found.retype(cues[0], text) if text.strip() else found.delete(cues[0])
        return TranscriptDraft(found, self.options, [*self.scored, *known])

    def _name(self, passage: int, number: int) -> str:
        return f"{super()._name(passage, number)}@{self.said(passage, number).start:.2f}"
