"""Where the words of a caption begin and end, and what goes between them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from phraselight.text.lexicon import fold
from phraselight.text.scripts import UNSPACED, UNSPACED_LETTER
from phraselight.text.words import find_units
from phraselight.transcripts.cue import TimedWord

LONGEST_UNSPACED = 6
"""With more letters than this and no space, a text is a sentence and not a word."""

_BLANK = r"\s\x00-\x1f\x7f-\x9f\ufeff"
_SPACE = r"[ \xa0\u202f]"
_WORD = regex.compile(
    rf"""
    [\p{{Ps}}\p{{Pi}}]{{0,3}} (?=[{UNSPACED}]) (?>\X) [[\p{{P}}ー]--[\p{{Ps}}\p{{Pi}}]]*+
    | (?:«{_SPACE})? [^{_BLANK}{UNSPACED}] [^{_BLANK}{UNSPACED}—]*+ —*+
      (?:{_SPACE}[.,!?:;»…–—-]++(?!\S))?
    """,
    regex.VERBOSE | regex.V1,
)
_STRAY_BYTES = regex.compile(r"[\ud800-\udfff]+")
_NEEDS_NO_SPACE = regex.compile(rf"[{UNSPACED}\u3000-\u303f\u30fb\uff00-\uffef]")
_CLINGS = regex.compile(r"[.,;:!?…%)\]]+\Z")
_PUNCTUATION = regex.compile(r"\A\p{P}++|(?<!\p{P})[\p{P}\s]++\Z")
# The last full stop of "a.m." is part of the word.
_STOPS = regex.compile(
    rf"{_SPACE}?(?:[,…،，、。।]|(?<!\p{{L}}\.\p{{L}})\.)++(?=[\p{{P}}\s]*+\Z)|\A(?:…|\.{{2,}})"
)


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word is, with its punctuation."""
    inside: set[int] = set()
    for unit in find_units(text) if UNSPACED_LETTER.search(text) else ():
        if unit.kind == "word" and len(unit.text) <= 2 * LONGEST_UNSPACED:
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


def key_of(text: str) -> str:
    """A word as word lists spell it: in lower case, and without the punctuation round it."""
    return fold(text if text.isalnum() else _PUNCTUATION.sub("", text) or text)


def space_between(before: str, after: str) -> str:
    """A space, or nothing where none is written, as in Chinese, Japanese and Thai."""
    is_unspaced = _NEEDS_NO_SPACE.match(before[-1:]) and _NEEDS_NO_SPACE.match(after)
    return "" if is_unspaced or _CLINGS.match(after) or "\udc80" <= after[:1] <= "\udcbf" else " "


def spaced(tokens: Sequence[str]) -> list[str]:
    """A recogniser's tokens, ready to be joined.

    If they come with spaces, or in a script that has none, one without is a part of a word.
    """
    unspaced = sum(bool(UNSPACED_LETTER.search(token)) for token in tokens)
    others = sum(len(token) > 1 and token.isascii() for token in tokens)
    spaces = sum(token[:1].isspace() for token in tokens[1:])
    if 2 * unspaced > others or 10 * spaces >= len(tokens):
        return list(tokens)
    pairs = zip(["", *tokens], tokens, strict=False)
    return [space_between(before, token) + token if before else token for before, token in pairs]


def columns(text: str) -> int:
    """The width of a text in a subtitle, where an ideograph takes two characters."""
    if text.isascii():
        return len(text)
    letters = (character for character in text if not unicodedata.combining(character))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def without_stops(words: Sequence[TimedWord]) -> list[TimedWord]:
    """The words without their commas and full stops. Where no space followed one, one does."""
    found, had_stop = [], False
    for word in words:
        text = _STOPS.sub("", word.text) or word.text
        found.append(replace(word, text=text, space=word.space or " " * had_stop))
        had_stop = not word.text.endswith(text)
    return found
