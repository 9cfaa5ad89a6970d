"""The options of `caption`, for Python and the command line alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Annotated

from phraselight.documents.options import LookOptions, ModelName, Options
from phraselight.errors import UsageError
from phraselight.options import Force, Option
from phraselight.themes.frames import FRAMES

if TYPE_CHECKING:
    from phraselight.emphasis.emphasizer import Emphasizer
    from phraselight.transcripts.transcript import Transcript

_TIME = re.compile(r"(?:\d{1,4}:){0,2}\d{1,6}(?:\.\d+)?")


@dataclass(frozen=True, kw_only=True)
class CaptionOptions(LookOptions):
    transcript: Annotated[
        "Transcript | str | PathLike[str] | None",
        Option("Take the words from this SRT, VTT, ASS or JSON file, and do not listen.", kind=str),
    ] = None
    speech_model: Annotated[
        ModelName | None,
        Option(
            "tiny, base, small (the default), medium, large, turbo, a hub id or a folder.", kind=str
        ),
    ] = None
    hint: Annotated[Iterable[str], Option("A name or a term that is said.", repeats=True)] = ()
    language: Annotated[
        str | None, Option("The language spoken, such as de or pt-BR. By default it is detected.")
    ] = None
    track: Annotated[
        int | None, Option("The sound track to hear, from 1. By default the first with speech.")
    ] = None
    preview: Annotated[bool, Option("Draw only five seconds, or one frame if -o is a .png.")] = (
        False
    )
    at: Annotated[
        float | str | None,
        Option("The preview's time, such as 75 or 1:15. By default a stressed word's.", kind=str),
    ] = None
    density: Annotated[
        float | None, Option("Stress this share of all the words. The default is 0.1.")
    ] = None
    top: Annotated[int | None, Option("Stress this many words of each sentence.")] = None
    share: Annotated[float | None, Option("Stress this share of each sentence's words.")] = None
    always: Annotated[Iterable[str], Option("A word or phrase to stress.", repeats=True)] = ()
    never: Annotated[Iterable[str], Option("A word or phrase not to stress.", repeats=True)] = ()
    model: Annotated[
        "Emphasizer | ModelName | Sequence[ModelName] | None",
        Option("The folder of a trained emphasis model.", repeats=True),
    ] = None
    encoding: Annotated[str | None, Option("The transcript's encoding, such as cp1252.")] = None
    frame: Annotated[
        str | None, Option(f"For an .ass file: {', '.join(FRAMES)}, or a size such as 1280x720.")
    ] = None
    force: Force = False

    def __post_init__(self) -> None:
        hints = (self.hint,) if isinstance(self.hint, str) else self.hint or ()
        spelt = (" ".join(str(hint).encode(errors="replace").decode().split()) for hint in hints)
        object.__setattr__(self, "hint", tuple(filter(None, spelt)))
        # A wrong call is reported before any file or model is opened.
        _ = self.marking, self.moment

    @cached_property
    def marking(self) -> Options:
        """Those that the pipeline of documents takes."""
        shared = {field.name for field in fields(self)} & {field.name for field in fields(Options)}
        return Options(**{name: getattr(self, name) for name in shared})

    @cached_property
    def moment(self) -> float | None:
        """`at`, in seconds."""
        if self.at is None:
            return None
        if not _TIME.fullmatch(spelt := str(self.at).strip()):
            raise UsageError(f"at must be a time such as 75 or 1:15, not {self.at!r}.")
        return sum(float(part) * 60.0**n for n, part in enumerate(reversed(spelt.split(":"))))
