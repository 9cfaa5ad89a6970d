"""Which words a card stresses: those that the user marked, or else the model's choice."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

import regex

from phraselight.emphasis.result import Emphasis, Word
from phraselight.errors import InputError, UsageError
from phraselight.text.marks import read_marks

LONGEST_TEXT = 2000

_VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]")


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)


def stress(text: str | Emphasis, emphasize: Callable[[str], Emphasis]) -> Emphasis:
    """The words to stress. An `Emphasis` has made its choice already."""
    if not isinstance(text, str | Emphasis):
        raise UsageError(f"a card takes a str or an Emphasis, not {type(text).__name__}.")
    content = text if isinstance(text, str) else text.text
    if len(content) > LONGEST_TEXT:
        raise InputError(
            f"the text has {len(content):,} characters, over a card's limit of {LONGEST_TEXT:,}. "
            "Shorten it, or split it over several cards."
        )
    plain, spans = read_marks(content)
    if is_blank(plain):
        raise InputError("the text is empty. Give a card at least one word.")
    if isinstance(text, Emphasis):
        return text
    if bad := next((c for c in text if unicodedata.category(c) == "Cs"), None):
        raise InputError(f"the text holds U+{ord(bad):04X}, a broken character. Type it again.")
    if spans:
        return Emphasis(plain, tuple(Word(plain[a:b], a, b, 1.0, True) for a, b in spans))
    return _thinned(emphasize(text))


def _thinned(emphasis: Emphasis) -> Emphasis:
    """Large, coloured type is louder than bold, so a card bears less of it than a caption does."""
    most = min(2 + len(emphasis.words) // 10, 7)
    chosen = sorted((w for w in emphasis.words if w.emphasized), key=lambda w: -w.score)[:most]
    return replace(
        emphasis, words=tuple(replace(w, emphasized=w in chosen) for w in emphasis.words)
    )
