"""What each edit does to the cues that it names. New words and cues take their ids from `ids`."""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

import regex

from phraselight.text.scripts import UNSPACED, UNSPACED_LETTER
from phraselight.transcripts.broadcast import unwrapped, wrapped
from phraselight.transcripts.cue import Cue, TimedWord, text_of
from phraselight.transcripts.reading.words import typed_words
from phraselight.transcripts.times import fit, shares, spread
from phraselight.transcripts.words import key_of

_LETTER = rf"[\w--[{UNSPACED}]]"
_WORD_START = rf"(?<!{_LETTER}|\d[.,](?=\d))"
_WORD_END = rf"(?!{_LETTER}|['’](?!s\b){_LETTER}|(?<=\d)[.,]\d)"
_CLOSING = regex.compile(r"[\p{P}--[\p{Ps}\p{Pi}]]*+", regex.V1)


def retyped(cue: Cue, text: str, ids: Iterator[int]) -> Cue | None:
    """The cue with another text, if that has words. Words that stay keep their ids and times."""
    old, new = cue.words, typed_words(text, {word.speaker for word in cue.words})
    if not new:
        return None
    keys = [[key_of(word.text) for word in words] for words in (old, new)]
    changes = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes()
    gone = {keys[0][n]: old[n] for how, a, b, *_ in changes if how != "equal" for n in range(a, b)}
    has_asides, words = any(word.aside for word in old), list[TimedWord]()
    for how, low, high, first, stop in changes:
        before, typed = old[low:high], new[first:stop]
        if how == "equal" or len(before) == len(typed) == 1:
            found = [_respelt(*pair, has_asides) for pair in zip(before, typed, strict=True)]
        elif not typed:
            continue
        else:
            neighbor = old[max(0, low - (not before))] if old else None
            found = list(_replacing(before, typed, neighbor, gone, ids))
        words += found
    if old:
        words[0] = replace(words[0], space=old[0].space)
    is_estimated = not any(word.timed for word in words) and len(words) != len(old)
    return replace(cue, words=(spread if is_estimated else fit)(words, cue.start, cue.end))


def retimed(cue: Cue, start: float, end: float) -> Cue:
    """Measured words stay on the voice, unless the cue is shifted or leaves many of them out."""
    outside = sum(not start <= (word.start + word.end) / 2 <= end for word in cue.words)
    scale = (end - start) / (cue.end - cue.start)
    times = None
    if not cue.timed or abs(scale - 1) < 1e-6 or 3 * outside > len(cue.words):
        times = [
            (start + (word.start - cue.start) * scale, start + (word.end - cue.start) * scale)
            for word in cue.words
        ]
    return replace(cue, start=start, end=end, words=fit(cue.words, start, end, times), kept=True)


def split(cue: Cue, index: int, language: str, ids: Iterator[int]) -> list[Cue]:
    """Two cues that meet where the word at `index` starts."""
    halves, time = (cue.words[:index], cue.words[index:]), cue.words[index].start
    if not cue.start < time < cue.end:
        time = round(next(shares(cue.start, cue.end, map(text_of, halves)))[1], 3)
    if any(word.wrapped for word in cue.words):
        halves = wrapped(halves[0], language), wrapped(halves[1], language)
    return [
        replace(cue, end=time, words=fit(halves[0], cue.start, time), kept=True),
        replace(cue, id=next(ids), start=time, words=fit(halves[1], time, cue.end), kept=True),
    ]


def joined(cue: Cue, following: Cue, language: str) -> Cue:
    end, words = max(cue.end, following.end), wrapped(cue.words + following.words, language)
    return replace(cue, end=end, words=fit(words, cue.start, end), kept=True)


def replaced(
    cues: Sequence[Cue], old: str, new: str, language: str, ids: Iterator[int]
) -> dict[int, Cue | None]:
    """What becomes of each cue that has `old`, by its index. None is a cue with no words left."""
    texts = [text_of(cue.words) for cue in cues]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    whole, cuts = "\n".join(texts), defaultdict[int, list[tuple[int, int, str]]](list)
    for match in _pattern(old).finditer(whole):
        low, high = match.span()
        first, last = (bisect_right(starts, offset) - 1 for offset in (low, high - 1))
        closing, text = _CLOSING.findall(whole, high, high + 9)[0], _in_case_of(match[0], new, old)
        if not new:
            # The word's comma goes with it. Other punctuation closes up to the word before.
            is_alone = low == starts[first]
            high += len(closing) if closing == "," or is_alone else 0
            low -= closing not in ("", ",") and not is_alone and whole[low - 1].isspace()
        elif last > first:
            text, high = text + closing, high + len(closing)
        for index in range(first, last + 1):
            cuts[index].append((max(0, low - starts[index]), high - starts[index], text))
            text = ""
    changed = {}
    for index, own in cuts.items():
        cue, text = cues[index], texts[index]
        for low, high, inserted in reversed(own):
            text = text[:low] + inserted + text[high:]
        result = retyped(replace(cue, words=unwrapped(cue.words)), text, ids)
        if result and (not cue.kept or any(word.wrapped for word in cue.words)):
            result = replace(result, words=wrapped(result.words, language))
        changed[index] = result
    return changed


def _respelt(old: TimedWord, typed: TimedWord, has_asides: bool) -> TimedWord:
    """`old` with the typed spelling. A turn that no dash showed cannot have been typed away."""
    is_wrapped = old.wrapped and typed.space == "\n"
    return replace(
        old,
        text=typed.text,
        space=old.space if is_wrapped else typed.space,
        wrapped=is_wrapped,
        speaker=typed.speaker or old.speaker,
        turn=typed.turn or (old.turn and not has_asides),
        aside=typed.aside,
        pin=typed.pin or old.pin,
    )


def _replacing(
    old: Sequence[TimedWord],
    typed: Sequence[TimedWord],
    neighbor: TimedWord | None,
    gone: dict[str, TimedWord],
    ids: Iterator[int],
) -> Iterator[TimedWord]:
    """New words, in the time of `old`. They have its stress if that is clear, or their own if
    they have only moved."""
    times = [(word.start, word.end) for word in old or typed]
    if len(times) != len(typed):
        times = list(shares(old[0].start, old[-1].end, (word.text for word in typed)))
    heir = max(old, key=lambda word: (word.emphasized, word.pin is not None), default=None)
    if len(typed) > 1 and len({(word.emphasized, word.pin) for word in old}) > 1:
        heir = None
    for word, (start, end) in zip(typed, times, strict=True):
        stress = gone.get(key_of(word.text)) or heir or word
        yield replace(
            word,
            id=next(ids),
            start=start,
            end=end,
            timed=bool(neighbor and neighbor.timed),
            speaker=word.speaker or (neighbor.speaker if neighbor else ""),
            styles=neighbor.styles if neighbor else word.styles,
            mark=stress.mark,
            drafted=stress.drafted,
            pin=word.pin or stress.pin,
        )


def _pattern(old: str) -> regex.Pattern[str]:
    """Whole words, in any case unless `old` has a capital."""
    forms = (unicodedata.normalize(form, old).split() for form in ("NFC", "NFD"))
    body = "|".join(r"\s+".join(map(regex.escape, words)) for words in forms)
    before = "" if UNSPACED_LETTER.match(old) else _WORD_START
    after = "" if UNSPACED_LETTER.match(old[-1]) else _WORD_END
    body = regex.sub("['’]", "['’]", body)
    return regex.compile(f"{before}(?{'i' * old.islower()}:{body}){after}", regex.V1)


def _in_case_of(found: str, new: str, old: str) -> str:
    """A replacement in lower case takes the capitals that only the text had."""
    if not (old.islower() and new.islower() and found[0].isupper()):
        return new
    return new.upper() if found.isupper() and len(found) > 1 else new[0].upper() + new[1:]
