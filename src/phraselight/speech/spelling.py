"""A written word as the letters that are said, so that text can be compared with speech."""

import unicodedata
from functools import cache
from typing import Any

import regex

_NUMBER = regex.compile(r"\d{1,3}(?:[,.]\d{3}){1,4}(?!\d)|\d{1,12}")
_ORDINAL = regex.compile(r"(\d{1,6})(?:st|nd|rd|th)\b")
_UNSAID = regex.compile(r"[^\p{L}\p{M}']|^'|'$")


def spoken_form(word: str, language: str) -> str:
    """Lower-case letters and apostrophes, with numbers spelt out: "21st" is "twentyfirst"."""
    text = unicodedata.normalize("NFKC", word).lower().replace("’", "'")
    if language == "en":
        text = _ORDINAL.sub(lambda found: _spell_out(found[1], language, "ordinal"), text)
    text = _NUMBER.sub(lambda found: _spell_out(found[0], language), text)
    return _UNSAID.sub("", text)


def _spell_out(digits: str, language: str, rule: str = "numbering") -> str:
    number = int(regex.sub(r"\D", "", digits))
    if rule == "numbering" and len(digits) == 4 and 1100 <= number < 2100:
        rule = "numbering-year"
    return str(_number_format(language, rule).format({"n": number})).lower()


@cache
def _number_format(language: str, rule: str) -> Any:
    from icu4py.messageformat import MessageFormat

    return MessageFormat(f"{{n,spellout,%spellout-{rule}}}", language)
