"""The words that a phrase denies: "helpful" in "not helpful" and in "could be more helpful"."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from phraselight.text.negations import find_negations
from phraselight.text.wording import Wording
from phraselight.text.words import find_units

# English denies much without a negation. Each group is named for the negation that it amounts to.
_HEDGE = regex.compile(
    r"""\b(?:
    (?P<not> far\ from | less\ than | anything\ but | used\ to | supposed\ to | fail(?:s|ed)?\ to
      | ^(?:please\ )?be(?=\ more)
      | (?:(?:c|sh)ould(?:'ve|\ have)?|need(?:s|ed)?\ to|ought\ to)\ (?:be|been)
      | (?:wish(?:ed)?|if\ only|nice\ if|better\ if)\ [\w' ]{1,30}?\ (?:was|were|had\ been|would)
    ) | (?P<cannot> (?:hard|difficult|impossible)\ to
    ) | (?P<no> lack(?:s|ed|ing)?(?:\ of|\ in)? | (?:too|very|^)\ ?little | shortage\ of
      | need(?:s|ed)?\ more | ^more(?=.*\b(?:please|needed|would))
    ))
    (?:\ (?:a|an|any|bit|little|lot|much|more|very|so|really|be|feel|get|have))*
    \ (?!(?:the|my|your|our|their|his|her|this|that)\b)(?P<denied>[\p{L}-]+)""",
    regex.I | regex.X,
)
_PRAISE = regex.compile(
    r"\bc(?:ould|an)(?: ?not|n?'?t) (?:have been|be) (?:any )?(?:more|\w+er)\b", regex.I
)
_NEGATIONS = ("not", "cannot", "no")
_AUXILIARIES = frozenset(["do", "does", "did", "can", "could", "will", "would"])
_LINKING = frozenset("feel feels felt look looked seem seemed stay taste very".split())
_ARTICLES = frozenset(["a", "an", "any"])


_OPPOSITES = """
    good great excellent best better amazing wonderful nice love loved | bad poor terrible worst
    worse awful horrible hate hated; fast quick quickly prompt | slow slowly; easy simple | hard
    difficult confusing; cheap affordable | expensive overpriced; friendly polite kind | rude
    unfriendly impolite; helpful useful | unhelpful useless; clean | dirty filthy; fresh | stale;
    quiet | noisy loud; light | heavy; hot warm | cold; big bigger large | small smaller tiny;
    long | short; high higher raise | low lower; early | late; strong | weak; open | closed;
    happy pleased satisfied | unhappy disappointed dissatisfied; honest | dishonest; like | dislike;
    safe | unsafe dangerous; comfortable | uncomfortable; reliable | unreliable; fair | unfair;
    professional | unprofessional; experienced | inexperienced; clear | unclear; agree | disagree;
    work worked working | broken; recommend recommended | avoid; worth | waste
"""
SCALES = {
    word: (pair.split()[0], bool(side))
    for pair in _OPPOSITES.split(";")
    for side, words in enumerate(pair.split("|"))
    for word in words.split()
}
"""For an English word with an opposite: the first word of its scale, and its side of that."""


class Denial(NamedTuple):
    """Some denied characters of a phrase."""

    start: int
    end: int
    negation: tuple[int, int] | str
    """Where the negation stands, or the word to write in place of a hedge."""

    def applied(self, phrase: str, start: int, end: int) -> str:
        """`phrase[start:end]` with this denial."""
        if isinstance(self.negation, str):
            return f"{self.negation} {phrase[start:end]}"
        return phrase[min(start, self.negation[0]) : max(end, self.negation[1])]


def find_denials(phrase: str, language: str) -> Iterator[Denial]:
    phrase = phrase.replace("’", "'")
    if language == "en":
        if _PRAISE.search(phrase):
            return
        for match in _HEDGE.finditer(phrase):
            yield Denial(*match.span("denied"), next(word for word in _NEGATIONS if match[word]))
    words = [unit for unit in find_units(phrase) if unit.kind != "punctuation"]
    wording = Wording(phrase, words, language)
    keys, definite = wording.keys, wording.lexicon.determiner.words - _ARTICLES
    for word, scope, core in find_negations(wording):
        # "never felt safe" denies the safety, but in "didn't like the food" that is the subject.
        reached = [n for n in scope if n in core or keys[n] in SCALES or keys[n - 1] in _LINKING]
        last = next((n - 1 for n in reached if n > word and keys[n] in definite), reached[-1])
        first = word - (word > 0 and keys[word - 1] in _AUXILIARIES)
        negation = words[first].start, words[word].end
        yield Denial(words[core.start].start, words[last].end, negation)
