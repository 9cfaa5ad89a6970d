"""The cues of a JSON transcript, as Whisper and the tools built on it write one."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from phraselight.documents.captions.cue import Cue, Spoken
from phraselight.documents.captions.short_video import lay_out, to_lay_out
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.passage import Passage
from phraselight.errors import InputError
from phraselight.text.scripts import UNSPACED_LETTER

TARGETS = ("ass",)
OPTIONS = ()

_SEGMENTS = ("segments", "transcription", "chunks")
_LATEST = 3_600_000
_SEARCHED = 60
"""How far past one word, in characters, the next is looked for in its segment's text."""
_UNSPACED_WORD = 6
"""Where no spaces part words, segments with more letters than this on average are sentences."""
_WIDE_PUNCTUATION = re.compile("[\u3000-\u303f\u30fb\uff00-\uffef]")


class _Entry(NamedTuple):
    """A segment or a word."""

    text: str
    start: float | None
    end: float | None
    fields: dict[str, Any]


def read(conversion: Conversion) -> Document[list[Cue]]:
    return to_lay_out(read_cues(conversion.text, conversion.name))


def write(document: Document[list[Cue]], choices: list[Choice], conversion: Conversion) -> bytes:
    return lay_out(document.body, choices, conversion.options)


def read_cues(source: str, name: str) -> list[Cue]:
    try:
        transcript = json.loads(source, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Export it again. "
            "For JSON Lines, name a field with --column."
        ) from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be a transcript.") from error
    if isinstance(transcript, list):
        transcript = {"segments": transcript}
    if not isinstance(transcript, dict) or not transcript.keys() & {*_SEGMENTS, "words"}:
        raise InputError(f'{name} has no "segments" or "words". Give the JSON that Whisper wrote.')
    listed = next((transcript[key] for key in _SEGMENTS if transcript.get(key)), None)
    segments = _entries(listed, f"{name}, segment")
    loose = _entries(transcript.get("words"), f"{name}, word")
    if not loose and _are_words(segments):
        segments, loose = [], segments
    if not segments and loose:
        text = transcript.get("text")
        segments = [_Entry(text if isinstance(text, str) else "", None, None, {})]
    cues = []
    for number, (segment, words) in enumerate(
        zip(segments, _share(loose, segments), strict=True), 1
    ):
        place = f"{name}, segment {number}"
        words = _entries(segment.fields.get("words"), f"{place}, word") or words
        cues.append(_cue(segment, words, place))
    return cues


def _are_words(segments: list[_Entry]) -> bool:
    """Some tools give word times as a segment for each word, and leave a few of those empty."""
    if any(len(segment.text.split()) > 1 or segment.fields.get("words") for segment in segments):
        return False
    texts = [segment.text for segment in segments if segment.text.strip()]
    letters = sum(len(UNSPACED_LETTER.findall(text)) for text in texts)
    return bool(texts) and letters <= _UNSPACED_WORD * len(texts)


def _entries(listed: object, place: str) -> list[_Entry]:
    if not isinstance(listed, list | None):
        raise InputError(f"{place}s should be a list. Give the JSON that Whisper wrote.")
    return [_entry(fields, f"{place} {number}") for number, fields in enumerate(listed or (), 1)]


def _entry(fields: object, place: str) -> _Entry:
    if not isinstance(fields, dict):
        raise InputError(f"{place}: not an object with a text and times. Export it again.")
    text = fields.get("word", fields.get("text")) or ""
    times, unit = [fields.get("start"), fields.get("end")], 1
    if isinstance(offsets := fields.get("offsets"), dict):
        times, unit = [offsets.get("from"), offsets.get("to")], 1000
    elif isinstance(pair := fields.get("timestamp"), list) and len(pair) == 2:
        times = pair
    if not isinstance(text, str):
        raise InputError(f"{place}: its text is not a string. Export it again.")
    start, end = (_time(time, unit, place) for time in times)
    return _Entry(text, start, end, fields)


def _time(value: Any, unit: int, place: str) -> float | None:
    if value is None:
        return None
    try:
        time = float(value) / unit
    except (TypeError, ValueError):
        time = float("inf")
    if abs(time) > _LATEST:
        raise InputError(f"{place}: {str(value)[:40]} is not a time. Give times in seconds.")
    # WhisperX writes NaN for a word that it could not place.
    return max(time, 0.0) if time == time else None


def _share(words: list[_Entry], segments: list[_Entry]) -> list[list[_Entry]]:
    """The words that are listed apart from the segments, given to their segments by time."""
    shares: list[list[_Entry]] = [[] for _ in segments]
    starts = [segment.start or 0.0 for segment in segments]
    index = 0
    for word in words:
        if word.start is not None:
            index = max(0, bisect_right(starts, (word.start + (word.end or word.start)) / 2) - 1)
        shares[index].append(word)
    return shares


def _cue(segment: _Entry, words: list[_Entry], place: str) -> Cue:
    spaced = any(word.text.startswith(" ") for word in words)
    text = segment.text.strip() or _join([word.text for word in words], spaced).strip()
    spoken = tuple(_align(text, words))
    known = [time for word in words for time in (word.start, word.end) if time is not None]
    start = min(known, default=None) if segment.start is None else segment.start
    if start is None:
        raise InputError(f"{place} has no start time. Export the transcript with timestamps.")
    # The last segment can be left open when the sound stops in mid-word.
    end = segment.end or max(known, default=start + len(text) / 15)
    speaker = str(segment.fields.get("speaker") or "")
    return Cue(start, end, Passage.of(text), speaker, spoken=spoken)


def _join(words: list[str], spaced: bool) -> str:
    """Chinese, Japanese and Thai words come without spaces, and stay so."""
    return "".join(
        word
        if spaced or UNSPACED_LETTER.match(word) or _WIDE_PUNCTUATION.match(word)
        else f" {word}"
        for word in words
    )


def _align(text: str, words: list[_Entry]) -> Iterator[Spoken]:
    done = 0
    for word in words:
        spelt = word.text.strip()
        low = text.find(spelt, done, done + len(spelt) + _SEARCHED)
        if not spelt or low < 0:
            continue
        done = low + len(spelt)
        if word.start is not None:
            yield Spoken(low, done, word.start, max(word.start, word.end or 0.0))
