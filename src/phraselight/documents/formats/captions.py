"""Caption files: marked in place where their format allows it, or else written anew."""

from typing import Any

from phraselight.documents import transcript
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.formats import ass, srt
from phraselight.transcripts.formats import FORMATS
from phraselight.transcripts.formats.ass import is_finished
from phraselight.transcripts.transcript import Transcript

TARGETS = (*FORMATS, "transcript")
OPTIONS = ()

_IN_PLACE = {"srt": srt, "vtt": srt, "ass": ass}


def read(conversion: Conversion) -> Document[Any]:
    format, options, text = conversion.format, conversion.options, conversion.text
    is_laid_out_anew = options.lays_out and not is_finished(text)
    if format in _IN_PLACE and conversion.target == format and not is_laid_out_anew:
        return _IN_PLACE[format].read(conversion)  # type: ignore[no-any-return]
    format = "json" if format == "whisper" else format
    found = Transcript.parse(text, format, conversion.name, options.language)
    # An export has only the draft to go by, and that knows nothing of a transcript's pins.
    if conversion.is_export and any(word.pin is not None for word in found.words):
        return transcript.as_document(transcript.emphasize_transcript(found, options), settled=True)
    return transcript.as_document(found)


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    if not isinstance(document.body, Transcript):
        return bytes(_IN_PLACE[conversion.format].write(document, choices, conversion))
    target = "json" if conversion.target == "transcript" else conversion.target
    stressed = transcript.with_choices(document.body, choices)
    return transcript.write_captions(stressed, target, conversion.options)
