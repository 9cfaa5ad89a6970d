"""What the Words half makes of a draft: files, cards, and the captions of its player."""

import json
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import phraselight
from phraselight.app import actions
from phraselight.app.corrections import State
from phraselight.app.editor import Offer, Source, at, offered, unknown
from phraselight.app.jobs import Reply
from phraselight.app.results import Result
from phraselight.cards.sizes import SIZES
from phraselight.documents.captions.transcript import Transcript
from phraselight.documents.captions.writing import write_captions
from phraselight.documents.old_draft import Draft, FileDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.documents.transcript_draft import TranscriptDraft
from phraselight.errors import UsageError
from phraselight.files.media import MEDIA_ENDINGS, SOUND_ENDINGS
from phraselight.themes.frames import Frame, frame_named
from phraselight.themes.theme import THEMES

_BEFORE, _AFTER = 10, 30
"""The seconds of captions that the player is sent, around its own time."""

_VIDEO = Offer("video", "mp4", "Video", "With the captions drawn in")
_CAPTIONS = (
    Offer("captions", "srt", "Subtitles", "With the stressed words in bold"),
    Offer("captions", "vtt", "Subtitles for the web", "With the stressed words in bold"),
    Offer("captions", "ass", "Styled captions", "This look, for a video editor"),
    Offer("captions", "json", "Transcript", "Words, times and stars, for “phraselight caption”"),
)
_EXPORTS = (
    Offer("file", "ssml", "Speech", "For a text-to-speech voice"),
    Offer("file", "jsonl", "Data", "Every word with its score"),
)
_LINES = (Offer("corrected", "md", "", ""), Offer("every", "md", "", ""))


def offers(source: Source, draft: Draft) -> list[Offer]:
    ending = source.path.suffix
    if isinstance(draft, TranscriptDraft):
        return [_VIDEO, *_CAPTIONS] if ending in MEDIA_ENDINGS - SOUND_ENDINGS else [*_CAPTIONS]
    format = ENDINGS.get(ending, "text")
    own = {".xls": "xlsx", ".xlsb": "xlsx", ".ods": "xlsx"}.get(ending, ending[1:] or "txt")
    if format == "table":
        return [Offer("file", own, "Your table", "With a column of marked texts"), _EXPORTS[0]]
    found = [Offer("file", own, "Your file", "As it was, with these marks")]
    if format in ("text", "markdown"):
        found.append(Offer("copy", own, "Copy", "The marked text, to the clipboard"))
    if format == "text":
        found.append(Offer("file", "html", "Web page", "A paragraph for each line"))
    return found + [offer for offer in _EXPORTS if offer.format != own]


def styled(draft: Draft, state: State) -> Options:
    """The draft's options, with the look that the user chose."""
    look = state.look
    if isinstance(draft, TranscriptDraft):
        return replace(draft.options, preset=look.preset, position=look.position, color=look.color)
    return replace(draft.options, style=look.style, color=look.color)


def export(source: Source, draft: Draft, state: State, wanted: actions.Export) -> Result:
    offer, corrections = offered([*offers(source, draft), *_LINES], wanted), state.corrections
    options, name = styled(draft, state), source.named(f"-marked.{offer.format}")
    if offer in _LINES:
        if not (lines := draft.training_lines(corrections, every=offer.what == "every")):
            raise UsageError(
                "no line has a correction and a stressed word yet. Correct some first."
            )
        content = "".join(f"{line}\n" for line in lines).encode(errors="replace")
        return Result(source.named("-training.md"), lambda path: path.write_bytes(content))
    if isinstance(draft, FileDraft):
        return Result(name, lambda path: draft.write(corrections, path, options))
    assert isinstance(draft, TranscriptDraft)
    transcript = draft.transcript(corrections)
    if offer == _VIDEO:
        return Result(source.named("-captioned.mp4"), partial(_draw, source, transcript, options))
    make = partial(write_captions, transcript, [], offer.format, options, wanted.frame)
    return Result(name, lambda path: path.write_bytes(make()))


def _draw(source: Source, transcript: Transcript, options: Options, path: Path) -> None:
    starred = path.with_suffix(".json")
    content = json.loads(write_captions(transcript, [], "json", options))
    if not any(word.timed for word in transcript.words):
        # Written out, times that are only guesses would be taken as known.
        for segment in content["segments"]:
            del segment["words"]
    starred.write_text(json.dumps(content))
    look = {name: getattr(options, name) for name in ("preset", "position", "color", "language")}
    phraselight.caption(source.path, path, transcript=starred, density=0, **look)


def card(source: Source, draft: Draft, state: State, wanted: actions.Card) -> Result:
    # Any other theme would be read as the name of a file.
    if wanted.theme not in THEMES or wanted.size not in SIZES:
        raise unknown(wanted)
    text = draft.excerpt(state.corrections, *(at(draft.words, index) for index in wanted.words))
    photo = source.beside(wanted.photo) if wanted.photo else None

    def write(path: Path) -> None:
        theme, size, by, subline = wanted.theme, wanted.size, wanted.by, wanted.subline
        made = phraselight.card(
            text, theme=theme, size=size, by=by, subline=subline, background=photo
        )
        made.save(path)

    return Result(source.named(f"-card.{wanted.format}"), write)


def screens(draft: TranscriptDraft, state: State, wanted: actions.Screens) -> Reply:
    from phraselight.documents.captions.short_video import lay_out

    low, high = wanted.time - _BEFORE, wanted.time + _AFTER
    # From the start of a sentence, so that the screens break where the video's will.
    starts = [passage.start or 0.0 for passage in draft.document.passages]
    first = max((start for start in starts if start <= low), default=0.0)
    stop = min((start for start in starts if start > high), default=float("inf"))
    words = [w for w in draft.transcript(state.corrections).words if first <= w.start < stop]
    frame = Frame(*wanted.frame) if wanted.frame else frame_named(None)
    script = lay_out(Transcript(words), [], styled(draft, state), frame)
    return {
        "from": low,
        "to": high,
        "frame": frame,
        "look": asdict(replace(script.preset, font_paths=())),
        "isTimed": all(word.timed for word in words),
        "screens": [
            vars(screen) | {"lines": [[w._asdict() for w in line] for line in screen.lines]}
            for screen in script.screens
        ],
    }
