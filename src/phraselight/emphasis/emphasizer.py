"""Text in, emphasis out."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from threading import Lock

from phraselight.emphasis.manifest import describe
from phraselight.emphasis.ranking import Ranking
from phraselight.emphasis.result import Emphasis
from phraselight.emphasis.scorer import (
    BUNDLED,
    MULTILINGUAL,
    Scorer,
    load_scorer,
    model_folder,
    predict,
)
from phraselight.emphasis.selection import Scored, Selection, to_emphasis
from phraselight.emphasis.tokens import Prediction, tokenize
from phraselight.errors import InputError, UsageError, warn
from phraselight.runtime.threads import in_chunks
from phraselight.text.language import ENGLISH, detect_language, language_tag, passage_languages
from phraselight.text.places import spared_words
from phraselight.text.scripts import has_other_script
from phraselight.text.words import Unit, with_signs

ModelName = str | os.PathLike[str]

LONGEST_TEXT = 1_000_000
"""The most characters in one text: about two novels."""

_CHUNK = 16_000
"""The characters that a thread takes at once: enough for short texts of one length to meet."""


class Emphasizer:
    """A loaded emphasis model.

    `model` is the folder of a trained model, or several folders, whose scores are averaged.
    The default, also named "bundled", is the model inside the package for each text's language.
    """

    def __init__(self, model: ModelName | Sequence[ModelName] | None = None) -> None:
        names = [model] if isinstance(model, str | os.PathLike) else model or ["bundled"]
        folders = [model_folder(name if isinstance(name, str) else Path(name)) for name in names]
        self._scorers = [load_scorer(folder) for folder in folders]
        self._multilingual: Scorer | None = None
        self._loading = Lock()
        self._calibrated = {*folders} <= {BUNDLED, MULTILINGUAL}
        self._english_only = not all(
            name == "bundled" or describe(folder).get("multilingual")
            for name, folder in zip(names, folders, strict=True)
        )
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
        density: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
        language: str | None = None,
    ) -> Emphasis:
        """Score the words of `text`, and choose which to stress.

        By default that is the few best: at least one, and about a third at most. `top` sets their
        number and `share` their share. `density` takes the text for a whole document, and stresses
        that share of it. Words or phrases in `always` and `never` override the model. A word
        brings its negation, and the rest of its term, amount or name.

        `language` is a code such as "de". Without it, the language is detected.
        """
        selection = Selection.of(top=top, share=share, density=density, always=always, never=never)
        (scored,) = self._score([self._checked(text)], _language_of(language))
        return _select(selection, scored)

    def emphasize_many(
        self,
        texts: Iterable[str],
        *,
        top: int | None = None,
        share: float | None = None,
        density: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
        language: str | None = None,
    ) -> Iterator[Emphasis]:
        """As `emphasize`, for each text: lazily, in order, and on every core."""
        if isinstance(texts, str):
            raise UsageError("emphasize_many takes several texts. For one, call emphasize.")
        selection = Selection.of(top=top, share=share, density=density, always=always, never=never)
        return (_select(selection, scored) for scored in score_many(self, texts, language))

    def score_tokens(self, tokens: Sequence[str], *, language: str | None = None) -> list[float]:
        """One score, 0 to 1, for each token of a text that is already tokenised."""
        if isinstance(tokens, str):
            raise UsageError("score_tokens takes a list of tokens. For a text, call emphasize.")
        _check_length(len(tokens), "tokens")
        if not all(isinstance(token, str) for token in tokens):
            raise UsageError("score_tokens takes the tokens of one text, each a str.")
        scorers = self._scorers_for(_is_english(_language_of(language)(" ".join(tokens))))
        return predict(scorers, [tokens])[0].scores.tolist() if len(tokens) else []

    def _checked(self, text: str) -> str:
        if not isinstance(text, str):
            raise UsageError(f"a text must be a str, not {type(text).__name__}.")
        _check_length(len(text), "characters")
        if self._english_only and has_other_script(text):
            self._english_only = False
            warn(
                "the model knows English. Text in other scripts is kept intact, but which of its "
                "words are stressed is close to chance. The bundled model knows other languages."
            )
        return text

    def _scorers_for(self, english: bool) -> list[Scorer]:
        if english or "bundled" not in self._models:
            return self._scorers
        with self._loading:
            self._multilingual = self._multilingual or load_scorer(MULTILINGUAL)
        return [
            self._multilingual if model == "bundled" else scorer
            for model, scorer in zip(self._models, self._scorers, strict=True)
        ]

    def _score(self, texts: Sequence[str], language_of: Callable[[str], str]) -> list[Scored]:
        cut = [(text, tokenize(text), language_of(text)) for text in texts]
        batches: dict[bool, list[list[str]]] = {}
        for _, tokens, language in cut:
            if tokens:
                batches.setdefault(_is_english(language), []).append([token for token, _ in tokens])
        found = {key: iter(predict(self._scorers_for(key), part)) for key, part in batches.items()}
        scored = []
        for text, tokens, language in cut:
            by_word = _by_word(tokens, next(found[_is_english(language)])) if tokens else {}
            words = list(with_signs(text, by_word))
            scores, links = [*zip(*by_word.values(), strict=True)] or [(), ()]
            scored.append(Scored(text, words, scores, language, self._calibrated, links=links))
        return scored


def score_many(
    emphasizer: Emphasizer, texts: Iterable[str], language: str | None = None
) -> Iterator[Scored]:
    """The scores of separate texts, with nothing chosen: lazily, in order, and on every core."""
    checked: Iterable[str] = map(emphasizer._checked, texts)
    # A list is shared out better between the cores than a stream, whose length is unknown.
    if isinstance(texts, list | tuple):
        checked = list(checked)
    work = partial(emphasizer._score, language_of=_language_of(language))
    return in_chunks(work, checked, _CHUNK)


def score_passages(
    emphasizer: Emphasizer, texts: Sequence[str], language: str | None = None
) -> Iterator[Scored]:
    """As `score_many`, for the passages of one document, whose language is judged as a whole."""
    if language is not None:
        return score_many(emphasizer, texts, language)
    checked = [emphasizer._checked(text) for text in texts]
    languages = dict(zip(checked, passage_languages(checked), strict=True))
    return in_chunks(partial(emphasizer._score, language_of=languages.__getitem__), checked, _CHUNK)


def _language_of(language: str | None) -> Callable[[str], str]:
    if language is None:
        return detect_language
    tag = language_tag(language)
    return lambda _: tag


def _is_english(language: str) -> bool:
    return language[:2] == ENGLISH


def _select(selection: Selection, scored: Scored) -> Emphasis:
    """The words of a text that has no markup, by the rules that a document's `Draft` applies."""
    scored = replace(scored, spared=spared_words(scored.text, scored.words))
    if selection.density is None:
        return to_emphasis(scored, selection.choose(scored))
    (chosen,) = Ranking([scored], [set()]).cut(selection.density, [selection.fixed(scored)])
    return to_emphasis(scored, chosen)


def _check_length(length: int, counted: str) -> None:
    if length > LONGEST_TEXT:
        raise InputError(
            f"a text of {length:,} {counted} is over the limit of {LONGEST_TEXT:,}. "
            "Split it into paragraphs."
        )


def _by_word(
    tokens: Sequence[tuple[str, Unit]], prediction: Prediction
) -> dict[Unit, tuple[float, float]]:
    """Each word's score, which is its best token's, and its link, which is its first token's."""
    links = [0.0] * len(tokens) if prediction.links is None else prediction.links.tolist()
    words: dict[Unit, tuple[float, float]] = {}
    for (_, unit), score, link in zip(tokens, prediction.scores.tolist(), links, strict=True):
        if unit in words:
            words[unit] = max(score, words[unit][0]), words[unit][1]
        elif unit.kind != "punctuation":
            words[unit] = score, link
    return words


@cache
def bundled() -> Emphasizer:
    """The bundled model, loaded once."""
    return Emphasizer()


def emphasize(
    text: str,
    *,
    top: int | None = None,
    share: float | None = None,
    density: float | None = None,
    always: Iterable[str] = (),
    never: Iterable[str] = (),
    language: str | None = None,
) -> Emphasis:
    """Choose the words to stress in `text`, with the bundled model. See `Emphasizer.emphasize`."""
    return bundled().emphasize(
        text, top=top, share=share, density=density, always=always, never=never, language=language
    )
