"""A text's words as the rules for negations, numbers and names look at them."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from phraselight.text.lexicon import WordList, fold, lexicon
from phraselight.text.sentences import sentence_ends
from phraselight.text.words import Unit

_OPENERS = frozenset(":\n•|")
"""What follows these starts as a sentence does, with a capital that says nothing."""
_QUOTES = "\"“”„«»‘’'「」 "
_SPACES = re.compile(r"\s+")


class Wording:
    """A text's words as `typed`, their folded `keys`, and the `gaps` between them.

    `breaks` are the words that start a paragraph. By default, those with a capital after a newline.
    """

    def __init__(
        self, text: str, words: Sequence[Unit], language: str, breaks: Container[int] | None = None
    ) -> None:
        self.lexicon = lexicon(language)
        self.typed = [word.text for word in words]
        self.keys = [fold(word) for word in self.typed]
        may_bind = self.lexicon.may_bind
        self.candidates = [index for index, key in enumerate(self.keys) if may_bind(key)]
        """The indices of the words that may be numbers or negations."""
        self.gaps = ["\n", *(text[a.end : b.start] for a, b in pairwise(words)), "\n"]
        """What stands before each word, and after the last."""
        for index, gap in enumerate(self.gaps[1:-1], 1):
            if gap != " " and gap:
                if breaks is not None:
                    is_break = index in breaks
                else:
                    lines = gap.count("\n")
                    is_break = lines > 1 or (lines == 1 and self.typed[index][0].isupper())
                self.gaps[index] = "\n" if is_break else _SPACES.sub(" ", gap)

    def joined(self, index: int) -> bool:
        """Whether there is a word at `index` that runs on from the one before it."""
        return 0 < index < len(self.keys) and not self.gaps[index].strip(_QUOTES)

    def starts_sentence(self, index: int) -> bool:
        if (gap := self.gaps[index]) in (" ", "", ", "):
            return False
        return not _OPENERS.isdisjoint(gap) or bool(sentence_ends(self.typed[index - 1][-9:] + gap))

    def sentences(self) -> list[range]:
        starts = [
            index
            for index, gap in enumerate(self.gaps[:-1])
            if gap != " " and self.starts_sentence(index)
        ]
        return [range(*edges) for edges in pairwise([*starts, len(self.keys)])]

    def length_at(self, words: WordList, index: int) -> int:
        """How many words from `index` on are an entry of `words`, with no punctuation inside."""
        length = words.length_at(self.keys, index)
        return length if all(map(self.joined, range(index + 1, index + length))) else 0
