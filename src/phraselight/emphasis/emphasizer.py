"""Text in, emphasis out."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from phraselight.emphasis.result import Emphasis, Word
from phraselight.emphasis.scorer import Ensemble, load_scorer, model_folder
from phraselight.emphasis.selection import Selection
from phraselight.emphasis.tokens import tokenize
from phraselight.errors import InputError, PhraselightWarning, UsageError
from phraselight.runtime.threads import in_chunks
from phraselight.text.words import Unit, has_other_script

ModelName = str | os.PathLike[str]

LONGEST_TEXT = 1_000_000
"""The most characters in one text: about two novels."""

_CHUNK = 16_000
"""The characters that a thread takes at once: enough for short texts of one length to meet."""


class Emphasizer:
    """A loaded emphasis model.

    `model` is the folder of a trained model, or several folders, whose scores are averaged.
    The default, also named "bundled", is the model inside the package.
    """

    def __init__(self, model: ModelName | Sequence[ModelName] | None = None) -> None:
        names = [model] if isinstance(model, str | os.PathLike) else model or ["bundled"]
        folders = [model_folder(name if isinstance(name, str) else Path(name)) for name in names]
        scorers = [load_scorer(folder) for folder in folders]
        self._scorer = scorers[0] if len(scorers) == 1 else Ensemble(scorers)
        self._warned = False

    def emphasize(
        self,
        text: str,
        *,
        top: int | None = None,
        share: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> Emphasis:
        """Score the words of `text`, and choose which to stress.

        By default that is the few best: at least one, and at most about a third. `top` sets their
        number and `share` their share. Words or phrases in `always` and `never` override the model.
        """
        selection = Selection.of(top=top, share=share, always=always, never=never)
        return self._emphasize([self._checked(text)], selection)[0]

    def emphasize_many(
        self,
        texts: Iterable[str],
        *,
        top: int | None = None,
        share: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> Iterator[Emphasis]:
        """As `emphasize`, for each text: lazily, in order, and on every core."""
        if isinstance(texts, str):
            raise UsageError("emphasize_many takes several texts. For one, call emphasize.")
        selection = Selection.of(top=top, share=share, always=always, never=never)
        checked: Iterable[str] = map(self._checked, texts)
        if isinstance(texts, list | tuple):
            checked = list(checked)
        return in_chunks(lambda chunk: self._emphasize(chunk, selection), checked, _CHUNK)

    def score_tokens(self, tokens: Sequence[str]) -> list[float]:
        """One score, 0 to 1, for each token of a text that is already tokenised."""
        if isinstance(tokens, str):
            raise UsageError("score_tokens takes a list of tokens. For a text, call emphasize.")
        if len(tokens) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(tokens):,} tokens is over the limit of {LONGEST_TEXT:,}. "
                "Split it into paragraphs."
            )
        if not all(isinstance(token, str) for token in tokens):
            raise UsageError("score_tokens takes the tokens of one text, each a str.")
        return self._scorer.score([tokens])[0].tolist() if len(tokens) else []

    def _checked(self, text: str) -> str:
        if not isinstance(text, str):
            raise UsageError(f"a text must be a str, not {type(text).__name__}.")
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(text):,} characters is over the limit of {LONGEST_TEXT:,}. "
                "Split it into paragraphs."
            )
        if not self._warned and has_other_script(text):
            self._warned = True
            warnings.warn(
                "the model knows English. Text in other scripts is kept intact, but which of "
                "its words are stressed is close to chance.",
                PhraselightWarning,
                stacklevel=3,
            )
        return text

    def _emphasize(self, texts: Sequence[str], selection: Selection) -> list[Emphasis]:
        cut = [tokenize(text) for text in texts]
        scored = iter(self._scorer.score([[token for token, _ in pairs] for pairs in cut if pairs]))
        return [
            _chosen(text, [unit for _, unit in pairs], next(scored) if pairs else (), selection)
            for text, pairs in zip(texts, cut, strict=True)
        ]


def _chosen(
    text: str, units: Sequence[Unit], token_scores: Iterable[float], selection: Selection
) -> Emphasis:
    best: dict[Unit, float] = {}
    for unit, score in zip(units, token_scores, strict=True):
        if unit.kind != "punctuation":
            best[unit] = max(float(score), best.get(unit, 0.0))
    words, scores = list(best), list(best.values())
    chosen = selection.choose(words, scores)
    return Emphasis(
        text,
        tuple(
            Word(word.text, word.start, word.end, scores[index], index in chosen)
            for index, word in enumerate(words)
        ),
    )


@cache
def bundled() -> Emphasizer:
    """The bundled model, loaded once."""
    return Emphasizer()


def emphasize(
    text: str,
    *,
    top: int | None = None,
    share: float | None = None,
    always: Iterable[str] = (),
    never: Iterable[str] = (),
) -> Emphasis:
    """Choose the words to stress in `text`, with the bundled model. See `Emphasizer.emphasize`."""
    return bundled().emphasize(text, top=top, share=share, always=always, never=never)
