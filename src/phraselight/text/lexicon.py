"""The small classes of words that the rules of selection need, for each language."""

import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "lexicons"


def fold(word: str) -> str:
    """A word as the lists spell it."""
    if word.isascii():
        return word.lower()
    # Normalising a pile of accents takes quadratic time, and no listed word is this long.
    word = unicodedata.normalize("NFC", word[:100])
    return word.replace("İ", "i").lower().replace("’", "'").replace("ʼ", "'")


class WordList:
    """Entries are `word`, `start*`, `*end`, `several_words`, or `!word` for an exception."""

    def __init__(self, entries: Iterable[str]) -> None:
        listed = set(entries)
        self.words = frozenset(entry for entry in listed if not {*"*_!"} & {*entry})
        self._starts = tuple(entry[:-1] for entry in listed if entry.endswith("*"))
        self._ends = tuple(entry[1:] for entry in listed if entry.startswith("*"))
        self._exceptions = {entry[1:] for entry in listed if entry.startswith("!")}
        self.sequences: dict[str, list[list[str]]] = {}
        for entry in sorted((entry for entry in listed if "_" in entry), key=len, reverse=True):
            words = entry.split("_")
            self.sequences.setdefault(words[0], []).append(words)

    def __contains__(self, key: str) -> bool:
        return key in self.words or (
            (key.startswith(self._starts) or key.endswith(self._ends))
            and key not in self._exceptions
        )

    def length_at(self, keys: list[str], index: int) -> int:
        """How many of `keys`, from `index` on, the longest entry matches."""
        for words in self.sequences.get(keys[index], ()):
            if keys[index : index + len(words)] == words:
                return len(words)
        return int(keys[index] in self)


@dataclass(frozen=True)
class Lexicon:
    """One of the files in lexicons/, joined with any.toml. A file may leave out any field."""

    function: WordList
    filler: WordList
    """Hesitations, greetings and hedges."""
    conjunction: WordList
    determiner: WordList
    negation: WordList
    """These negate what follows them."""
    negation_after: WordList
    """These negate what stands before them."""
    negation_suffix: WordList
    """These negate only the word just before them, as in "sugar free". A pair is never parted."""
    negation_opener: WordList
    negation_closer: WordList
    """The two halves of a negation that stands around its verb, as "ne ... plus" does."""
    negation_passes: WordList
    """A negation reaches on over these: "don't need to pay", "no sugar or salt"."""
    answer: WordList
    """Negations that are a whole reply if a comma follows."""
    ends_negation: WordList
    """What follows these is not negated: "not only cheap", "never stop learning"."""
    number: WordList
    counting: WordList
    """More numbers, of which two side by side are not one: "three two one"."""
    unit: WordList
    before_number: WordList
    name: WordList
    name_start: WordList
    """Given names and titles, which start a name even where capitals say nothing."""
    name_link: WordList
    ordinary: WordList
    """Words whose capital, at the start of a sentence, makes no name."""
    verb_before_negation: bool
    capital_nouns: bool
    counters: bool
    """Whether any short word that touches a number is its unit."""

    def is_number(self, key: str) -> bool:
        return key in self.counting.words or key in self.number

    @cached_property
    def may_bind(self) -> Callable[[str], bool]:
        """Whether a word may be a number or a negation. Most are not, and need no second look."""
        lists = self.negation, self.negation_after, self.negation_suffix, self.negation_opener

        def may_bind(key: str) -> bool:
            start = key[0] if self.counters else key
            return not key.isalpha() or self.is_number(start) or any(key in one for one in lists)

        return lru_cache(maxsize=20_000)(may_bind)

    def is_light(self, key: str) -> bool:
        """Whether a word says little by itself."""
        return key in self.function.words or key in self.filler.words

    def fillers(self, keys: list[str]) -> set[int]:
        """The indices of a text's words that are filler, alone or in a set phrase."""
        return {
            index
            for start, key in enumerate(keys)
            if key in self.filler.sequences or key in self.filler
            for index in range(start, start + self.filler.length_at(keys, start))
        }


@cache
def lexicon(language: str) -> Lexicon:
    """The lists for a code such as "de" or "pt-BR". A language without a file gets any.toml."""
    paths = [_FOLDER / f"{name}.toml" for name in ("any", language[:2])]
    files = [tomllib.loads(path.read_text("utf-8")) for path in paths if path.exists()]
    values = {
        field.name: any(file.get(field.name) for file in files)
        if field.type is bool
        else WordList(entry for file in files for entry in file.get(field.name, "").split())
        for field in fields(Lexicon)
    }
    return Lexicon(**values)  # type: ignore[arg-type]


def function_words(language: str) -> frozenset[str]:
    """Articles, prepositions, pronouns, auxiliaries and their kin, in lower case."""
    return lexicon(language).function.words
