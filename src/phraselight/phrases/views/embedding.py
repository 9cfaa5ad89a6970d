"""Choosing the views that suit a list, and running them over its items."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from phraselight.errors import ModelError, UsageError, require_extra, spell
from phraselight.phrases.items import Items
from phraselight.phrases.views.catalog import (
    PRESETS,
    SPELLING,
    VIEWS,
    Part,
    View,
    best_for_names,
    bundled_topic,
    choose_views,
    preset_of,
)
from phraselight.phrases.views.encoders.bundled import bundled_digest, is_bundled
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, Encoded, Fills, Text, Vectors
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.phrases.views.encoders.spelling import spelling_vectors
from phraselight.phrases.views.languages import is_mixed
from phraselight.phrases.views.own_pictures import encode_files
from phraselight.pictures.generators import PAPER, Generator, choose_generator
from phraselight.pictures.store import generated
from phraselight.runtime.hub import fetched_revision
from phraselight.runtime.workers import Workers
from phraselight.text.language import ENGLISH, detect_language, language_code

log = logging.getLogger(__name__)

_MULTILINGUAL_TOPIC = bundled_topic(multilingual=True)
_NAME_WORDS, _SENTENCE_WORDS = 2.3, 3.5
"""Between these mean lengths, the views for names fade out. Kind would describe the grammar."""
_KEYWORDS = 3


@dataclass
class Embeddings:
    """What the views made of some items, a row for each."""

    vectors: list[Vectors] = field(default_factory=list)
    """A matrix of unit rows for each view."""
    fills: Fills | None = None
    """The words for each item's blank, if a view has one."""
    pictures: list[Path | None] | None = None
    stand_ins: dict[str, Vectors] = field(default_factory=dict)
    """The vector that stands in for a blocked picture, by the number of its part."""


@dataclass(frozen=True)
class Embedder:
    """Everything that decides the vectors. Saved groups store these fields."""

    views: tuple[View, ...]
    generator: Generator = PAPER
    language: str | None = None
    preset: str = ""
    """auto, best or spelling, if the views came from one of those."""

    @classmethod
    def of(
        cls,
        by: str,
        generator: str | None = None,
        steps: int | None = None,
        seed: int | None = None,
        language: str | None = None,
    ) -> "Embedder":
        code = None if language is None else language_code(language)
        views = choose_views(by)
        embedder = cls(views, choose_generator(generator, steps, seed), code, preset_of(by))
        if (generator, steps, seed) != (None,) * 3 and not embedder.reads("generated picture"):
            raise UsageError(
                f"{spell('generator')}, {spell('steps')} and {spell('seed')} are for generated "
                f"pictures, which no view reads. Leave them out, or give {spell('by', 'look')}.",
                option="by",
            )
        return embedder

    def for_language(self, phrases: Sequence[str]) -> "Embedder":
        """With the main language. Unless all is English, a preset has one multilingual view."""
        language = self.language or detect_language(phrases)
        if self.preset not in PRESETS or self.language == ENGLISH:
            return replace(self, language=language)
        if language == ENGLISH:
            if not is_mixed(phrases):
                return replace(self, language=language)
            log.info("Found several languages, so the encoder is multilingual.")
        kind, topic = PRESETS[self.preset]
        kept = (view for view in self.views if view not in (kind, VIEWS["visual"]))
        views = [_MULTILINGUAL_TOPIC if view == topic else view for view in kept]
        return replace(self, views=tuple(views), language=language)

    def fitted(self, items: Items, *, clustering: bool = True) -> "Embedder":
        """With a preset's views adapted to the list's language and the length of its phrases.

        Only `clustering` gains by the slow visual view, as codes and duplicates go by the topic.
        """
        phrases = items.phrases
        embedder = self.for_language(phrases)
        kind = PRESETS.get(self.preset, [None])[0]
        # Whoever gives contexts gives them for the kind view.
        if kind not in embedder.views or any(item.context for item in items.distinct):
            return embedder
        others = [view for view in embedder.views if view != kind]
        adds_visual = self.preset == "best" and clustering and VIEWS["visual"] not in others
        words = sum(phrase.count(" ") + 1 for phrase in phrases) / max(1, len(phrases))
        fade = np.interp(words, [_NAME_WORDS, _SENTENCE_WORDS], [1, 0]).item() ** 0.5
        for view in best_for_names(words) if adds_visual else PRESETS[self.preset][:1]:
            if weight := round(view.weight * fade, 2):
                others.append(replace(view, weight=weight))
        return replace(embedder, views=tuple(sorted(others, key=repr)))

    @property
    def weights(self) -> list[float]:
        return [view.weight for view in self.views]

    @property
    def parts(self) -> list[Part]:
        return [part for view in self.views for part in view.parts]

    @property
    def is_multilingual(self) -> bool:
        return self.language not in (None, ENGLISH) or _MULTILINGUAL_TOPIC in self.views

    def reads(self, source: str) -> bool:
        return any(part.reads == source for part in self.parts)

    def check(self, *, pictures: bool, contexts: bool) -> None:
        """Fail unless the views' libraries are installed, and they read just what is given."""
        for view in self.views:
            if not all(map(is_bundled, view.models)):
                named = "best" if self.preset == "best" else view.name
                require_extra("models", f"Reading phrases by {named}")
        if self.reads("own picture") and not pictures:
            cure = f"Give them with {spell('pictures')}."
            raise UsageError(f"the picture view needs pictures. {cure}", option="pictures")
        if pictures and not self.reads("own picture"):
            cure = f"Add one, as in {spell('by', 'topic+picture')}."
            raise UsageError(f"no view reads the pictures. {cure}", option="by")
        if contexts and not any(part.pooling == "blank" for part in self.parts):
            cure = f"Add it, as in {spell('by', 'kind+topic')}."
            raise UsageError(f"only the kind view reads a context. {cure}", option="by")

    def revisions(self) -> dict[str, str]:
        """The version of each model. This finds a missing one before any long work starts."""
        found = {
            name: bundled_digest(name) if is_bundled(name) else fetched_revision(name)
            for view in self.views
            for name in view.models
        }
        if self.reads("generated picture"):
            require_extra("imagine", "Generating pictures")
            found[self.generator.model] = self.generator.revision()
        return found

    def embed(
        self, items: Items, workers: Workers, stand_ins: Mapping[str, Vectors] | None = None
    ) -> Embeddings:
        self.revisions()
        found = Embeddings(stand_ins=dict(stand_ins or {}))

        @cache
        def bundled(model: str) -> Encoded:
            """One pass gives both the topic and the kind."""
            texts = [Text("", phrase, "") for phrase in items.phrases]
            return EncoderSpec("mean", model).encode_texts(texts, workers)

        made: dict[View, Vectors] = {}
        # Users' files come first: a bad one is then reported before the other views' work.
        for view in sorted(self.views, key=lambda view: view.parts[0].reads != "own picture"):
            blocks = [self._part(part, items, workers, found, bundled) for part in view.parts]
            made[view] = normalised(blocks[0] if len(blocks) == 1 else np.hstack(blocks))
        found.vectors = [made[view] for view in self.views]
        return found

    def _part(
        self,
        part: Part,
        items: Items,
        workers: Workers,
        found: Embeddings,
        bundled: Callable[[str], Encoded],
    ) -> Vectors:
        """One part's raw vectors. Its fills and pictures go into `found`."""
        if part.pooling == SPELLING:
            return spelling_vectors(items.phrases)
        encoder = EncoderSpec(part.pooling, part.model)
        if part.reads == "own picture":
            paths = [item.picture for item in items.distinct]
            found.pictures = [Path(path) for path in paths]
            return encode_files(encoder, paths, workers, items.place_of)
        if part.reads == "generated picture":
            prompts = ["".join(text) for text in _prompts(part, items, workers)]
            pictures, key = generated(prompts, self.generator, workers), str(self.parts.index(part))
            found.pictures = found.pictures or pictures
            vectors, found.stand_ins[key] = _encode_generated(
                encoder, pictures, workers, items, found.stand_ins.get(key)
            )
            return vectors
        if is_bundled(part.model):
            encoded = bundled(part.model)
        else:
            encoded = encoder.encode_texts(_prompts(part, items, workers), workers)
        if part.pooling not in ("blank", "head"):
            return encoded.vectors
        found.fills = encoded.fills
        return encoded.vectors if encoded.kinds is None else encoded.kinds


def normalised(vectors: Vectors) -> Vectors:
    """Scale each row to length 1, in place. A row of zeros stays so."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-12)[:, None]
    return vectors


def _prompts(part: Part, items: Items, workers: Workers) -> list[Text]:
    before, after = part.prompt.split("{}")
    if part.keywords:
        questions = [Text("", phrase, f" is a {BLANK_MARK}.") for phrase in items.phrases]
        fills = EncoderSpec("blank", part.keywords).encode_texts(questions, workers).fills
        assert fills is not None
        return [
            Text(before, phrase, after.format(keywords=", ".join(words[:_KEYWORDS])))
            for phrase, words in zip(items.phrases, fills.words, strict=True)
        ]
    reads_context = part.pooling == "blank"
    return [
        Text(f"{context} {before}" if context and reads_context else before, phrase, after)
        for phrase, context, _ in items.distinct
    ]


def _encode_generated(
    encoder: EncoderSpec,
    pictures: Sequence[Path | None],
    workers: Workers,
    items: Items,
    stand_in: Vectors | None,
) -> tuple[Vectors, Vectors]:
    """The vectors, and the stand-in for blocked pictures: the mean, which pulls to no group."""
    made = [index for index, path in enumerate(pictures) if path]
    if not made and stand_in is None:
        raise ModelError("the generator blocked every picture. Try another seed or generator.")
    paths = [str(pictures[index]) for index in made]
    found = encode_files(encoder, paths, workers, lambda index: items.place_of(made[index]))
    stand_in = found.mean(0) if stand_in is None else stand_in
    vectors = np.tile(stand_in, (len(pictures), 1))
    if made:
        vectors[made] = found
    return vectors, stand_in
