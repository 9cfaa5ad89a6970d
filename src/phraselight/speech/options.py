"""The options of listening, for `transcribe`, `caption` and the command line alike."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from phraselight.errors import UsageError, spell, whole_number
from phraselight.options import Option, PathName
from phraselight.text.language import language_code

DEFAULT_SIZE = "small"
DEFAULT_ALIGNERS = {"en": "facebook/wav2vec2-base-960h"}

_WITH_ENGLISH_ONLY = ("tiny", "base", "small", "medium")
_SIZES = {
    **{size + end: size + end for size in _WITH_ENGLISH_ONLY for end in ("", ".en")},
    **{size: size for size in ("large-v2", "large-v3", "large-v3-turbo")},
    "large": "large-v3",
    "turbo": "large-v3-turbo",
}
"""Each is the end of a hub id of OpenAI's."""
_WHISPER_CODES = {"nb": "no", "jv": "jw"}


@dataclass(frozen=True, kw_only=True)
class SpeechOptions:
    script: Annotated[
        PathName | None,
        Option("A plain text file: show its words, at the times they are said.", kind=Path),
    ] = None
    speech_model: Annotated[
        PathName | None,
        Option(
            "tiny, base, small (the default), medium, large, turbo, a hub id or a folder.", kind=str
        ),
    ] = None
    aligner: Annotated[
        PathName | Iterable[str],
        Option(
            "The wav2vec2 model that times words: a hub id, a folder or none. de=MODEL is for "
            "one language. English has one by default.",
            repeats=True,
        ),
    ] = ()
    hint: Annotated[Iterable[str], Option("A name or a term that is said.", repeats=True)] = ()
    language: Annotated[
        str | None, Option("The language spoken, such as de or pt-BR. By default it is detected.")
    ] = None
    track: Annotated[
        int | None, Option("The sound track to hear, from 1. By default the first with speech.")
    ] = None
    device: Annotated[
        str | None,
        Option("Where Whisper runs: cpu, cuda or cuda:N. By default a GPU if one works."),
    ] = None
    encoding: Annotated[
        str | None, Option("The encoding of the script or the transcript, such as cp1252.")
    ] = None

    def __post_init__(self) -> None:
        if self.track is not None:
            whole_number("track", self.track, least=1)
        if self.device and not re.fullmatch(r"(?i)auto|cpu|cuda(:\d{1,3})?", self.device):
            raise UsageError(
                f'the speech model has no device "{self.device}". '
                f"Give {spell('device')} cpu, cuda or cuda:N.",
                option="device",
            )
        _ = self.whisper_name, self.whisper_language, self.aligners, self.hints

    @cached_property
    def whisper_name(self) -> str:
        """The speech model's hub id or folder."""
        given = self.speech_model or os.environ.get("PHRASELIGHT_SPEECH_MODEL")
        name = os.fspath(given or DEFAULT_SIZE)
        # A folder of the user's may well be called "small", and hold no model.
        if name in _SIZES and not Path(name, "config.json").is_file():
            return f"openai/whisper-{_SIZES[name]}"
        if "/" not in name and not Path(name).is_dir():
            raise UsageError(
                f'there is no speech model "{name}". Give a size (tiny, base, small, medium, '
                "large or turbo), a hub id or a folder.",
                option="speech_model",
            )
        return name

    @cached_property
    def whisper_language(self) -> str | None:
        return _whisper_code(self.language) if self.language else None

    @cached_property
    def hints(self) -> str:
        hints = (self.hint,) if isinstance(self.hint, str) else self.hint or ()
        spelt = (" ".join(str(hint).encode(errors="replace").decode().split()) for hint in hints)
        return ", ".join(filter(None, spelt))

    @cached_property
    def aligners(self) -> dict[str, str]:
        """The user's own choices, by language. The key "" stands for every language."""
        given = self.aligner or os.environ.get("PHRASELIGHT_ALIGNER") or ()
        found = {}
        for entry in map(str, [given] if isinstance(given, str | os.PathLike) else given):
            pair = re.fullmatch(r"([A-Za-z]{2})=(.+)", entry)
            found[_whisper_code(pair[1]) if pair else ""] = pair[2] if pair else entry
        return found

    def aligner_name(self, language: str) -> str | None:
        """The hub id or folder of the aligner for a language, if it has one."""
        language = _WHISPER_CODES.get(language, language)
        name = (
            self.aligners.get(language) or self.aligners.get("") or DEFAULT_ALIGNERS.get(language)
        )
        return None if name == "none" else name


def _whisper_code(language: str) -> str:
    code = language_code(language)
    return _WHISPER_CODES.get(code, code)
