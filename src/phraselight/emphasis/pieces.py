"""Tokens to the sub-word pieces that a transformer reads, in windows that fit it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from phraselight.emphasis.tokens import is_attached, plain
from phraselight.errors import ModelError
from phraselight.text.scripts import UNSPACED

CASES = 5
"""Letter-case classes: none, lower, Title, UPPER, and any word of a text in all capitals."""

INPUTS = ("ids", "cases", "lengths")
"""The fields of a `Window` that a network reads, each with a number per piece."""

_LONGEST_TOKEN = 100
_MOST_PIECES = 12
_LONG_WORD = 16
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hangul}]")
"""A character that says as much as three letters."""
_UNSPACED = regex.compile(rf"[{UNSPACED}\u3001-\u301f]")


@dataclass(frozen=True)
class Window:
    """A run of tokens as pieces, between the model's start and end marks."""

    ids: list[int]
    cases: list[int]
    lengths: list[int]
    """For each piece, the characters in its token. A common word is one piece, however long."""
    sizes: list[int]
    """The number of pieces in each token."""
    first: int
    """The place of the first token in the whole text."""
    kept: slice
    """The tokens whose scores come from this window. The others are there as context."""

    def token_means(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        """From a value or a vector for each piece, the mean for each token."""
        sizes = np.array(self.sizes)
        sums = np.add.reduceat(values[1:-1], sizes.cumsum() - sizes)
        return np.asarray((sums.T / sizes).T, np.float32)


class PieceEncoder:
    def __init__(self, tokenizer: Tokenizer, window: int, *, multilingual: bool = False) -> None:
        """`multilingual` makes words of any script look to the network as English words do."""
        self.multilingual = multilingual
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.window = window
        marks = tokenizer.encode("").ids
        if len(marks) != 2:
            raise ModelError(
                "this model's tokenizer does not mark the start and end of a text. "
                "Choose an encoder such as BERT, RoBERTa or MPNet."
            )
        self._start, self._end = marks
        # A user's "[SEP]" or "</s>" is text like any other.
        tokenizer.encode_special_tokens = True
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def windows(self, tokens: Sequence[str]) -> Iterator[Window]:
        """Overlapping windows whose kept parts cover each token exactly once."""
        spelt = [plain(token[:_LONGEST_TOKEN]) for token in tokens]
        if len(spelt) > 1 and "".join(spelt).isupper():
            # Capitals single nothing out here, and cased models read them badly.
            cases = [4 if token.isupper() else 0 for token in spelt]
            spelt = [token.lower() for token in spelt]
        else:
            cases = [_case(token) for token in spelt]
        pieces = [self._pieces(token) for token in spelt]
        lengths = [min(len(token), _LONG_WORD) for token in spelt]
        if self.multilingual:
            for place, token in enumerate(spelt):
                if not token.isascii():
                    # Otherwise a word in a script with no capitals has the class of a comma.
                    cases[place] = cases[place] or int(any(map(str.isalpha, token)))
                    lengths[place] = min(len(token) + 2 * len(_SYLLABLE.findall(token)), _LONG_WORD)
        for start, stop, kept in _spans([len(ids) for ids in pieces], self.window - 2):
            span = range(start, stop)
            yield Window(
                ids=[self._start, *(piece for i in span for piece in pieces[i]), self._end],
                cases=[0, *(cases[i] for i in span for _ in pieces[i]), 0],
                lengths=[0, *(lengths[i] for i in span for _ in pieces[i]), 0],
                sizes=[len(pieces[i]) for i in span],
                first=start,
                kept=kept,
            )

    def _split(self, token: str) -> list[int]:
        attached = is_attached(token) or (self.multilingual and _UNSPACED.match(token))
        found = self.tokenizer.encode(token if attached else f" {token}", add_special_tokens=False)
        ids: list[int] = found.ids
        if self.multilingual and attached and (spelt := "".join(found.tokens)).startswith("▁"):
            # SentencePiece puts a space before whatever it is given, and these words have none.
            ids = [piece.id for piece in self.tokenizer.model.tokenize(spelt[1:])]
        # Normalising can leave nothing of a token, and each needs a place to be scored at.
        return ids[: min(_MOST_PIECES, self.window - 2)] or [self._end]


def by_length(lengths: Sequence[float], budget: int) -> list[list[int]]:
    """Indices in batches of similar length, each about `budget` pieces once padded."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > budget:
            batches.append([])
        batches[-1].append(index)
    return batches


def _case(token: str) -> int:
    if token.islower():
        return 1
    if token.isupper() and len(token) > 1:
        return 3
    return 2 if token.lower() != token else 0


def _spans(sizes: list[int], room: int) -> Iterator[tuple[int, int, slice]]:
    edges = [0, *accumulate(sizes)]
    margin = room // 6
    done = 0
    while done < len(sizes):
        start = stop = done
        context = min(margin, room - sizes[done])
        while start > 0 and edges[done] - edges[start - 1] <= context:
            start -= 1
        while stop < len(sizes) and edges[stop + 1] - edges[start] <= room:
            stop += 1
        until = stop
        if stop < len(sizes):
            while until > done + 1 and edges[stop] - edges[until - 1] <= margin:
                until -= 1
        yield start, stop, slice(done - start, until - start)
        done = until


def window_batches(
    pieces: PieceEncoder, texts: Sequence[Sequence[str]], budget: int
) -> Iterator[tuple[list[int], list[Window]]]:
    """Windows of a similar length, after the index of the text that each is from."""
    owned = [(row, window) for row, text in enumerate(texts) for window in pieces.windows(text)]
    for batch in by_length([len(window.ids) for _, window in owned], budget):
        yield [owned[index][0] for index in batch], [owned[index][1] for index in batch]
