"""Our own JSON, which keeps everything. It has Whisper's shape, so other tools read it too.

A user may edit a segment's text, times and speaker, and a word's "emphasized".
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from itertools import count
from math import nan
from typing import Annotated

import msgspec

from phraselight.errors import InputError
from phraselight.files.decoding import encodable
from phraselight.text.language import ENGLISH, language_code
from phraselight.text.marks import read_marks
from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.edits import retyped
from phraselight.transcripts.formats.recognizers import load_json
from phraselight.transcripts.reading.cues import Contents
from phraselight.transcripts.reading.repair import LATEST
from phraselight.transcripts.times import fit

FORMAT = 1

_OURS = re.compile(r'"generator"\s*:\s*"phraselight')
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_Time = Annotated[float, msgspec.Meta(ge=0, le=2 * LATEST)]


class _Word(msgspec.Struct, omit_defaults=True):
    word: str
    """With what parts it from the word before."""
    start: _Time = nan
    end: _Time = nan
    emphasized: bool | None = None
    id: int = -1
    drafted: bool = False
    pinned: bool = False
    mark: list[str] = []
    styles: list[str] = []
    wrapped: bool = False
    estimated: bool = False
    speaker: str | None = None
    """Only where it is not the segment's."""
    turn: bool = False
    aside: bool = False


class _Segment(msgspec.Struct, omit_defaults=True, kw_only=True):
    id: int = -1
    start: _Time
    end: _Time
    kept: bool = False
    drafted: tuple[float, float] | None = None
    """The times that we gave it, by which a user's change to them is known."""
    settings: str = ""
    speaker: str = ""
    text: str
    words: list[_Word] = []


class _Version(msgspec.Struct):
    format: int


class _File(_Version, kw_only=True):
    generator: str
    language: str = ENGLISH
    edited: bool = False
    next_id: int = 0
    segments: list[_Segment]


def is_ours(text: str) -> bool:
    return bool(_OURS.search(text))


def write(contents: Contents) -> str:
    """The JSON, with a line for each segment's own fields and one for each word."""
    head = _File(
        FORMAT,
        generator=f"phraselight {version('phraselight')}",
        language=contents.language,
        edited=contents.edited,
        next_id=contents.next_id,
        segments=[],
    )
    segments = []
    for cue in contents.cues:
        segment = _Segment(
            id=cue.id,
            start=cue.start,
            end=cue.end,
            kept=cue.kept,
            drafted=None if cue.kept else (cue.start, cue.end),
            settings=cue.settings,
            speaker=cue.speaker,
            text=cue.text,
        )
        words = ",\n    ".join(_dump(_stored(word, segment.speaker)) for word in cue.words)
        segments.append(f'\n  {_dump(segment)[:-1]}, "words": [\n    {words}\n  ]}}')
    return f"{_dump(head)[:-2]}{','.join(segments)}\n]}}\n"


def read(text: str, name: str, language: str | None) -> Contents:
    fields = load_json(text, name)
    try:
        if (found := msgspec.convert(fields, _Version, strict=False).format) > FORMAT:
            raise InputError(
                f"{name} has format {found}, newer than the {FORMAT} that this release reads. "
                "Upgrade Phraselight."
            )
        file = msgspec.convert(fields, _File, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is damaged: {error}. Mend that, or make it again.") from error
    ids = _with_own_ids(file)
    cues, edited = [], file.edited
    for number, segment in enumerate(file.segments, 1):
        if round(segment.end, 3) <= round(segment.start, 3):
            raise InputError(f"{name}, segment {number} does not end after it starts. Mend that.")
        cue, is_changed = _cue(segment, ids)
        cues += [cue] if cue else []
        edited |= is_changed or any(word.pin is not None for word in (cue.words if cue else ()))
    cues.sort(key=lambda cue: cue.start)
    return Contents(cues, language_code(language or file.language), next(ids), edited)


def _with_own_ids(file: _File) -> Iterator[int]:
    """Give an id to each segment and word that the user added or copied. Returns the free ids."""
    parts: list[_Segment | _Word] = [*file.segments]
    parts += [word for segment in file.segments for word in segment.words]
    ids, seen = count(max([file.next_id, *(part.id + 1 for part in parts)])), {-1}
    for part in parts:
        part.id = next(ids) if part.id in seen else part.id
        seen.add(part.id)
    return ids


def _cue(segment: _Segment, ids: Iterator[int]) -> tuple[Cue | None, bool]:
    """A segment's cue, and whether the user has changed its text or its times."""
    start, end = round(segment.start, 3), round(segment.end, 3)
    words = [
        _word(word, segment.speaker)
        for word in segment.words
        if _CONTROL.sub("", word.word).strip()
    ]
    fitted = fit(words, start, end) if words else ()
    is_retimed = segment.drafted not in (None, (segment.start, segment.end))
    settings = " ".join(segment.settings.split())
    cue = Cue(segment.id, start, end, fitted, segment.kept or is_retimed, settings)
    if words and cue.text == segment.text:
        return cue, is_retimed
    return retyped(replace(cue, kept=True), segment.text, ids), True


def _word(word: _Word, speaker: str) -> TimedWord:
    text, starred = read_marks(_CONTROL.sub(" ", encodable(word.word)).strip())
    is_changed = word.emphasized not in (None, word.drafted or bool(word.mark))
    return TimedWord(
        word.id,
        text,
        word.start,
        word.end,
        word.word[0] if word.word[0] in "\n \xa0\u202f\u3000" else "",
        wrapped=word.wrapped,
        timed=not word.estimated,
        speaker=" ".join((speaker if word.speaker is None else word.speaker).split()),
        turn=word.turn,
        aside=word.aside,
        styles=frozenset(word.styles),
        mark=frozenset(word.mark),
        drafted=word.drafted,
        pin=bool(starred) or (word.emphasized if word.pinned or is_changed else None),
    )


def _stored(word: TimedWord, speaker: str) -> _Word:
    return _Word(
        word.space + word.text,
        word.start,
        word.end,
        word.emphasized,
        word.id,
        drafted=word.drafted,
        pinned=word.pin is not None,
        mark=sorted(word.mark),
        styles=sorted(word.styles),
        wrapped=word.wrapped,
        estimated=not word.timed,
        speaker=None if word.speaker == speaker else word.speaker,
        turn=word.turn,
        aside=word.aside,
    )


def _dump(fields: msgspec.Struct) -> str:
    return json.dumps(msgspec.to_builtins(fields), ensure_ascii=False)
