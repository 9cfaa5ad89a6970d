"""How a language writes its quotation marks and capitals, and where its words take a hyphen."""

import unicodedata
from functools import cache
from itertools import pairwise

import pyphen
import regex

_QUOTES = {
    ("„", "“"): "bg cs de et is lt sk sl sr",
    ("„", "”"): "hr hu pl ro",
    ("«", "»"): "be ca de-CH el es it nb nn no pt-PT ru uk",
    ("«\u202f", "\u202f»"): "fr",
    ("”", "”"): "fi sv",
}
_QUOTES_OF = {language: pair for pair, names in _QUOTES.items() for language in names.split()}
_OPENING = r"(?<=^|[\s\p{Ps}\p{Pd}“‘])"
_CURLS = [
    (regex.compile(_OPENING + r'"(?=\S)'), "“"),
    (regex.compile(r"(?<=\w)'(?=\p{L})|'(?=\d0s|(?:em|tis|til|cause|n)\b)"), "’"),
    (regex.compile(_OPENING + r"'(?=\S)"), "‘"),
    (regex.compile(r"(?<=[\p{L}\p{Term}…])'"), "’"),
    # After a digit it may stand for inches, unless a quotation is open.
    (regex.compile(r'(?<=[\p{L}\p{Term}…’]|“[^”"]*)"'), "”"),
]

_FRENCH_SPACE = regex.compile(r"(?<=[«‹])\p{Zs}|\p{Zs}(?=[!?;»›])")

_SHORTEST_PART = 3
_SHORTEST_STEM = 5
_LONGEST_STEM = 17
# An s after one of these endings links two words of a German, Dutch or Scandinavian compound.
_LINKING_S = regex.compile(r"(?:ung|ing|[hk]eit|heid|schaft|schap|tät|teit|ion|tum|tag)s$")
_GERMAN_PREFIX = regex.compile(r"(?:ver|be|ge|über|unter|zu|an|ab|auf|aus|ein|ent|vor)\p{L}{4}")
_DICTIONARY_NAMES = {"en": "en_US", "no": "nb"}
_VOWEL = "[aeiouyàáâäåæèéêëìíîïıòóôöøùúûüаеёиоуыэюя]"
# Finnish and Turkish have no dictionary, and need none: a syllable starts with one consonant.
_SYLLABLE = regex.compile(rf"(?i)(?<={_VOWEL}\p{{L}}*)(?!{_VOWEL})\p{{L}}{_VOWEL}")


def as_drawn(text: str, language: str) -> list[str]:
    """What to draw for each character of `text`: straight quotes become those of the language."""
    english = _FRENCH_SPACE.sub("\u202f", text) if language[:2] == "fr" else text
    for pattern, curl in _CURLS:
        english = pattern.sub(curl, english)
    pair = _QUOTES_OF.get(language) or _QUOTES_OF.get(language[:2], ("“", "”"))
    own = dict(zip("“”", pair, strict=True))
    return [own.get(c, c) if typed == '"' else c for typed, c in zip(text, english, strict=True)]


def in_capitals(text: str, language: str) -> str:
    if language[:2] in ("tr", "az"):
        text = text.replace("i", "İ")
    elif language[:2] == "el":
        text = unicodedata.normalize("NFD", text).replace("\u0301", "")
    # The capital of the micro sign looks like an M, which would turn µg into MG.
    return "µ".join(part.upper() for part in text.split("µ"))


def hyphen_places(word: str, language: str) -> dict[int, bool]:
    """Where a word may take a hyphen, and whether two words of a compound meet there."""
    name = _DICTIONARY_NAMES.get(language) or _DICTIONARY_NAMES.get(language[:2], language)
    if dictionary := pyphen.language_fallback(name):
        # A break with `data` changes the spelling, as in Hungarian.
        places = [int(place) for place in _dictionary(dictionary).positions(word) if not place.data]
    else:
        places = [match.start() for match in _SYLLABLE.finditer(word)]
    joints = {place for place in places if _is_joint(word.lower(), place, language)}
    # One consonant between two places, as in Kaffee-s-pezialität, shows that one of them is wrong.
    strays = [p for p in places if p + 1 in places and not regex.match(f"(?i){_VOWEL}", word[p])]
    doubtful = {*strays, *(place + 1 for place in strays)} - joints
    # A compound whose words are short enough is broken only between them.
    for start, end in pairwise([0, *sorted(joints), len(word)] if joints else []):
        if end - start <= _LONGEST_STEM:
            doubtful.update(range(start + 1, end))
    return {
        place: place in joints
        for place in places
        if _SHORTEST_PART <= place <= len(word) - _SHORTEST_PART and place not in doubtful
    }


@cache
def _dictionary(name: str) -> pyphen.Pyphen:
    return pyphen.Pyphen(lang=name)


def _is_joint(word: str, place: int, language: str) -> bool:
    before, after = word[:place], word[place:]
    if language[:2] in ("de", "nl", "sv", "da", "no", "nb") and _LINKING_S.search(before):
        return True
    if language[:2] != "de":
        return False
    firsts, seconds = _german_stems()
    return any(before[start:] in firsts for start in range(place)) and bool(
        _GERMAN_PREFIX.match(after) or any(after[:end] in seconds for end in range(len(after) + 1))
    )


@cache
def _german_stems() -> tuple[set[str], set[str]]:
    """The words that start a compound, and those that end one.

    The dictionary opens with a list of compounds, such as dampf1schiff, which Pyphen blurs.
    """
    compounds = pyphen.LANGUAGES["de"].read_text("latin-1").partition("NEXTLEVEL")[0]
    pairs = regex.findall(r"(?m)^(\p{L}+)1(\p{L}+)$", compounds)
    firsts = {first for first, _ in pairs if len(first) >= _SHORTEST_STEM}
    return firsts, {second for _, second in pairs if len(second) >= _SHORTEST_STEM}
