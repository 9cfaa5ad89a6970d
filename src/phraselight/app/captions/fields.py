"""The fields of the form of options and of the Look panel."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache, partial
from typing import get_args

from phraselight.app.captions.recording import Recording
from phraselight.app.captions.steps import CaptionSetup, Look, SpeechModel
from phraselight.app.editor import Source
from phraselight.app.forms import AUTOMATIC, Field, Form, field, named
from phraselight.app.jobs import Reply
from phraselight.app.setup import text_fields
from phraselight.errors import PhraselightError, UsageError
from phraselight.themes.caption_look import POSITIONS
from phraselight.themes.fonts import font_book
from phraselight.themes.frames import FRAMES, Frame
from phraselight.themes.presets import PRESETS
from phraselight.video.options import CaptionOptions

_field = partial(field, CaptionOptions)
_COLORS = {
    "text_color": "Text",
    "color": "Stressed words",
    "spoken_color": "Spoken word",
    "outline_color": "Outline or box",
}


def form(source: Source, recording: Recording | None, setup: CaptionSetup) -> Form:
    if recording is None:
        return Form(text_fields(source, CaptionOptions), "Read the captions")
    try:
        tracks, problem = len(recording.probe().sounds), ""
    except PhraselightError as error:
        tracks, problem = 0, "" if setup.transcript else str(error)
    own = _field("transcript", label="Your captions", type="file", rereads=True)
    if setup.transcript:
        fields = [own, *text_fields(source, CaptionOptions)]
        align = Field("align", "Time each word by listening", "check", default=True)
        fields += [align] * bool(tracks)
    else:
        script = "Optional. Paste it, and the captions have its words, at the times they are said."
        models = [AUTOMATIC, *_titled(get_args(SpeechModel))]
        fields = [
            _field("language"),
            _field("hint", label="Names and jargon"),
            _field("speech_model", choices=models),
            _field("script", type="lines", help=script),
            own,
        ]
    if tracks > 1:
        numbers = [(number, str(number)) for number in range(1, tracks + 1)]
        fields.append(_field("track", label="Sound track", choices=[AUTOMATIC, *numbers]))
    return Form(
        fields,
        "Use my captions" if setup.transcript else "Listen",
        question="Where do the words come from?",
        about="Phraselight can listen to the recording, or use captions that you have.",
        problem=problem,
    )


@cache
def look_fields(has_frame: bool) -> list[Field]:
    """`has_frame` is whether the size of the picture is known."""
    fonts = [(None, "The preset’s"), *named(font_book(()).families())]
    return [
        _field("preset", choices=_titled(PRESETS)),
        *[_field("frame", choices=_titled(FRAMES))] * (not has_frame),
        _field("font", choices=fonts),
        _field("font_size", label="Size", limits=(24, 200)),
        _field("words", label="Words on a screen", limits=(1, 16)),
        *(_field(name, label=label, type="color") for name, label in _COLORS.items()),
        _field("position", choices=[(None, "Auto"), *_titled(POSITIONS)]),
        _field("capitals"),
        _field("punctuation"),
    ]


def look_options(look: Look, language: str | None) -> CaptionOptions:
    """Only what the panel offers: another option, or another font, could name a file."""
    offered = {each.name: dict(each.choices) for each in look_fields(False)}
    for name, value in look.items():
        if name not in offered or (name == "font" and value not in offered[name]):
            raise UsageError(f"the look has no {name} {value!r}. Reload the page.")
    return CaptionOptions(**look, language=language)  # type: ignore[arg-type]


def in_force(options: CaptionOptions, frame: Frame) -> Reply:
    """What each field of the look comes to, with the preset's values for those not chosen."""
    preset = asdict(options.caption_look(frame))
    return {name: preset[name] for name in (*_COLORS, "words", "capitals")} | {
        "preset": preset["name"],
        "font_size": preset["font_size"] / frame.unit,
        "frame": frame.shape,
        "punctuation": options.punctuation,
    }


def _titled(names: Iterable[str]) -> list[tuple[object, str]]:
    return [(name, name.capitalize()) for name in names]
