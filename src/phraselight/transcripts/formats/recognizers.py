"""JSON transcripts from Whisper and its kin, AssemblyAI, Deepgram, Podcasting 2.0 and YouTube."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf, isfinite, isnan, nan
from statistics import median
from typing import Any, NamedTuple

import regex

from phraselight.errors import InputError, spell
from phraselight.text.passage import STARRED, Passage, TextRun
from phraselight.text.scripts import UNSPACED
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.formats.markup import CLOCK, seconds
from phraselight.transcripts.reading.block import DRAFTED, Block, Timing, voice
from phraselight.transcripts.words import space_between, spaced

_SEGMENTS = (
    "segments",
    "transcription",
    "chunks",
    "events",
    "utterances",
    "sentences",
    "paragraphs",
)
_WORDS = ("words", "word_segments")
_TEXTS = ("punctuated_word", "word", "text", "body", "utf8")
_SEARCHED = 60
"""How far past one word, in characters, the next is looked for in its segment's text."""
_CLOCK = re.compile(CLOCK)
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)
_OPENING = regex.compile(r"(?r)[\p{Ps}\p{Pi}\p{Sc}¿¡\"'#@]*")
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


def parse(source: str, name: str) -> list[Block]:
    transcript = _in_whispers_shape(load_json(source, name), name)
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
        found.append(_block(segment, words))
    if found and not any(isfinite(block.start) or block.timings for block in found):
        raise InputError(
            f"{name}, segment 1 has no start time. Export the transcript with times, in seconds."
        )
    return [_in_seconds(block) for block in found] if _is_in_milliseconds(found) else found


def load_json(source: str, name: str) -> Any:
    try:
        # whisper.cpp leaves control characters in its strings.
        return json.loads(source, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Mend that line. "
            f"For JSON Lines, name a field with {spell('column')}."
        ) from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be a transcript.") from error


def _in_whispers_shape(transcript: object, name: str) -> dict[str, Any]:
    if isinstance(transcript, list):
        return {"segments": transcript}
    if isinstance(transcript, dict) and isinstance(results := transcript.get("results"), dict):
        with suppress(KeyError, IndexError, TypeError, AttributeError):
            return {"segments": _deepgram(results)}
    if not isinstance(transcript, dict) or not transcript.keys() & {*_SEGMENTS, *_WORDS}:
        raise InputError(
            f'{name} has no "segments" or "words". Give a transcript as Whisper, AssemblyAI, '
            "Deepgram, Podcasting 2.0 or YouTube has it."
        )
    return transcript


def _deepgram(results: dict[str, Any]) -> list[dict[str, Any]]:
    """Each channel has its own words. Their sentences are put in the order of their starts."""
    channels, segments = results["channels"], []
    for number, channel in enumerate(channels, 1):
        last = None
        for word in channel["alternatives"][0]["words"]:
            text = word.get("punctuated_word") or word["word"]
            if not last or ends_sentence(last["word"]) or word["start"] - last["end"] > 1:
                segments.append({"start": word["start"], "words": []})
            # These are whole words, so two in Latin letters need a space even amid Japanese.
            space = space_between(last["word"], text) if last else ""
            last = {**word, "punctuated_word": None, "word": space + text}
            if len(channels) > 1:
                last["speaker"] = f"Channel {number}"
            segments[-1]["words"].append(last)
    return sorted(segments, key=lambda segment: segment["start"])


def _is_in_milliseconds(blocks: list[Block]) -> bool:
    """Whether times are whole numbers and too slow for seconds. AssemblyAI names no unit."""
    timings = [timing for block in blocks for timing in block.timings] or [
        Timing(0, len(block.passage.text), block.start, block.end) for block in blocks
    ]
    known = [t for t in timings if isfinite(t.end - t.start) and t.high > t.low]
    paces = [(timing.end - timing.start) / (timing.high - timing.low) for timing in known]
    return bool(paces) and all(t.start.is_integer() for t in known) and median(paces) > 5


def _in_seconds(block: Block) -> Block:
    timings = (t._replace(start=t.start / 1000, end=t.end / 1000) for t in block.timings)
    return replace(block, start=block.start / 1000, end=block.end / 1000, timings=tuple(timings))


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
    """A time as a number: NaN if it is missing, and infinite, to be repaired, if it is none."""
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


def _block(segment: _Entry, words: list[_Entry]) -> Block:
    """A block with the segment's text, which is what people correct, and its words' times."""
    text = segment.text if segment.text.strip() else "".join(spaced([w.text for w in words]))
    timings, runs, done, is_open = [], list[TextRun](), 0, False
    takes_stars, speaker = "**" not in text, _speaker(segment)
    voices = list(voice(speaker))
    for word, low, high in _align(text, words):
        if not (isnan(word.start) and isnan(word.end)):
            timings.append(Timing(low, high, word.start, word.end))
        # WhisperX names a speaker for each word too, which is less sure than the segment's.
        if not speaker and (own := _speaker(word)) and own != (voices[-1][1] if voices else ""):
            voices.append(
                (low - len(_OPENING.findall(text, max(0, low - 3), low)[0]) if voices else 0, own)
            )
        is_starred = takes_stars and (is_open or word.text.lstrip().startswith("**"))
        if is_starred or word.fields.get("emphasized") is True:
            style = frozenset({STARRED if is_starred else DRAFTED})
            runs += [TextRun(text[done:low], done, low), TextRun(text[low:high], low, high, style)]
            done, is_open = high, is_starred and "**" not in word.text.lstrip(" *")
    passage = Passage([*runs, TextRun(text[done:], done, len(text))])
    return Block(segment.start, segment.end, passage, tuple(voices), tuple(timings))


def _speaker(entry: _Entry) -> str:
    """The speaker's name or number, or nothing. Deepgram numbers them from 0."""
    name = entry.fields.get("speaker", entry.fields.get("speaker_id"))
    return f"{name:g}" if isinstance(name, float) else str(name or "")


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
