"""What the encoders read in a phrase's place. What is shown never changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

from phraselight.phrases.items import Items
from phraselight.phrases.views import legal_forms
from phraselight.phrases.views.catalog import PRESETS, SPELLING
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.typos import TypoCorrector
from phraselight.text.lexicon import lexicon
from phraselight.text.scripts import UNSPACED

_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
_YEAR = regex.compile(r"20[0-3]\d")
_SEPARATOR = regex.compile(r"(?!(?<=\d).\d|[-.]\d|#)[\p{P}\s]")
"""Spaces and punctuation, but not those of 1.5, -3 or C#."""
_GENERIC = frozenset(
    """
    a about an and are best co com for good great homepage http https in is net new of official on
    online org site the to top uk us usa web website what www
    """.split()
)
"""Words that make a head term no narrower: "best coffee", "www.acme.com"."""


@dataclass(frozen=True)
class Preprocessor:
    """Rules fitted to one list. Each field is JSON, and its default turns its rule off."""

    ignore: Sequence[str] = ()
    words: Sequence[str] = ()
    """The list's correctly spelt words, the commonest first."""
    multilingual: bool = False
    """Whether the multilingual encoder's vocabulary says what is a word, or the English one's."""
    variants: Mapping[str, str] = field(default_factory=dict)
    """For each rarer spelling of a phrase, the commonest: "economy" for "The economy."."""
    head_term: str = ""
    """What is read for a phrase that is little but the ignored words."""
    firms: bool = False
    """Whether legal forms are abbreviated."""

    @classmethod
    def fit(
        cls,
        items: Items,
        embedder: Embedder,
        ignore: Sequence[str] = (),
        *,
        clustering: bool = True,
    ) -> "tuple[Preprocessor, Embedder]":
        """The rules for `items`, and `embedder` fitted to them."""
        if embedder.preset == SPELLING:
            rules = cls(ignore, firms=legal_forms.are_firms(items.phrases))
            return rules, embedder.fitted(items)
        rules = cls(ignore, head_term=" ".join(ignore))
        items = rules.preprocess(items)
        embedder = embedder.fitted(items, clustering=clustering)
        if embedder.preset not in PRESETS:
            return rules, embedder
        sizes, multilingual = items.sizes.tolist(), embedder.is_multilingual
        words, variants = (
            TypoCorrector.fit(items.phrases, sizes, multilingual).words,
            dict[str, str](),
        )
        rules = replace(rules, words=words, multilingual=multilingual, variants=variants)
        # By the rules' own corrector, which remembers what it looks up.
        variants |= _variants(
            rules._corrector.correct(items.phrases), sizes, embedder.language or "en"
        )
        return rules, embedder

    def preprocess(self, items: Items) -> Items:
        """The items as the encoders read them. Several may then be equal."""
        texts = list(self.without_ignored(items.phrases))
        for index in np.flatnonzero(self.head_terms(items)):
            texts[index] = self.head_term
        if self.firms:
            texts = list(map(legal_forms.abbreviated, texts))
        texts = [self.variants.get(text, text) for text in self._corrector.correct(texts)]
        pairs = zip(items.distinct, texts, strict=True)
        read = [item if text == item.phrase else item._replace(phrase=text) for item, text in pairs]
        return replace(items, distinct=read)

    def without_ignored(self, phrases: Sequence[str]) -> Sequence[str]:
        """`phrases` without the ignored words. One that has little else keeps them."""
        if not self.ignore:
            return phrases
        rests = (" ".join(self._ignored.sub(" ", text).split()).strip(" -–|:,") for text in phrases)
        return [
            rest if _WORD.search(rest) and not self._is_head_term(phrase) else phrase
            for rest, phrase in zip(rests, phrases, strict=True)
        ]

    def head_terms(self, items: Items) -> NDArray[np.bool_]:
        """Which items are little but the ignored words, and so belong to no narrower topic."""
        return np.fromiter(map(self._is_head_term, items.phrases), bool, len(items.distinct))

    def _is_head_term(self, phrase: str) -> bool:
        if not self.head_term:
            return False
        rest = self._ignored.sub(" ", phrase)
        words = _WORD.findall(rest.casefold())
        others = [word for word in words if word.removesuffix("s") not in self._ignored_stems]
        has_ignored = rest != phrase or others != words
        return has_ignored and all(word in _GENERIC or _YEAR.fullmatch(word) for word in others)

    @cached_property
    def _corrector(self) -> TypoCorrector:
        return TypoCorrector(self.words, self.multilingual)

    @cached_property
    def _ignored(self) -> regex.Pattern[str]:
        words = "|".join(map(regex.escape, sorted(self.ignore, key=len, reverse=True)))
        edge = rf"(?!(?<={_LETTER}){_LETTER})"
        return regex.compile(rf"{edge}(?:{words})(?:['’]s)?{edge}", regex.I | regex.V1)

    @cached_property
    def _ignored_stems(self) -> set[str]:
        """For "running shoes", these find "shoe for running" and "runningshoes"."""
        words = [*_WORD.findall(self.head_term), *(text.replace(" ", "") for text in self.ignore)]
        return {word.casefold().removesuffix("s") for word in words}


def _variants(phrases: Sequence[str], sizes: Sequence[int], language: str) -> dict[str, str]:
    """Spellings that differ only in case, spacing, punctuation or an article before them."""
    articles = lexicon(language).determiner.words
    commonest: dict[str, str] = {}
    variants = {}
    for _, phrase in sorted(zip([-size for size in sizes], phrases, strict=True)):
        first, _, rest = (folded := phrase.casefold()).partition(" ")
        key = _SEPARATOR.sub("", rest if first in articles and len(rest) > 2 else folded)
        if key and commonest.setdefault(key, phrase) != phrase:
            variants[phrase] = commonest[key]
    return variants
