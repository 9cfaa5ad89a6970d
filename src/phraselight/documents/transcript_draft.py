"""The draft of a recording's captions, whose words can also be retyped."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import regex

from phraselight.documents.captions.cue import Cue, Word, cue_of
from phraselight.documents.captions.times import shares
from phraselight.documents.captions.transcript import TimedWord, Transcript, spelt, to_lay_out
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Document
from phraselight.documents.old_draft import Corrections, Draft, DraftWord
from phraselight.documents.options import Options
from phraselight.documents.routes import format_named, format_of
from phraselight.emphasis.selection import Scored
from phraselight.errors import InputError
from phraselight.text.scripts import UNSPACED

_TOKEN = regex.compile(rf"(\s*)((?=[{UNSPACED}])\X|[^\s{UNSPACED}]+)")


class Retyping(NamedTuple):
    """The words that are said from `start` to `end`, in seconds, are now `text`."""

    start: float
    end: float
    text: str


class TranscriptDraft(Draft):
    def __init__(
        self, document: Document[Transcript], options: Options, known: Sequence[Scored] = ()
    ) -> None:
        self._said = document.body.words
        self._lows = [word.low for word in self._said]
        super().__init__(document, options, known)

    @classmethod
    def read(cls, source: Path, options: Options) -> "TranscriptDraft":
        """From any file of captions."""
        name = format_of(source, options)
        if not (cues := getattr(format_named(name), "cues", None)):
            raise InputError(
                f"{source} holds no captions. Give SRT, WebVTT, ASS or Whisper's JSON."
            )
        found = cues(Conversion(source, None, name, "ass", options))
        return cls(to_lay_out(_trimmed(found), str(source)), options)

    def can_change(self, word: DraftWord) -> bool:
        """Captions are written anew, so an author's mark can go too."""
        return not word.locked

    def said(self, passage: int, number: int) -> int:
        """Which of the transcript's words a passage's word is, or is a part of."""
        word = self.scored[passage].words[number]
        run = self.document.passages[passage].cut(word.start, word.end)[0]
        return max(0, bisect_right(self._lows, run.start) - 1)

    def start_of(self, word: DraftWord) -> float:
        return self._said[self.said(word.passage, word.number)].start

    def transcript(self, corrections: Corrections) -> Transcript:
        """The words, with a star on each that is stressed and on no other."""
        return Transcript(self._starred(self.stressed(corrections)))

    def retyping(self, passage: int, text: str) -> Retyping:
        runs = [run for run in self.document.passages[passage].runs if run.start >= 0]
        words = [w for w in self._said if w.high > runs[0].start and w.low < runs[-1].end]
        return Retyping(words[0].start, words[-1].end, text)

    def retyped(self, changes: Iterable[Retyping], known: Sequence[Scored]) -> "TranscriptDraft":
        """Words that stay keep their times, and so their keys."""
        words = self._starred([word.authored for word in self.words])
        for start, end, text in changes:
            middles = [(word.start + word.end) / 2 for word in words]
            low, high = bisect_right(middles, start), bisect_right(middles, end)
            words[low:high] = _retyped(words[low:high], text)
        cues = [
            cue_of((Word(spelt(word), word.start, word.end) for word in cue), speaker)
            for (_, speaker), cue in groupby(words, key=lambda word: (word.cue, word.speaker))
        ]
        document = to_lay_out(_trimmed(cues))
        if not any(word.timed for word in words):
            guessed = [replace(word, timed=False) for word in document.body.words]
            document = replace(document, body=Transcript(guessed))
        return TranscriptDraft(document, self.options, [*self.scored, *known])

    def _starred(self, flags: Sequence[bool]) -> list[TimedWord]:
        starred = set[int]()
        for word in (word for word, is_on in zip(self.words, flags, strict=True) if is_on):
            unit = self.scored[word.passage].words[word.number]
            last = self.document.passages[word.passage].cut(unit.start, unit.end)[-1]
            # "30 %" is one word to stress, and two to show.
            stop = bisect_right(self._lows, last.end - 1)
            starred.update(range(self.said(word.passage, word.number), stop))
        return [
            word if word.starred == (index in starred) else replace(word, starred=not word.starred)
            for index, word in enumerate(self._said)
        ]

    def _name(self, passage: int, number: int) -> str:
        return (
            f"{super()._name(passage, number)}@{self._said[self.said(passage, number)].start:.2f}"
        )


def _trimmed(cues: Iterable[Cue]) -> list[Cue]:
    """Without the space that may open a cue, a passage that is not retyped keeps its scores."""
    return [cue.without([], int(cue.passage.text.startswith(" "))) for cue in cues]


def _retyped(words: Sequence[TimedWord], text: str) -> list[TimedWord]:
    """New words take the time of those that they replace, or else a part of a neighbour's."""
    old = [part for word in words for part in _spread([word], _tokens(word.text, word.space))]
    new = _tokens(text, not words or words[0].space)
    matcher = SequenceMatcher(None, [word.text for word in old], [t for t, _ in new], False)
    result: list[TimedWord] = []
    waiting: list[tuple[str, bool]] = []
    for change, low, high, first, stop in matcher.get_opcodes() if old else ():
        typed = new[first:stop]
        if change == "equal":
            kept = [
                replace(w, space=space) for w, (_, space) in zip(old[low:high], typed, strict=True)
            ]
            result += [*_spread(kept[:1], [*waiting, typed[0]]), *kept[1:]] if waiting else kept
        elif change == "replace":
            result += _spread([replace(word, starred=False) for word in old[low:high]], typed)
        elif change == "insert" and result:
            last = result.pop()
            result += _spread([last], [(last.text, last.space), *typed])
        waiting = typed if change == "insert" and not result else []
    return result


def _tokens(text: str, space: bool) -> list[tuple[str, bool]]:
    """Each word, or each letter of a script without spaces, and whether a space goes before it."""
    return [(token, bool(gap)) for gap, token in _TOKEN.findall(" " * space + text.strip())]


def _spread(words: Sequence[TimedWord], tokens: Sequence[tuple[str, bool]]) -> list[TimedWord]:
    times = list(shares(words[0].start, words[-1].end, [text for text, _ in tokens]))
    if len(tokens) == len(words):
        times = [(word.start, word.end) for word in words]
    first = words[0]
    return [
        replace(
            first,
            text=text,
            space=space,
            start=start,
            end=end,
            starred=first.starred and text in first.text,
        )
        for (text, space), (start, end) in zip(tokens, times, strict=True)
    ]
