"""A recording in, and a `Transcript` out."""

from math import inf
from pathlib import Path
from typing import Any

from phraselight.errors import InputError, require_extra, spell
from phraselight.files.media import Media, clock, probe
from phraselight.options import PathName, with_keywords
from phraselight.speech.listening import listen
from phraselight.speech.models.loading import Models
from phraselight.speech.options import SpeechOptions
from phraselight.speech.script import Script
from phraselight.transcripts.transcript import Transcript


@with_keywords(SpeechOptions)
def transcribe(media: PathName, **options: Any) -> Transcript:
    """The words of a video or a sound file, each at the time that it is said.

    With `script`, a text file or the text itself, the words and their spelling are the script's.
    No word is stressed yet: `caption` does that. What is heard is cached.
    """
    chosen = SpeechOptions(**options)
    require_extra("video", "Transcribing a recording")
    return transcript_of(Models(chosen), probe(Path(media)), chosen.script)


def transcript_of(
    models: Models,
    media: Media,
    script_source: PathName | None,
    span: tuple[float, float] = (0, inf),
) -> Transcript:
    """Listen to the recording around `span`. A script is compared with all of it."""
    options = models.options
    script = None if script_source is None else Script(script_source, options.encoding)
    segments = listen(models, media, (0, inf) if script else span)
    languages = {segment.language for segment in segments}
    # Whisper has codes of its own for a few languages, and those are left to be told from the text.
    only = languages.pop() if len(languages) == 1 and not languages & {"haw", "jw", "yue"} else None
    language = options.language or only
    heard = Transcript.from_words((segment.words for segment in segments), language=language)
    if not any(cue.spoken for cue in heard.cues):
        where = f" after {clock(span[0])}" * bool(span[0])
        raise InputError(
            f"no speech was heard in {media.path}{where}. If there is some, or it is sung, give "
            f"its words with {spell('transcript')}."
        )
    if script is None:
        return heard
    return Transcript.from_words(script.timed(heard, media.path), language=language)
