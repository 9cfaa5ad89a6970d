"""A Whisper model by size, hub id or folder, made ready for faster-whisper."""

import logging
import os
from functools import cached_property
from pathlib import Path
from typing import Any

from phraselight.errors import ModelError, OutputError, UsageError
from phraselight.files.atomic import writing_folder
from phraselight.runtime import hub
from phraselight.runtime.cache import cache_folder
from phraselight.runtime.revision import revision
from phraselight.speech.settings import threads

log = logging.getLogger(__name__)

DEFAULT = "small"
_ENGLISH_TOO = ("tiny", "base", "small", "medium")
SIZES = {
    **{size: size for size in _ENGLISH_TOO},
    **{f"{size}.en": f"{size}.en" for size in _ENGLISH_TOO},
    **{size: size for size in ("large-v2", "large-v3", "large-v3-turbo")},
    "large": "large-v3",
    "turbo": "large-v3-turbo",
}
"""Each is the end of a hub id of OpenAI's."""

CONVERTED = "speech-models-1"
"""The cache's folder for converted models. The number is that of their format."""
_WEIGHTS = "model.bin"


class SpeechModel:
    """Nothing is fetched or loaded until it is needed, as a cached transcript needs neither."""

    def __init__(self, name: str | os.PathLike[str] | None) -> None:
        name = os.fspath(name or os.environ.get("PHRASELIGHT_SPEECH_MODEL") or DEFAULT)
        # A folder of the user's may well be called "small", and hold no model.
        if name in SIZES and not Path(name, "config.json").is_file():
            name = f"openai/whisper-{SIZES[name]}"
        elif "/" not in name and not Path(name).is_dir():
            raise UsageError(
                f'there is no speech model "{name}". Give a size (tiny, base, small, medium, '
                "large or turbo), a hub id or a folder."
            )
        self.name = name

    @property
    def revision(self) -> str:
        """Empty while the model is not on this machine."""
        return revision(self.name)

    @cached_property
    def loaded(self) -> Any:
        import phraselight.runtime.sessions  # noqa: F401 (the voice detector's runtime, made quiet)

        folder = self.folder()
        from faster_whisper import WhisperModel

        try:
            return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads())
        except Exception as error:  # The libraries raise many unrelated types.
            raise ModelError(
                f"the speech model in {folder} is damaged, cut short or of another kind "
                f"({error}). Delete it and get it again, or name another with --speech-model."
            ) from error

    def folder(self) -> Path:
        """The model in CTranslate2's format, downloaded and converted if need be."""
        if (known := self.revision) and (self._kept(known) / _WEIGHTS).is_file():
            return self._kept(known)
        source = hub.model_folder(self.name)
        is_whisper = (hub.settings(self.name, "config.json") or {}).get("model_type") == "whisper"
        is_converted = (source / _WEIGHTS).is_file()
        if not is_converted and not (is_whisper and any(source.glob("model*.safetensors"))):
            raise ModelError(
                f"{self.name} is not a Whisper model in CTranslate2's format or in safetensors. "
                "Give --speech-model a size, such as small."
            )
        if not (source / "tokenizer.json").is_file():
            raise ModelError(
                f"the speech model {self.name} has no tokenizer.json. Copy that file into its "
                "folder from the Whisper model that it was made from."
            )
        if is_converted:
            return source
        target = self._kept(self.revision)
        try:
            with writing_folder(target) as draft:
                self._convert(source, draft)
        except OutputError as error:
            # Another run may have got there first.
            if not (target / _WEIGHTS).is_file():
                raise OutputError(
                    f"cannot keep the converted speech model in {target.parent}. Set "
                    "PHRASELIGHT_CACHE to a folder that can be written, and has room."
                ) from error
        return target

    def _convert(self, source: Path, target: Path) -> None:
        from safetensors import SafetensorError

        from phraselight.speech.converting import convert

        log.info("Converting %s for this machine. This is done once.", self.name)
        try:
            convert(source, target)
        except (FileNotFoundError, KeyError, SafetensorError, TypeError, ValueError) as error:
            raise ModelError(
                f"the speech model {self.name} is incomplete or damaged ({error}). Get it again, "
                "or convert it with ct2-transformers-converter and give that folder."
            ) from error

    @staticmethod
    def _kept(revision: str) -> Path:
        return cache_folder() / CONVERTED / revision
