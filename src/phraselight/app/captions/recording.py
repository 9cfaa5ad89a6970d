"""A recording that is listened to, and played on the page."""

import base64
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import phraselight
from phraselight.app.captions.steps import CaptionSetup
from phraselight.app.jobs import Reply
from phraselight.errors import InputError, PhraselightError, require_extra
from phraselight.files import atomic
from phraselight.files.media import Media, probe
from phraselight.speech.options import SpeechOptions
from phraselight.transcripts.transcript import Transcript
from phraselight.video.picture import Picture, picture_of

_PEAKS_A_SECOND = 50
_PLAYED_SOUND = ("aac", "mp3", "opus", "vorbis", "flac", "pcm_s16le")
"""A browser reports a picture that it cannot decode, but plays any other sound as silence."""


class Recording:
    """Without the video extra, only the browser can look into it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._copying = threading.Lock()

    def probe(self) -> Media:
        require_extra("video", "Listening to a recording")
        return probe(self.path)

    @cached_property
    def media(self) -> Media | None:
        with suppress(PhraselightError):
            return self.probe()
        return None

    @cached_property
    def picture(self) -> Picture | None:
        return picture_of(self.media) if self.media else None

    def transcribed(self, setup: CaptionSetup) -> Transcript:
        with atomic.scratch_folder() as folder:
            # As a file, so that a script of one line is never taken for a path.
            (script := folder / "your script").write_text(setup.script or "", "utf-8")
            options = _speech_options(setup) | {"script": script if setup.script else None}
            return phraselight.transcribe(self.path, **options)

    def with_word_times(self, transcript: Transcript, setup: CaptionSetup) -> Transcript:
        if not (self.media and self.media.sounds):
            return transcript
        from phraselight.speech.cues import with_word_times
        from phraselight.speech.models.loading import Models

        models = Models(SpeechOptions(**_speech_options(setup)))
        return with_word_times(models, self.media, transcript)

    def forget(self) -> None:
        """Erase what was heard in it from the cache."""
        if self.media:
            from phraselight.speech.listening import forget

            # What cannot be decoded was not heard either.
            with suppress(InputError):
                forget(self.path)

    def facts(self, track: int | None) -> Reply:
        sounds = self.media.sound_choices(track)[:1] if self.media else []
        return {
            "file": self.path.name,
            "track": track,
            "duration": self.media and self.media.duration,
            "hasPicture": bool(self.picture),
            "needsCopy": any(s.codec not in _PLAYED_SOUND or (track or 1) > 1 for s in sounds),
        }

    def playable_copy(self, track: int | None) -> Reply:
        from phraselight.video.playback import playable_copy

        require_extra("video", "making a copy that it can play")
        copy = self.path.with_name(f"preview-{track or 0}.webm")
        with self._copying:
            if not copy.exists():
                playable_copy(self.path, copy, track=track)
        return {"file": copy.name}

    def waveform(self, track: int | None) -> Reply:
        """A byte for each peak, scaled so that quiet speech still shows."""
        from phraselight.speech.sound import peaks

        file = self.path.with_name(f"waveform-{track or 0}")
        if not file.exists():
            self.probe()
            levels = peaks(self.path, _PEAKS_A_SECOND, track=track)
            scaled = 255 * (levels / levels.max(initial=0.05)) ** 0.7
            atomic.write_bytes(file, scaled.astype("uint8").tobytes())
        return {"peaks": base64.b64encode(file.read_bytes()).decode(), "perSecond": _PEAKS_A_SECOND}


def _speech_options(setup: CaptionSetup) -> dict[str, Any]:
    return {name: getattr(setup, name) for name in ("language", "hint", "track", "speech_model")}
