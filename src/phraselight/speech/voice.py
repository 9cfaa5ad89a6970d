"""Where in a recording somebody speaks, by the Silero voice detector."""

import logging
from contextlib import closing

from phraselight.errors import spell
from phraselight.files.media import Media, Track
from phraselight.speech.sound import Samples, stretches

log = logging.getLogger(__name__)


def speech_spans(samples: Samples) -> list[tuple[int, int]]:
    import phraselight.runtime.sessions  # noqa: F401 (turns the detector's telemetry off)

    # isort: split
    from faster_whisper.vad import get_speech_timestamps

    return [(span["start"], span["end"]) for span in get_speech_timestamps(samples)]


def speech_track(media: Media, number: int | None) -> Track:
    """The sound track with that number, or else the first that has speech."""
    choices = media.sound_choices(number)
    if len(choices) == 1:
        return choices[0]
    track = next((track for track in choices if _has_speech(media, track)), choices[0])
    log.info(
        "%s has %d sound tracks, and track %d is heard. Choose another with %s.",
        *(media.path, len(choices), media.sounds.index(track) + 1, spell("track")),
    )
    return track


def _has_speech(media: Media, track: Track) -> bool:
    with closing(stretches(media, track, 30)) as each:
        return any(speech_spans(stretch.samples) for stretch in each)
