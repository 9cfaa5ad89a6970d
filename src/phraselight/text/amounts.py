"""Finding numbers with their units: "5 km", "ten minutes", "USD 30", "3 May"."""

from collections.abc import Iterator

import regex

from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.wording import Wording

_DIGITS = regex.compile(r"\P{L}*\p{N}\P{L}*(?:k|m|bn|x|st|nd|rd|th|er|e)?")
_THOUSANDS = regex.compile(r"\d{3}(?!\d)")
_LONGEST = 8


def find_amounts(wording: Wording) -> Iterator[range]:
    """The words of each number, in order. A bare number is one word."""
    done = 0
    for index in wording.candidates:
        if index < done or not _is_number(wording, index):
            continue
        start = index - (index > done and _is_prefix(wording, index - 1))
        done = index + 1
        while done - index < _LONGEST and (more := _suffix_length(wording, done)):
            done += more
        yield range(start, done)


def _is_number(wording: Wording, index: int) -> bool:
    key, words = wording.keys[index], wording.lexicon
    if not key.isalpha() and _DIGITS.fullmatch(key):
        return True
    return all(map(words.is_number, key)) if words.counters else words.is_number(key)


def _is_prefix(wording: Wording, index: int) -> bool:
    """Whether a word belongs to the number after it, as in "minus 5" and "US$5"."""
    key, number = wording.keys[index], wording.keys[index + 1]
    if not wording.gaps[index + 1] and key.isascii():
        return True
    if key in ("may", "march") and not (wording.typed[index].istitle() and number[0].isdigit()):
        return False
    return key in wording.lexicon.before_number and (
        wording.joined(index + 1) or (len(key) <= 4 and wording.gaps[index + 1] == ". ")
    )


def _suffix_length(wording: Wording, index: int) -> int:
    """How many words from `index` on belong to the number before them."""
    if index == len(wording.keys):
        return 0
    words, gap = wording.lexicon, wording.gaps[index]
    key, before = wording.keys[index], wording.keys[index - 1]
    if gap in ("/", "–"):
        return int(key in words.unit or _is_number(wording, index))
    if gap == ". " and words.capital_nouns and before.isdigit() and len(before) <= 2:
        # An ordinal: "3. Mai".
        return int(key in words.unit)
    if not wording.joined(index) and gap != "-":
        return 0
    after_number = _is_number(wording, index - 1)
    if _is_number(wording, index):
        if key[0].isdigit() and gap:
            return int(before[-1].isdigit() and _THOUSANDS.match(key) is not None)
        is_counting = key in words.counting.words and before in words.counting.words
        return int((after_number and not is_counting) or not gap)
    if words.counters and UNSPACED_LETTER.match(key):
        return int(after_number and len(key) <= 6 and not words.is_light(key))
    if not gap and not UNSPACED_LETTER.match(key):
        return 1
    # "One second" is an amount, and "one off" is not.
    if before == "one" and key in ("off", "point"):
        return 0
    if key in ("may", "march") and wording.typed[index].islower():
        return 0
    return wording.length_at(words.unit, index)
