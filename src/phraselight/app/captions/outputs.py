"""What is made of the captions on the page: the player's screens, the files, and sentences."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from phraselight.app.captions.fields import look_options
from phraselight.app.captions.steps import Look, State, restyled
from phraselight.app.captions.stress import Scores
from phraselight.app.editor import Download, Source
from phraselight.app.jobs import Reply
from phraselight.app.results import Result
from phraselight.documents.draft import Draft
from phraselight.documents.transcript import as_document, lay_out, write_captions
from phraselight.emphasis.result import Emphasis
from phraselight.errors import UsageError
from phraselight.files.media import MEDIA_ENDINGS, SOUND_ENDINGS
from phraselight.text.passage import Passage
from phraselight.themes.frames import Frame
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.rope import Rope
from phraselight.transcripts.transcript import Transcript
from phraselight.video.options import CaptionOptions

_BEFORE, _AFTER = 10, 30
"""The seconds of captions that the player is sent, around its own time."""
_CAPTIONS = (
    ("srt", "Subtitles", "These cues, with the stressed words in bold"),
    ("vtt", "Subtitles for the web", "These cues, with the stressed words in bold"),
    ("sbv", "Subtitles for YouTube", "These cues, with no stress"),
    ("ass", "Styled captions", "This look, for a video editor"),
    ("json", "Transcript", "Everything, for “phraselight caption” and scripts"),
)


@dataclass(frozen=True)
class Shown:
    """The captions as the page shows them. The player and every download come from this."""

    state: State
    drafted: frozenset[int]
    frame: Frame
    scores: Scores

    @cached_property
    def transcript(self) -> Transcript:
        return self.state.transcript.with_draft(set(self.drafted))

    def screens(self, time: float, trial: Look) -> Reply:
        options = self._options(restyled(self.state.look, trial))
        span = {"start": max(0.0, time - _BEFORE), "end": time + _AFTER}
        script = lay_out(
            self.transcript, options.marking, self.frame, punctuation=options.punctuation, **span
        )
        return {
            "from": time - _BEFORE,
            "to": time + _AFTER,
            "frame": self.frame,
            "look": asdict(replace(script.preset, font_paths=())),
            "screens": [
                vars(screen) | {"lines": [list(map(_drawn, line)) for line in screen.lines]}
                for screen in script.screens
            ],
        }

    def downloads(self, source: Source) -> Iterator[Download]:
        if source.path.suffix in MEDIA_ENDINGS - SOUND_ENDINGS:
            video = Result(source.named("-captioned.mp4"), partial(self._render, source))
            yield Download("video", "mp4", "Video", "With the captions drawn in", video)
        for offer in _CAPTIONS:
            result = Result(source.named(f"-captions.{offer[0]}"), self._write)
            yield Download("captions", *offer, result)

    def sentence_with(self, word_id: int) -> Emphasis:
        for word in (word for word in self.transcript.words if word.id == word_id):
            near = self.transcript.between(word.start - _AFTER, word.end + _AFTER)
            for passage, text in self._sentences(near):
                if _is_in(passage, word):
                    return text
        raise UsageError("this word is not said, so it is in no sentence. Go to another.")

    def training_lines(self, *, every: bool = False) -> list[str]:
        """The sentences with a pin, or `every` one with a stress, as `phraselight train` reads."""
        pinned = [word for word in self.transcript.words if word.pin is not None]
        return [
            " ".join(text.to("markdown").split())
            for passage, text in self._sentences(range(len(self.transcript.cues)))
            if text.spans and (every or any(_is_in(passage, word) for word in pinned))
        ]

    def _sentences(self, cues: range) -> Iterator[tuple[Passage, Emphasis]]:
        part = replace(self.transcript, cues=Rope(self.transcript.cues[cues.start : cues.stop]))
        known = self.scores.draft
        draft = Draft(as_document(part, settled=True), known.options, known.scored)
        return zip(draft.document.passages, draft.texts(), strict=True)

    def _options(self, look: Look) -> CaptionOptions:
        return look_options(look, self.state.setup.language)

    def _write(self, path: Path) -> None:
        # The look is the picture's. Subtitles have the cues of the list, whatever it is.
        options = self._options(self.state.look if path.suffix == ".ass" else {})
        path.write_bytes(
            write_captions(
                self.transcript,
                path.suffix[1:],
                options.marking,
                self.frame,
                punctuation=options.punctuation,
            )
        )

    def _render(self, source: Source, path: Path) -> None:
        from phraselight.video.captioning import render

        look = {name: value for name, value in self.state.look.items() if name != "frame"}
        render(source.path, path, self.transcript, **look)


def _drawn(word: TimedWord) -> Reply:
    shown = {"text": word.text, "start": word.start, "timed": word.timed}
    return shown | {"space": bool(word.space), "stressed": word.emphasized}


def _is_in(passage: Passage, word: TimedWord) -> bool:
    return (passage.start or 0) <= (word.start + word.end) / 2 <= (passage.end or 0)
