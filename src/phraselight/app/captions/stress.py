"""Which words of a transcript the model and the user's rules stress."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from phraselight.documents.draft import Corrections, Draft
from phraselight.documents.options import Options
from phraselight.documents.transcript import as_document, chosen_ids, ids_by_offset
from phraselight.emphasis.selection import Scored
from phraselight.progress import Task
from phraselight.transcripts.rope import Rope
from phraselight.transcripts.transcript import Transcript


class Scores:
    """A transcript's draft, which answers in the ids of words."""

    def __init__(self, transcript: Transcript, options: Options, known: Sequence[Scored]) -> None:
        self.transcript, document = transcript, as_document(transcript)
        task = Task("Choosing words", len(document.passages))
        self.draft = Draft(document, options, known, task=task)
        self._ids_by_offset = ids_by_offset(transcript)
        self._chosen: tuple[Corrections, frozenset[int]] | None = None

    @cached_property
    def texts(self) -> dict[int, str]:
        return {word.id: word.text for word in self.transcript.words}

    def chosen(self, corrections: Corrections) -> frozenset[int]:
        if not self._chosen or self._chosen[0] != corrections:
            self._chosen = corrections, self._ids(corrections)
        return self._chosen[1]

    def named(self, phrases: Sequence[str]) -> frozenset[int]:
        return self._ids(Corrections(0, tuple(phrases))) if phrases else frozenset()

    def _ids(self, corrections: Corrections) -> frozenset[int]:
        choices = self.draft.with_corrections(corrections).choices()
        return frozenset(chosen_ids(self._ids_by_offset, choices))


class Stress:
    """The choice of words in `scored`. The rules also reach words that were typed since."""

    def __init__(self, scored: Transcript, options: Options, known: Sequence[Scored] = ()) -> None:
        self.scores, self._options = Scores(scored, options, known), options
        self._typed: tuple[Transcript, Scores] | None = None

    def ids(self, worded: Transcript, corrections: Corrections) -> frozenset[int]:
        chosen = self.scores.chosen(corrections)
        if worded is self.scores.transcript or not (corrections.always or corrections.never):
            return chosen
        typed = self._typed_in(worded)
        return (chosen | typed.named(corrections.always)) - typed.named(corrections.never)

    def matches(self, worded: Transcript, phrase: str) -> frozenset[int] | None:
        """The ids of the words that a rule would stress, or None if the text lacks the phrase."""
        both = self.scores, self._typed_in(worded)
        if not any(scores.draft.matches(phrase) for scores in both):
            return None
        return both[0].named([phrase]) | both[1].named([phrase])

    def _typed_in(self, worded: Transcript) -> Scores:
        if not self._typed or self._typed[0] is not worded:
            texts = self.scores.texts
            cues = (c for c in worded.cues if any(texts.get(w.id) != w.text for w in c.words))
            known = self._typed[1].draft.scored if self._typed else ()
            options = replace(self._options, language=self._options.language or worded.language)
            self._typed = worded, Scores(replace(worded, cues=Rope(cues)), options, known)
        return self._typed[1]
