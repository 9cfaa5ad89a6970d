"""Text in, emphasis out."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from phraselight.emphasis.result import Emphasis
from phraselight.emphasis.scorer import Ensemble, load_scorer, model_folder
from phraselight.emphasis.selection import Scored, Selection, to_emphasis
from phraselight.emphasis.tokens import tokenize
from phraselight.errors import InputError, PhraselightWarning, UsageError
from phraselight.runtime.threads import in_chunks
from phraselight.text.scripts import has_other_script
from phraselight.text.words import Unit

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
        self._models = [
            name if name == "bundled" else folder.absolute()
            for name, folder in zip(names, folders, strict=True)
        ]

    def __reduce__(self) -> tuple[object, ...]:
        # A running model cannot be pickled, so another process loads it again from its folder.
        return type(self), (self._models,)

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
        (scored,) = self._score([self._checked(text)])
        return to_emphasis(scored, selection.choose(scored))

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
        return (to_emphasis(one, selection.choose(one)) for one in score_many(self, texts))

    def score_tokens(self, tokens: Sequence[str]) -> list[float]:
        """One score, 0 to 1, for each token of a text that is already tokenised."""
        if isinstance(tokens, str):
            raise UsageError("score_tokens takes a list of tokens. For a text, call emphasize.")
        _check_length(len(tokens), "tokens")
        if not all(isinstance(token, str) for token in tokens):
            raise UsageError("score_tokens takes the tokens of one text, each a str.")
        return self._scorer.score([tokens])[0].tolist() if len(tokens) else []

    def _checked(self, text: str) -> str:
        if not isinstance(text, str):
            raise UsageError(f"a text must be a str, not {type(text).__name__}.")
        _check_length(len(text), "characters")
        if not self._warned and has_other_script(text):
            self._warned = True
            warnings.warn(
                "the model knows English. Text in other scripts is kept intact, but which of "
                "its words are stressed is close to chance.",
                PhraselightWarning,
                stacklevel=3,
            )
        return text

    def _score(self, texts: Sequence[str]) -> list[Scored]:
        cut = [tokenize(text) for text in texts]
        scores = iter(self._scorer.score([[token for token, _ in pairs] for pairs in cut if pairs]))
        return [
            _by_word(text, pairs, next(scores) if pairs else ())
            for text, pairs in zip(texts, cut, strict=True)
        ]


def score_many(emphasizer: Emphasizer, texts: Iterable[str]) -> Iterator[Scored]:
    """The scores of each text, with nothing chosen yet: lazily, in order, and on every core."""
    checked: Iterable[str] = map(emphasizer._checked, texts)
    # A list is shared out better between the cores than a stream, whose length is unknown.
    if isinstance(texts, list | tuple):
        checked = list(checked)
    return in_chunks(emphasizer._score, checked, _CHUNK)


def _check_length(length: int, counted: str) -> None:
    if length > LONGEST_TEXT:
        raise InputError(
            f"a text of {length:,} {counted} is over the limit of {LONGEST_TEXT:,}. "
            "Split it into paragraphs."
        )


def _by_word(text: str, tokens: Iterable[tuple[str, Unit]], scores: Iterable[float]) -> Scored:
    """A word scores as its best token."""
    best: dict[Unit, float] = {}
    for (_, unit), score in zip(tokens, scores, strict=True):
        if unit.kind != "punctuation":
            best[unit] = max(float(score), best.get(unit, 0.0))
    return Scored(text, list(best), list(best.values()))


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
