"""JSON transcripts, from Whisper and the tools built on it, Podcasting 2.0 and YouTube."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf, isfinite, isnan, nan
from typing import Any, NamedTuple

import regex

from phraselight.documents.captions.cue import (
    CLOCK,
    Cue,
    Spoken,
    Word,
    known,
    seconds,
    spaced,
)
from phraselight.documents.captions.transcript import Transcript, to_lay_out
from phraselight.documents.captions.writing import write_captions
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.errors import InputError
from phraselight.text.passage import STARRED, Passage, TextRun
from phraselight.text.scripts import UNSPACED

TARGETS = ("ass", "srt", "vtt")
OPTIONS = ()

_SEGMENTS = ("segments", "transcription", "chunks", "events")
_WORDS = ("words", "word_segments")
_TEXTS = ("word", "text", "body", "utf8")
_SEARCHED = 60
"""How far past one word, in characters, the next is looked for in its segment's text."""
_CLOCK = re.compile(CLOCK)
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_INSIDE_A_WORD = regex.compile(rf"(?<=[\w--[{UNSPACED}]])[\w--[{UNSPACED}]]", regex.V1)
_SPECIAL = re.compile(r"\[_[A-Z]+_\d*\]|\x1b\[[\d;]*m")
"""whisper.cpp's tokens that are not text, and the colours that it prints."""
_REST_OF_A_CHARACTER = re.compile("[\udc80-\udcbf]{1,3}")


class _Entry(NamedTuple):
    """A segment or a word. A time that is not given is NaN."""

    text: str
    start: float
    end: float
    fields: dict[str, Any]


def cues(conversion: Conversion) -> list[Cue]:
    return read_cues(conversion.text, conversion.name)


def read(conversion: Conversion) -> Document[Transcript]:
    return to_lay_out(cues(conversion), conversion.name)


def write(document: Document[Transcript], choices: list[Choice], conversion: Conversion) -> bytes:
    return write_captions(document.body, choices, conversion.target, conversion.options)


def read_cues(source: str, name: str) -> list[Cue]:
    transcript = _parse(source, name)
    segments = _entries(_first(transcript, _SEGMENTS), f"{name}, segment")
    loose = _entries(_first(transcript, _WORDS), f"{name}, word")
    if not segments and loose:
        text = transcript.get("text")
        segments = [_Entry(text if isinstance(text, str) else "", nan, nan, {})]
    found = []
    for number, (segment, words) in enumerate(
        zip(segments, _share(loose, segments), strict=True), 1
    ):
        words = _own_words(segment, f"{name}, segment {number}, word") or words
        found.append(_cue(segment, words))
    if found and not any(isfinite(cue.start) or cue.spoken for cue in found):
        raise InputError(
            f"{name}, segment 1 has no start time. Export the transcript with times, in seconds."
        )
    return found


def _parse(source: str, name: str) -> dict[str, Any]:
    try:
        # whisper.cpp leaves control characters in its strings.
        transcript = json.loads(source, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Export it again. "
            "For JSON Lines, name a field with --column."
        ) from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be a transcript.") from error
    if isinstance(transcript, list):
        return {"segments": transcript}
    if not isinstance(transcript, dict) or not transcript.keys() & {*_SEGMENTS, *_WORDS}:
        raise InputError(
            f'{name} has no "segments" or "words". Give a transcript as Whisper, Podcasting 2.0 '
            "or YouTube has it."
        )
    return transcript


def _first(fields: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key)), None)


def _own_words(segment: _Entry, place: str) -> list[_Entry]:
    fields = segment.fields
    tokens = fields.get("tokens")
    # Whisper's own tokens are numbers. whisper.cpp's are parts of words, with times if asked for.
    if isinstance(tokens, list) and all(isinstance(token, dict) for token in tokens):
        words = _entries(fields.get("words") or tokens, place)
        return words if any(word.end > 0 for word in words) else []
    words = _entries(fields.get("words") or fields.get("segs"), place)
    if any("tOffsetMs" in word.fields for word in words):
        offsets = [_time(word.fields.get("tOffsetMs", 0)) / 1000 for word in words]
        starts = [segment.start + offset for offset in offsets]
        times = zip(words, starts, [*starts[1:], nan], strict=True)
        return [word._replace(start=start, end=end) for word, start, end in times]
    return words


def _entries(listed: object, place: str) -> list[_Entry]:
    if not isinstance(listed, list | None):
        raise InputError(f"{place}s should be a list. Export the transcript again.")
    entries: list[_Entry] = []
    for number, fields in enumerate(listed or (), 1):
        entry = _entry(fields, f"{place} {number}")
        # whisper.cpp cuts between tokens, and a token can end in the middle of a character.
        if entries and (rest := _REST_OF_A_CHARACTER.match(entry.text)):
            last = entries[-1]
            entry = entry._replace(text=entry.text[rest.end() :])
            text = last.text[:-3] + _mended(last.text[-3:] + rest[0])
            entries[-1] = last._replace(text=text, end=last.end if entry.text else entry.end)
            if not entry.text:
                continue
        entries.append(entry)
    return entries


def _mended(text: str) -> str:
    with suppress(UnicodeEncodeError):
        return text.encode(errors="surrogateescape").decode(errors="surrogateescape")
    return text


def _entry(fields: object, place: str) -> _Entry:
    if not isinstance(fields, dict):
        raise InputError(f"{place}: not an object with a text and times. Export it again.")
    text = _first(fields, _TEXTS) or ""
    if not isinstance(text, str):
        raise InputError(f"{place}: its text is not a string. Export it again.")
    times, length, unit = [fields.get("start"), fields.get("end")], fields.get("duration"), 1
    if isinstance(offsets := fields.get("offsets"), dict):
        times, unit = [offsets.get("from"), offsets.get("to")], 1000
    elif isinstance(pair := fields.get("timestamp"), list) and len(pair) == 2:
        times = pair
    elif "startTime" in fields:
        times = [fields["startTime"], fields.get("endTime")]
    elif "tStartMs" in fields:
        times, length, unit = [fields["tStartMs"], None], fields.get("dDurationMs"), 1000
    start, end = (_time(time) for time in times)
    end = start + _time(length) if isnan(end) else end
    return _Entry(_SPECIAL.sub("", text), start / unit, end / unit, fields)


def _time(value: Any) -> float:
    """WhisperX writes NaN, or nothing, for a word that it could not place. What is no number
    is infinite, and so is repaired as any wild time is."""
    if value is None or value == "":
        return nan
    if isinstance(value, str) and _CLOCK.fullmatch(value):
        return seconds(value)
    try:
        return float(value)
    except (TypeError, ValueError):
        return inf


def _share(words: list[_Entry], segments: list[_Entry]) -> list[list[_Entry]]:
    """The words that are listed apart from the segments, given to their segments by time."""
    shares: list[list[_Entry]] = [[] for _ in segments]
    starts = [segment.start for segment in segments]
    index = 0
    for word in words:
        middle = word.start + (min(word.end - word.start, 1) / 2 if word.end > word.start else 0)
        if not isnan(middle):
            index = max(0, bisect_right(starts, middle) - 1)
        shares[index].append(word)
    return shares


def _cue(segment: _Entry, words: list[_Entry]) -> Cue:
    """The segment's text is what is shown, as that is what people correct. Words give times."""
    text = segment.text if segment.text.strip() else "".join(spaced([w.text for w in words]))
    spoken, runs, done, is_open = [], list[TextRun](), 0, False
    takes_stars = "**" not in text
    for word, low, high in _align(text, words):
        if not (isnan(word.start) and isnan(word.end)):
            spoken.append(Spoken(low, high, word.start, word.end))
        if takes_stars and (is_open or word.text.lstrip().startswith("**")):
            starred = TextRun(text[low:high], low, high, frozenset({STARRED}))
            runs += [TextRun(text[done:low], done, low), starred]
            done, is_open = high, "**" not in word.text.lstrip(" *")
    passage = Passage([*runs, TextRun(text[done:], done, len(text))])
    speaker = _first(segment.fields, ("speaker", "speaker_id")) or ""
    speaker = f"{speaker:g}" if isinstance(speaker, float) else str(speaker)
    return Cue(segment.start, segment.end, passage, speaker, spoken=tuple(spoken))


def placed_in(text: str, words: Sequence[Word]) -> Iterator[Spoken]:
    """The place and times of each of `words` that is still in a corrected `text`."""
    entries = [_Entry(word.text, known(word.start), known(word.end), {}) for word in words]
    return (Spoken(low, high, word.start, word.end) for word, low, high in _align(text, entries))


def _align(text: str, words: list[_Entry]) -> Iterator[tuple[_Entry, int, int]]:
    """Each word that is still in `text`, with its place there."""
    lower = text.lower() if len(text.lower()) == len(text) else text
    cores = [
        (word, match[0] if lower is text else match[0].lower())
        for word in words
        if (match := _CORE.search(word.text))
    ]
    done = 0
    for index, (word, core) in enumerate(cores):
        low = lower.find(core, done, done + len(core) + _SEARCHED)
        if low >= 0 and _LETTER.search(lower, done, low):
            # The text has been edited here. This word may be gone, and found again further on.
            low = _find_whole(lower, core, done)
            later = (_find_whole(lower, other, done) for _, other in cores[index + 1 : index + 4])
            if any(0 <= found < low for found in later):
                continue
        if low >= 0:
            done = low + len(core)
            yield word, low, done


def _find_whole(text: str, word: str, start: int) -> int:
    stop = start + len(word) + _SEARCHED
    low = text.find(word, start, stop)
    while low >= 0 and any(_INSIDE_A_WORD.match(text, edge) for edge in (low, low + len(word))):
        low = text.find(word, low + 1, stop)
    return low
