"""The options of `caption`, for Python and the command line alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from phraselight.documents.options import LookOptions, Options, WordOptions
from phraselight.errors import UsageError, spell
from phraselight.options import Force, Option, PathName
from phraselight.speech.options import SpeechOptions
from phraselight.themes.frames import FRAMES

if TYPE_CHECKING:
    from phraselight.transcripts.transcript import Transcript

_TIME = re.compile(r"(?:\d{1,4}:){0,2}\d{1,6}(?:\.\d+)?")


@dataclass(frozen=True, kw_only=True)
class CaptionOptions(LookOptions, SpeechOptions, WordOptions):
    transcript: Annotated[
        "Transcript | PathName | None",
        Option("Take the words and cues from this SRT, VTT, SBV, ASS or JSON file.", kind=str),
    ] = None
    replace: Annotated[
        Mapping[str, str] | Iterable[str],
        Option("Fix a word or a phrase everywhere.", repeats=True, metavar="OLD=NEW"),
    ] = ()
    punctuation: Annotated[bool, Option("Whether commas and full stops are shown.")] = True
    to: Annotated[
        str | None, Option("For a folder: the ending of every result, such as mp4 or srt.")
    ] = None
    preview: Annotated[bool, Option("Draw only five seconds, or one frame if -o is a .png.")] = (
        False
    )
    at: Annotated[
        float | str | None,
        Option("The preview's time, such as 75 or 1:15. By default a stressed word's.", kind=str),
    ] = None
    frame: Annotated[
        str | None, Option(f"For an .ass file: {', '.join(FRAMES)}, or a size such as 1280x720.")
    ] = None
    density: Annotated[
        float | None, Option("Stress this share of all the words. The default is 0.1.")
    ] = None
    share: Annotated[float | None, Option("Stress this share of each sentence's words.")] = None
    force: Force = False

    def __post_init__(self) -> None:
        # A wrong call is reported before any file or model is opened.
        SpeechOptions.__post_init__(self)
        _ = self.marking, self.moment, self.replacements
        if self.script is not None and self.transcript is not None:
            raise UsageError(
                f"{spell('script')} and {spell('transcript')} both give the words. Choose one.",
                option="script",
            )

    @cached_property
    def marking(self) -> Options:
        """Those that choose the stressed words and the look."""
        shared = {field.name for field in fields(self)} & {field.name for field in fields(Options)}
        return Options(**{name: getattr(self, name) for name in shared - {"to"}})

    @cached_property
    def moment(self) -> float | None:
        """`at`, in seconds."""
        if self.at is None:
            return None
        if not _TIME.fullmatch(spelt := str(self.at).strip()):
            problem = f"{spell('at')} must be a time such as 75 or 1:15, not {self.at!r}."
            raise UsageError(problem, option="at")
        return sum(float(part) * 60.0**n for n, part in enumerate(reversed(spelt.split(":"))))

    @cached_property
    def replacements(self) -> list[tuple[str, str]]:
        if isinstance(self.replace, Mapping):
            return list(self.replace.items())
        pairs = []
        for entry in [self.replace] if isinstance(self.replace, str) else self.replace or ():
            old, sign, new = str(entry).partition("=")
            if not sign or not old.strip():
                problem = (
                    f'{spell("replace")} takes OLD=NEW, such as "cafeva=Kaffeva", not "{entry}".'
                )
                raise UsageError(problem, option="replace")
            pairs.append((old, new))
        return pairs
