"""What the encoders read in a phrase's place. What is shown never changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from phraselight.phrases.items import Items
from phraselight.phrases.views.catalog import PRESETS
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.typos import TypoCorrector
from phraselight.text.scripts import UNSPACED

_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
_ANY_LETTER = regex.compile(r"[\p{L}\p{N}]")


@dataclass(frozen=True)
class Preprocessor:
    """Rules fitted to one list. Each field is JSON, and its default turns its rule off."""

    ignore: Sequence[str] = ()
    words: Sequence[str] = ()
    """The list's correctly spelt words, the commonest first."""
    multilingual: bool = False
    """Whether the multilingual encoder's vocabulary says what is a word, or the English one's."""

    @classmethod
    def fit(
        cls, items: Items, embedder: Embedder, ignore: Sequence[str] = ()
    ) -> "tuple[Preprocessor, Embedder]":
        """The rules for `items`, and `embedder` fitted to them."""
        preprocessor = cls(ignore)
        items = preprocessor.preprocess(items)
        embedder = embedder.fitted(items)
        if embedder.preset in PRESETS:
            multilingual = embedder.language != "en"
            words = TypoCorrector.fit(items.phrases, multilingual).words
            preprocessor = replace(preprocessor, words=words, multilingual=multilingual)
        return preprocessor, embedder

    def preprocess(self, items: Items) -> Items:
        """The items as the encoders read them. Several may then be equal."""
        texts = self._corrector.correct(self.without_ignored(items.phrases))
        pairs = zip(items.distinct, texts, strict=True)
        read = [item if text == item.phrase else item._replace(phrase=text) for item, text in pairs]
        return replace(items, distinct=read)

    def without_ignored(self, phrases: Sequence[str]) -> Sequence[str]:
        """`phrases` without the ignored words. One that has nothing else keeps them."""
        if not self.ignore:
            return phrases
        rests = (" ".join(self._ignored.sub(" ", text).split()).strip(" -–|:,") for text in phrases)
        pairs = zip(rests, phrases, strict=True)
        return [rest if _ANY_LETTER.search(rest) else phrase for rest, phrase in pairs]

    @cached_property
    def _corrector(self) -> TypoCorrector:
        return TypoCorrector(self.words, self.multilingual)

    @cached_property
    def _ignored(self) -> regex.Pattern[str]:
        words = "|".join(map(regex.escape, sorted(self.ignore, key=len, reverse=True)))
        edge = rf"(?!(?<={_LETTER}){_LETTER})"
        return regex.compile(rf"{edge}(?:{words})(?:['’]s)?{edge}", regex.I | regex.V1)
