"""Finding the words in text as people type it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import regex

from phraselight.text.scripts import KANA, UNSPACED
from phraselight.text.segmenting import segment

_LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
# Combining marks, joiners and soft hyphens belong to the letter before them.
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}\u200c\u200d\u00ad]*+"
_JOINER = r"(?:['’ʼ\-‐‑_&.@]|(?<=\d)[,:/](?=\d)|(?<=\p{L})\*++(?=\p{L}))"

_UNIT = regex.compile(
    rf"""
    (?P<word>
        (?i:https?://|www\.) [^\s<>"“”{UNSPACED}]* [{_LETTER}/=]
      | (?:\p{{Latin}}\.){{2,8}} (?!{_LETTER})
      | [\#@\p{{Sc}}]? {_RUN} (?:{_JOINER}{_RUN})*+
        (?: (?<=\d)[%‰°\p{{Sc}}](?!\d) | (?<=\b[A-Za-z])(?:\+\+|\#)(?!{_LETTER}) )?
    )
    | (?P<unspaced> [[{UNSPACED}]&&[\p{{L}}\p{{Nl}}]] [[[{UNSPACED}]&&[\p{{L}}\p{{Nl}}]]\p{{M}}]*+ )
    | (?P<emoji>
        # A flag. Left to the general rule, a long row of them takes quadratic time.
        \p{{Regional_Indicator}}{{1,2}}
      | (?=\p{{Emoji_Presentation}}|\p{{Extended_Pictographic}}[\ufe0f\u200d\p{{Emoji_Modifier}}])
        \X
    )
    | (?P<punctuation> \.{{2,}} | -{{2,}} | (?![\s\p{{C}}])\X )
    """,
    regex.VERBOSE | regex.V1,
)
_SPACE = r"[ \u00a0\u202f\u2009]?"
_SIGNS_BEFORE = regex.compile(
    rf"(?r)(?:(?<![^\s(\[:=，：、{UNSPACED}])[-−–+±~≈])?(?:\p{{Sc}}{_SPACE}|%)?(?:(?<![^\s\p{{Sc}}])\.)?"
)
_SIGNS_AFTER = regex.compile(rf"(?:{_SPACE}(?:[%％‰°℃℉]|\p{{Sc}}(?!\d))|\+(?![\w+]))?")
_FIGURE = regex.compile(r"\p{Sc}?\p{N}")


class Unit(NamedTuple):
    """A word, an emoji or a piece of punctuation, with its place in the text."""

    text: str
    start: int
    end: int
    kind: Literal["word", "emoji", "punctuation"]


def find_units(text: str) -> Iterator[Unit]:
    """Everything in `text` but white space and control characters, in order."""
    japanese = not text.isascii() and KANA.search(text) is not None
    # Giving up the interpreter lock for each short match costs more than the match.
    for match in _UNIT.finditer(text, concurrent=False):
        kind, (start, end) = match.lastgroup, match.span()
        if kind != "unspaced":
            yield Unit(match.group(), start, end, kind)  # type: ignore[arg-type]
            continue
        for word in segment(match.group(), japanese=japanese):
            yield Unit(word, start, start + len(word), "word")
            start += len(word)


def find_words(text: str) -> list[Unit]:
    """The words and emoji of `text`, each number with its signs."""
    return list(with_signs(text, (unit for unit in find_units(text) if unit.kind != "punctuation")))


def with_signs(text: str, words: Iterable[Unit]) -> Iterator[Unit]:
    """The same words, but each number takes in the signs that stand apart: "-30 %", "€ 5"."""
    done = 0
    for word in words:
        if not word.text.isalpha() and _FIGURE.match(word.text):
            before = _SIGNS_BEFORE.match(text, max(done, word.start - 6), word.start)
            after = _SIGNS_AFTER.match(text, word.end) if word.text[-1].isdigit() else None
            start = before.start() if before else word.start
            end = after.end() if after else word.end
            word = Unit(text[start:end], start, end, word.kind)
        done = word.end
        yield word
