"""A caption file as the words of a recording."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from phraselight.documents.captions.cue import Cue, Word, known
from phraselight.documents.conversion import Conversion
from phraselight.documents.formats.whisper import placed_in
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS, format_named
from phraselight.errors import UsageError


def transcript_file(path: Path, options: Options) -> Conversion:
    name = ENDINGS.get(path.suffix.lower())
    if name is None or not hasattr(format_named(name), "cues"):
        raise UsageError(
            f"{path} is not a caption file with times. Give --transcript an SRT, VTT, ASS or JSON "
            "file, or leave it out to have the recording listened to."
        )
    return Conversion(path, None, name, "ass", options)


def cues_of(transcript: Conversion) -> list[Cue]:
    found: list[Cue] = format_named(transcript.format).cues(transcript)  # type: ignore[attr-defined]
    return found


def with_word_times(cues: Sequence[Cue], heard: Sequence[Word]) -> Iterator[Cue]:
    """Subtitles have no word times. Their words get those of the same words, as they were heard."""
    heard = sorted(heard, key=_middle)
    for cue in cues:
        low, high = (bisect_left(heard, time, key=_middle) for time in (cue.start, cue.end))
        text = cue.passage.text
        spoken = tuple(placed_in(text, heard[low:high]))
        # A translation shares only a name or a number with what was said.
        is_same = 3 * sum(word.high - word.low for word in spoken) >= sum(map(str.isalnum, text))
        yield replace(cue, spoken=spoken) if is_same and not cue.spoken else cue


def _middle(word: Word) -> float:
    return (known(word.start) + known(word.end)) / 2
