"""Model-labelled links for English: where spaCy's parser and WordNet see a term going on."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from phraselight.emphasis.tokens import Texts, plain

_LONGEST = 4
_DESCRIBES = 0.5
"""People mark "a red wire" whole about as often as they mark half of it."""
_POINTS = 0.15
"""The same for an adjective that only picks one thing out, or that stands far from its noun."""
_POINTING = frozenset(
    "certain different few first last least less many more most much new next only other own "
    "previous same several such very whole".split()
)
_PARTICLES = frozenset("across after apart away back down into off out over through up".split())


class TermFinder:
    """`wordnet` is the folder of WordNet's data files."""

    def __init__(self, wordnet: Path) -> None:
        import spacy

        self._parser = spacy.load("en_core_web_sm", exclude=["ner"])
        self._phrases = {
            kind: {
                tuple(line.split()[0].replace("-", "_").split("_"))
                for line in _lines(wordnet / f"index.{kind}")
            }
            for kind in ("noun", "verb", "adj", "adv")
        }
        # A backslash points from an adjective to the noun that it pertains to: "solar", "dental".
        senses = [line.split() for line in _lines(wordnet / "data.adj") if " \\ " in line]
        self._classifying = {word for row in senses for word in row[4:][: 2 * int(row[3], 16) : 2]}

    def links(self, texts: Texts) -> Iterator[list[float]]:
        """For each token of each text, how surely it goes on with the term of the one before."""
        from spacy.tokens import Doc

        docs = (Doc(self._parser.vocab, _for_parsing(text)) for text in texts)
        for doc in self._parser.pipe(docs):
            links = [0.0, *map(self._link, doc[:-1], doc[1:])]
            for start in range(len(doc)):
                for stop in range(start + 2, min(len(doc), start + _LONGEST) + 1):
                    if self._is_phrase(doc[start:stop]):
                        links[start + 1 : stop] = [1.0] * (stop - start - 1)
            yield links

    def has_set_phrase(self, text: str) -> bool:
        """Whether a text has the words of one, such as "by accident" or "take part"."""
        words = tuple(text.lower().split())
        runs = (words[n : n + size] for size in (2, 3, 4) for n in range(len(words) - size + 1))
        return any(run in self._phrases[kind] for run in runs for kind in ("verb", "adj", "adv"))

    def _link(self, left: Any, right: Any) -> float:
        if left.is_punct or right.is_punct:
            return 0.0
        if left.dep_ in ("compound", "nmod") and left.head.i > left.i:
            return 1.0
        if any(_is_phrasal(verb, right) for verb in (left, left.head) if verb.i <= left.i):
            return 1.0
        if left.dep_ != "amod" or left.head.i < left.i or right.pos_ == "CCONJ":
            return 0.0
        if left.lower_ in _POINTING or left.tag_ in ("JJR", "JJS") or right.dep_ == "amod":
            return _POINTS
        if left.lower_ in self._classifying or left.pos_ in ("NOUN", "PROPN"):
            return 1.0
        return _DESCRIBES if right == left.head else _POINTS

    def _is_phrase(self, span: Sequence[Any]) -> bool:
        """Whether WordNet lists these words, as the part of speech that they are here."""
        first, last = span[0], span[-1]
        words = tuple(token.lower_ for token in span)
        if {words, (*words[:-1], last.lemma_.lower())} & self._phrases["noun"]:
            is_noun = last.pos_ in ("NOUN", "PROPN") or last.tag_ == "VBG"
            if is_noun and (first.pos_ in ("NOUN", "PROPN", "ADJ") or first.dep_ == "amod"):
                return True
        if first.pos_ == "VERB" and (first.lemma_.lower(), *words[1:]) in self._phrases["verb"]:
            return last.pos_ in ("NOUN", "ADJ") or last.lower_ in _PARTICLES
        if words in self._phrases["adv"] or words in self._phrases["adj"]:
            # "in time" is a set phrase only where nothing else hangs on its words.
            return sum(token.head not in span for token in span) == 1 and all(
                child in span or child.is_punct for token in span for child in token.children
            )
        return False


def _for_parsing(tokens: Sequence[str]) -> list[str]:
    """In a headline, the parser would take every word with a capital for part of a name."""
    words = [plain(token) for token in tokens]
    is_headline = not any(len(word) > 4 and word.islower() for word in words)
    capitals = sum(word[0].isupper() for word in words)
    return [word.lower() for word in words] if is_headline and capitals > 2 else words


def _is_phrasal(verb: Any, word: Any) -> bool:
    """Whether `word` is the rest of a phrasal verb: "up" of "give up", or of "give it up"."""
    return any(
        child.dep_ == "prt"
        and verb.i < word.i <= child.i
        and (child.i == verb.i + 1 or (child.i == verb.i + 2 and verb.nbor().pos_ == "PRON"))
        for child in verb.children
    )


def _lines(path: Path) -> list[str]:
    """WordNet's files start with their licence, in lines that are indented."""
    return [line for line in path.read_text("latin-1").splitlines() if not line.startswith(" ")]
