"""The models of one run. Each is loaded when it is first needed, as cached results need none."""

from functools import cached_property
from pathlib import Path

from phraselight.errors import PhraselightError, UsageError, spell
from phraselight.runtime.revision import revision
from phraselight.speech.models.aligner import Aligner
from phraselight.speech.models.whisper import Whisper
from phraselight.speech.options import SpeechOptions


class Models:
    def __init__(self, options: SpeechOptions) -> None:
        self.options = options
        self.unavailable: PhraselightError | None = None
        """Why the default aligner could not be loaded, once that has been tried."""
        self._aligners: dict[str, Aligner | None] = {}

    @cached_property
    def whisper(self) -> Whisper:
        options = self.options
        whisper = Whisper(options.whisper_name, options.device, options.hints)
        if options.whisper_language not in (None, *whisper.languages):
            raise UsageError(
                f"the speech model {options.whisper_name} does not know the language "
                f'"{options.language}". Name another with {spell("speech_model")}, or give the '
                f"words with {spell('transcript')}.",
                option="language",
            )
        return whisper

    def aligner(self, language: str) -> Aligner | None:
        """The language's aligner, if it has one. Only the default one may be `unavailable`."""
        if not (name := self.options.aligner_name(language)):
            return None
        if name not in self._aligners:
            try:
                self._aligners[name] = Aligner.load(name)
            except PhraselightError as error:
                if name in self.options.aligners.values():
                    raise
                self._aligners[name], self.unavailable = None, error
        return self._aligners[name]

    @property
    def aligner_versions(self) -> dict[str, str]:
        """For a cache key. A hub id stands for itself, so that the key is the same offline."""
        return {
            language: revision(name) if Path(name).is_dir() else name
            for language, name in self.options.aligners.items()
        }
