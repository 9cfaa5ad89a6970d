"""The editor of captions."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

import phraselight
from phraselight.app.captions.old_words import outputs, steps as words
from phraselight.app.captions.old_words.editor import WordsEditor, content_of
from phraselight.app.editor import Answer, Download, Source, at
from phraselight.app.forms import Field, Form, field
from phraselight.app.jobs import Reply
from phraselight.app.record import FileName, Index, Setup, Tagged
from phraselight.app.results import Result
from phraselight.app.store import new_name
from phraselight.documents.options import Options
from phraselight.documents.transcript import lay_out, write_captions
from phraselight.documents.transcript_draft import Retyping, TranscriptDraft
from phraselight.files.media import MEDIA_ENDINGS, SOUND_ENDINGS
from phraselight.themes.frames import Frame, frame_named
from phraselight.themes.presets import PRESETS
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.transcript import Transcript
from phraselight.video.options import CaptionOptions

_BEFORE, _AFTER = 10, 30
"""The seconds of captions that the player is sent, around its own time."""
_CAPTIONS = (
    ("srt", "Subtitles", "With the stressed words in bold"),
    ("vtt", "Subtitles for the web", "With the stressed words in bold"),
    ("ass", "Styled captions", "This look, for a video editor"),
    ("json", "Transcript", "Words, times and stars, for “phraselight caption”"),
)
Side = Annotated[int, Meta(ge=16, le=16_384)]


class CaptionSetup(Setup, frozen=True):
    hint: tuple[str, ...] = ()
    transcript: FileName | None = None


class Read(words.Read, frozen=True):
    setup: CaptionSetup
    transcript: FileName | None = None


class Retyped(Tagged, frozen=True):
    start: float
    end: float
    text: str


class Retype(Tagged, frozen=True):
    passage: Index
    text: Annotated[str, Meta(max_length=10_000)]


class Screens(Tagged, frozen=True):
    """The captions around a time."""

    time: float
    frame: tuple[Side, Side] | None = None


class CaptionsEditor(WordsEditor):
    ENDINGS = frozenset({*MEDIA_ENDINGS, ".json"})
    OPTIONS = CaptionOptions
    SETUP = CaptionSetup
    STEP = Read | Retyped | words.Pin | words.Setting
    EDIT = WordsEditor.EDIT | Retype
    QUERY = words.Card | Screens

    draft: TranscriptDraft

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._first: tuple[object, TranscriptDraft] | None = None
        self._latest: tuple[object, TranscriptDraft, Reply] | None = None
        self._frame: tuple[int, int] | None = None

    @property
    def asks_first(self) -> bool:
        return self.source.path.suffix in MEDIA_ENDINGS

    def form(self, setup: Any) -> Form:
        if not self.asks_first:
            return super().form(setup)
        fields = [
            field(CaptionOptions, "language"),
            field(CaptionOptions, "hint", label="Names and jargon"),
            Field("transcript", "Your captions", "file", rereads=True),
        ]
        return Form(
            fields,
            "Use my captions" if setup.transcript else "Listen",
            question="Where do the words come from?",
            about="Phraselight can listen to the recording, or use captions that you have.",
        )

    def configure(self, setup: CaptionSetup) -> Read:
        if setup.transcript or not self.asks_first:
            return Read(setup, setup.transcript)
        heard = self.source.beside(new_name("heard.json"))
        phraselight.caption(self.source.path, heard, language=setup.language, hint=setup.hint)
        return Read(setup, heard.name)

    def step(self, edit: Any) -> object:
        if isinstance(edit, Retype):
            at(self.draft.scored, edit.passage)
            return Retyped(*self.draft.retyping(edit.passage, edit.text))
        return super().step(edit)

    def answer(self, query: Any) -> Answer:
        if not isinstance(query, Screens):
            return super().answer(query)
        self._frame = query.frame
        return partial(_screens, self.draft, self.state, self.styled(), query)

    def downloads(self) -> list[Download]:
        source, draft, state, options = self.source, self.draft, self.state, self.styled()

        def write(path: Path) -> None:
            transcript = draft.transcript(state.corrections)
            if path.suffix == ".mp4":
                _draw(source, transcript, options, path)
            else:
                format = path.suffix[1:]
                path.write_bytes(write_captions(transcript, format, options, self._frame))

        found = [
            Download("captions", *offer, Result(source.named(f"-marked.{offer[0]}"), write))
            for offer in _CAPTIONS
        ]
        if source.path.suffix in MEDIA_ENDINGS - SOUND_ENDINGS:
            video = Result(source.named("-captioned.mp4"), write)
            found.insert(0, Download("video", "mp4", "Video", "With the captions drawn in", video))
        return [*found, *outputs.training_lines(source, draft, state)]

    def styled(self) -> Options:
        look = self.state.look
        return replace(
            self.draft.options, preset=look.preset, position=look.position, color=look.color
        )

    def drafted(self, steps: Sequence[object], state: words.State) -> tuple[TranscriptDraft, Reply]:
        retyped: list[Retyping] = []
        transcript = None
        for step in steps:
            if isinstance(step, Read) and step.transcript != transcript:
                retyped, transcript = [], step.transcript
            elif isinstance(step, Retyped):
                retyped.append(Retyping(step.start, step.end, step.text))
        made_from = state.read, state.model
        if not self._first or self._first[0] != made_from:
            path = self.source.beside(transcript) if transcript else self.source.path
            self._first = made_from, TranscriptDraft.read(path, self.options(state))
            self._latest = None
        if not self._latest or self._latest[0] != retyped:
            draft = self._first[1]
            if retyped:
                draft = draft.retyped(retyped, self.draft.scored if self._latest else ())
            content = content_of(draft) | {
                "recording": self.asks_first,
                "starts": list(map(draft.start_of, draft.words)),
                "presets": list(PRESETS),
            }
            self._latest = retyped, draft, content
        return self._latest[1:]


def _draw(source: Source, transcript: Transcript, options: Options, path: Path) -> None:
    look = {name: getattr(options, name) for name in ("preset", "position", "color", "language")}
    phraselight.caption(source.path, path, transcript=transcript, density=0, **look)


def _shown(word: TimedWord) -> Reply:
    times = {"start": word.start, "end": word.end}
    return {"text": word.text, "stressed": word.emphasized, "space": bool(word.space), **times}


def _screens(
    draft: TranscriptDraft, state: words.State, options: Options, wanted: Screens
) -> Reply:
    low, high = wanted.time - _BEFORE, wanted.time + _AFTER
    transcript = draft.transcript(state.corrections)
    frame = Frame(*wanted.frame) if wanted.frame else frame_named(None)
    script = lay_out(transcript, options, frame, start=low, end=high)
    return {
        "from": low,
        "to": high,
        "frame": frame,
        "look": asdict(replace(script.preset, font_paths=())),
        "isTimed": all(cue.timed for cue in transcript.cues),
        "screens": [
            vars(screen) | {"lines": [[_shown(w) for w in line] for line in screen.lines]}
            for screen in script.screens
        ],
    }
