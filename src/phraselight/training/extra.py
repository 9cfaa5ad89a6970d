"""More texts for teachers to score, without any that is held out or excluded."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from phraselight.emphasis.tokens import plain, tokenize
from phraselight.files.decoding import read_text
from phraselight.training.augment import Tokens, augmented
from phraselight.training.labelled import has_token_rows, read_unlabelled
from phraselight.training.settings import Settings, TrainingRun
from phraselight.training.unlabelled import read_short_texts

_SHARED_RUN = 6
"""A text with this many words in a row from an excluded text is taken for a version of it."""


def barred_texts(run: TrainingRun) -> list[Tokens]:
    """The held-out and the excluded texts."""
    excluded = [tokens for path in run.settings.exclude for tokens in _excluded(path)]
    return [text.tokens for text in run.held_out] + excluded


def unlabelled_texts(settings: Settings) -> list[Tokens]:
    unlabelled = []
    for source in settings.unlabelled:
        texts = read_short_texts(source)
        order = np.random.default_rng(settings.seed).permutation(len(texts))
        unlabelled += [_tokens(texts[index]) for index in order[: settings.unlabelled_limit]]
    return unlabelled


def extra_texts(
    originals: Sequence[Tokens],
    copies: int,
    others: Sequence[Tokens],
    barred: Sequence[Tokens],
    seed: int,
) -> list[Tokens]:
    """Variants of the `originals`, and the `others`, without repeats or anything barred."""
    seen = {"", *map(_key, barred)}
    runs = {words for tokens in barred for words in _runs(tokens)}
    # A training text can be an excluded one too, and then its variants are versions of that.
    models = [tokens for tokens in originals if _key(tokens) not in seen]
    seen.update(map(_key, originals))
    kept = []
    for tokens in [*augmented(models, copies, seed), *others]:
        if (key := _key(tokens)) not in seen and runs.isdisjoint(_runs(tokens)):
            seen.add(key)
            kept.append(tokens)
    return kept


def _excluded(path: Path) -> list[Tokens]:
    if path.is_file() and has_token_rows(read_text(path).text):
        return [text.tokens for text in read_unlabelled(path)]
    return [_tokens(text) for text in read_short_texts(path)]


def _tokens(text: str) -> Tokens:
    return tuple(token for token, _ in tokenize(text))


def _words(tokens: Tokens) -> list[str]:
    """The same words whether the data's tokeniser or ours cut the text."""
    return re.findall(r"[^\W_]+", " ".join(map(plain, tokens)).casefold())


def _key(tokens: Tokens) -> str:
    return "".join(_words(tokens))


def _runs(tokens: Tokens) -> Iterable[Tokens]:
    words = _words(tokens)
    return zip(*(words[start:] for start in range(_SHARED_RUN)), strict=False)
