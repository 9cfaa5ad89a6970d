"""The writing systems that need care of their own."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
"""The scripts written without spaces between words, to go inside a character class."""

UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
KATAKANA_WORD = regex.compile(r"[\p{Katakana}ー]+")
CLUSTER = regex.compile(r"\p{Regional_Indicator}{1,2}|\X")
"""What a reader takes for one character. Left to \\X, a long row of flags takes quadratic time."""
# `regex` gives the class R to surrogates and to code points that are not assigned.
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}](?<![\p{Cs}\p{Cn}])")

_DIRECTED = regex.compile(rf"\p{{Bidi_Class=L}}|({RIGHT_TO_LEFT.pattern})")
_OTHER_LETTER = r"[\p{L}--[\p{Latin}\p{Common}]]"
_OTHER_SCRIPT = regex.compile(rf"{_OTHER_LETTER}\p{{M}}*+{_OTHER_LETTER}", regex.V1)


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and RIGHT_TO_LEFT.search(text) is not None


def reads_from_the_right(text: str) -> bool:
    """A paragraph takes its direction from its first letter that has one."""
    first = _DIRECTED.search(text)
    return bool(first and first[1])


def has_other_script(text: str) -> bool:
    """Whether `text` has words in a script other than Latin. A lone π does not count."""
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None
