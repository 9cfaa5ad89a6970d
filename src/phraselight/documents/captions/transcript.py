"""From any cues to what is said and when: each word once, in order, with its times."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from math import inf, isnan, nan

import regex

from phraselight.documents.captions.cue import (
    SENTENCE_END,
    Cue,
    Spoken,
    Word,
    joins,
    spaced,
)
from phraselight.documents.captions.repeats import once_each
from phraselight.documents.captions.sentences import sentences
from phraselight.documents.captions.speech import speech_of
from phraselight.documents.captions.times import Slot, bad_times, repair, shares
from phraselight.documents.document import Choice, Document
from phraselight.errors import warn
from phraselight.files.decoding import encodable
from phraselight.text.language import detect_language, language_code
from phraselight.text.marks import find_marks
from phraselight.text.passage import STARRED, Passage, TextRun, gap
from phraselight.text.scripts import UNSPACED, UNSPACED_LETTER
from phraselight.text.words import find_units

_SHORTEST = 0.04
"""The seconds that a word gets, even if that delays the words after it."""
_LONGEST_UNSPACED = 6
"""With more letters than this and no space, a text is a sentence and not a word."""
_LONGEST_MARK = 300
_MOST_JOINED = 40

_BLANK = r"\s\x00-\x1f\x7f-\x9f\ufeff"
_WORD = regex.compile(
    rf"""
    [\p{{Ps}}\p{{Pi}}]{{0,3}} (?=[{UNSPACED}]) (?>\X) [[\p{{P}}ー]--[\p{{Ps}}\p{{Pi}}]]*+
    | (?:«\s)? [^{_BLANK}{UNSPACED}] [^{_BLANK}{UNSPACED}—]*+ —*+ (?:\s+[.,!?:;»…–—-]++(?!\S))?
    """,
    regex.VERBOSE | regex.V1,
)
_STRAY_BYTES = regex.compile(r"[\ud800-\udfff]+")
_SPACES = regex.compile(rf"[{_BLANK}]+")

_Part = tuple[Slot, list[tuple[int, int]]]
"""Words under one time, and where each is in its cue."""


@dataclass(frozen=True)
class TimedWord:
    """A word as it is shown, with its punctuation. Times are in seconds."""

    text: str
    start: float
    end: float
    low: int
    high: int
    """Its place in the source that the document's runs refer to."""
    space: bool
    """Whether a space goes before it."""
    cue: int
    turn: int
    """The numbers of its cue and of its speaker's turn."""
    speaker: str
    starred: bool
    timed: bool
    """Whether it is in a cue with word times. If not, its own are a guess from its length."""


@dataclass(frozen=True)
class Transcript:
    """Words in order. Each ends after it starts, and no later than the next one starts."""

    words: Sequence[TimedWord]

    def segments(self) -> list[list[Word]]:
        """The words of each cue, as `cue_of` takes them."""
        return [
            [Word(spelt(word), word.start, word.end) for word in words]
            for _, words in groupby(self.words, key=lambda word: word.cue)
        ]

    def language(self, given: str | None) -> str:
        """The code of the language that the user has given, or else of the one detected."""
        if given:
            return language_code(given)
        return detect_language("".join(word.text for word in own) for own in self.segments())

    def stressed(self, choices: Sequence[Choice]) -> list[bool]:
        """Whether each word is stressed, by us or by its author."""
        marked = bytearray(self.words[-1].high if self.words else 0)
        for choice in choices:
            for run in (*choice.runs, *choice.authored):
                marked[run.start : run.end] = b"\1" * (run.end - run.start)
        return [word.starred or any(marked[word.low : word.high]) for word in self.words]


def spelt(word: TimedWord) -> str:
    """A word with the space before it, and its author's stars."""
    return " " * word.space + (f"**{word.text}**" if word.starred else word.text)


def to_lay_out(cues: Sequence[Cue], name: str | None = None) -> Document[Transcript]:
    """A document with each word once, which no longer knows its places in the source.

    With the source's `name`, bad times and a lack of speech get a warning.
    """
    cues = speech_of(list(_words_joined(once_each(cues)[0])))
    cues = [cue for cue in _without_stars(cues) if any(_spans(cue.passage.text))]
    parts = [list(_slots(cue)) for cue in cues]
    slots = [slot for own in parts for slot, _ in own]
    repair(slots)
    if name and not cues:
        warn(f"{name} has no speech, so the result has no captions.")
    if name and (bad := bad_times(slots)):
        warn(f"{name} has {bad}. Such words are timed by their neighbours.")

    words: list[TimedWord] = []
    placed: list[Cue] = []
    offset, has_times = 0, any(cue.spoken for cue in cues)
    for cue, own in zip(cues, parts, strict=True):
        # Among cues with word times, one of a single word needs none.
        is_timed = bool(cue.spoken) or (has_times and own[0][0].words == 1)
        found = list(_words(cue, own, offset, words[-1] if words else None, is_timed=is_timed))
        spoken = tuple(Spoken(w.low - offset, w.high - offset, w.start, w.end) for w in found)
        passage = _placed_at(cue.passage, offset)
        start, end, speaker = found[0].start, found[-1].end, found[0].speaker
        placed.append(Cue(start, end, passage, speaker, spoken=spoken, turn=cue.turn))
        words += found
        offset += len(passage.text)
    return Document(list(sentences(placed)), Transcript(words))


def _words(
    cue: Cue, parts: list[_Part], offset: int, last: TimedWord | None, *, is_timed: bool
) -> Iterator[TimedWord]:
    """The words of a cue whose text starts at `offset`, and which comes after the word `last`."""
    text, number, turn, speaker = cue.passage.text, 0, 0, cue.speaker
    if last:
        speaker = speaker or ("" if cue.turn else last.speaker)
        number, turn = last.cue + 1, last.turn + (cue.turn or speaker != last.speaker)
    for slot, spans in parts:
        times = shares(slot.start, slot.end, (text[low:high] for low, high in spans))
        for (low, high), (start, end) in zip(spans, times, strict=True):
            shown = encodable(_SPACES.sub("\xa0", text[low:high]))
            start = round(max(start, last.end if last else 0.0), 3)
            between = text[last.high - offset : low] if last and last.cue == number else "\n"
            is_joined = not between or (between == "\n" and last and joins(last.text, shown))
            last = TimedWord(
                shown,
                start,
                round(max(end, start + _SHORTEST), 3),
                offset + low,
                offset + high,
                space=not is_joined,
                cue=number,
                turn=turn,
                speaker=speaker,
                starred=any(STARRED in run.styles for run in cue.passage.cut(low, high)),
                timed=is_timed,
            )
            yield last


def _words_joined(cues: list[Cue]) -> Iterator[Cue]:
    """Some tools give word times as a cue for each word, or for each part of one."""
    texts = [cue.passage.text for cue in cues]
    are_words = [
        len(text.split()) == 1 and len(UNSPACED_LETTER.findall(text)) <= _LONGEST_UNSPACED
        for text in texts
    ]
    if len(cues) < 2 or sum(are_words) < 0.8 * len(cues) or any(cue.spoken for cue in cues):
        yield from cues
        return
    texts, first = spaced(texts), 0
    for stop, (cue, following) in enumerate(pairwise([*cues, None]), 1):
        if cue and following and following.speaker in ("", cues[first].speaker):
            is_apart = following.start - cue.end > 1 or stop - first >= _MOST_JOINED
            is_inside = texts[stop][0].isalnum() and not joins(texts[stop - 1], texts[stop])
            is_whole = texts[stop][0].isspace() or UNSPACED_LETTER.match(texts[stop])
            if is_inside or not is_whole or not (is_apart or SENTENCE_END.match(cue.passage.text)):
                continue
        yield _as_one(cues[first:stop], texts[first:stop])
        first = stop


def _as_one(cues: list[Cue], texts: list[str]) -> Cue:
    runs: list[TextRun] = []
    spoken, done = [], 0
    for cue, text in zip(cues, texts, strict=True):
        runs += [gap(" " * (len(text) - len(cue.passage.text))), *cue.passage.runs]
        spoken.append(Spoken(done, done + len(text), cue.start, cue.end))
        done += len(text)
    return Cue(nan, nan, Passage(runs), cues[0].speaker, cues[0].track, tuple(spoken))


def _without_stars(cues: list[Cue]) -> Iterator[Cue]:
    """A mark may open in one cue and close in a later one."""
    whole = "\n".join(cue.passage.text for cue in cues)
    signs, inside = bytearray(len(whole)), bytearray(len(whole))
    for start, low, high, end in find_marks(whole) if "**" in whole else ():
        if end - start <= _LONGEST_MARK:
            signs[start:low], signs[high:end] = b"\1" * (low - start), b"\1" * (end - high)
            inside[start:end] = b"\1" * (end - start)
    edges = accumulate((len(cue.passage.text) + 1 for cue in cues), initial=0)
    for cue, (low, high) in zip(cues, pairwise(edges), strict=True):
        if 1 not in inside[low : high - 1]:
            yield cue
            continue
        runs = [
            run._replace(styles=run.styles | {STARRED}) if part[0][0] else run
            for part in regex.finditer(b"\0+|\1+", inside[low : high - 1])
            for run in cue.passage.cut(*part.span())
        ]
        cuts = [part.span() for part in regex.finditer(b"\1+", signs[low : high - 1])]
        yield replace(cue, passage=Passage(runs)).without(cuts)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word is, with its punctuation."""
    inside: set[int] = set()
    for unit in find_units(text) if UNSPACED_LETTER.search(text) else ():
        if unit.kind == "word" and len(unit.text) <= 2 * _LONGEST_UNSPACED:
            inside.update(range(unit.start + 1, unit.end))
    held = None
    for match in _WORD.finditer(text, concurrent=False):
        if _STRAY_BYTES.fullmatch(match[0]):
            continue
        if held and held[1] == match.start() and match.start() in inside:
            held = held[0], match.end()
            continue
        if held:
            yield held
        held = match.span()
    if held:
        yield held


def _slots(cue: Cue) -> Iterator[_Part]:
    """The words of a cue, those under one time together."""
    spoken = _within(cue)
    groups: list[tuple[float, float, list[tuple[int, int]]]] = []
    index, previous = 0, -1
    for low, high in _spans(cue.passage.text):
        while index < len(spoken) and spoken[index].high <= low:
            index += 1
        stop = index
        while stop < len(spoken) and spoken[stop].low < high:
            stop += 1
        if groups and (not spoken or (stop > index and index == previous)):
            groups[-1][2].append((low, high))
            groups[-1] = groups[-1][0], spoken[stop - 1].end if spoken else nan, groups[-1][2]
        elif stop > index:
            groups.append((spoken[index].start, spoken[stop - 1].end, [(low, high)]))
        else:
            groups.append((nan, nan, [(low, high)]))
        previous = stop - 1 if stop > index else -1
    for number, (start, end, spans) in enumerate(groups):
        slot = Slot(cue.passage.text[spans[0][0] : spans[-1][1]], len(spans), start, end)
        if not number and isnan(slot.start):
            slot.start = cue.start
        if number == len(groups) - 1 and isnan(slot.end):
            slot.end = cue.end
        yield slot, spans


def _within(cue: Cue) -> Sequence[Spoken]:
    """The cue's word times. One far outside the cue is wild, unless most are: then the cue is
    wrong, or they count from its start."""
    outside = [word.start < cue.start - 2 or word.start > cue.end + 2 for word in cue.spoken]
    if 2 * sum(outside) < len(outside):
        pairs = zip(cue.spoken, outside, strict=True)
        return [w._replace(start=inf, end=inf) if is_out else w for w, is_out in pairs]
    if all(word.end <= cue.end - cue.start + 0.5 for word in cue.spoken) and cue.start > 0:
        return [w._replace(start=w.start + cue.start, end=w.end + cue.start) for w in cue.spoken]
    return cue.spoken


def _placed_at(passage: Passage, offset: int) -> Passage:
    """The passage with its runs placed as if its visible text were the source, from `offset`."""
    runs = []
    for run in passage.runs:
        runs.append(TextRun(encodable(run.text), offset, offset + len(run.text), run.styles))
        offset += len(run.text)
    return Passage(runs)
