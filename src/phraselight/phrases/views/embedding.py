"""Running views over items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from phraselight.errors import ModelError, UsageError, require_extra
from phraselight.phrases.items import Items
from phraselight.phrases.views.catalog import (
    PRESETS,
    SPELLING,
    Part,
    View,
    choose_views,
    preset_of,
    suited,
)
from phraselight.phrases.views.encoders import spelling
from phraselight.phrases.views.encoders.bundled import bundled_digest, is_bundled
from phraselight.phrases.views.encoders.encoder import Encoded, Fills, Text, Vectors
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.phrases.views.own_pictures import encode_files
from phraselight.pictures.generators import PAPER, Generator, choose_generator
from phraselight.pictures.store import generated
from phraselight.runtime.hub import fetched_revision
from phraselight.runtime.workers import Workers
from phraselight.text.language import detect_language, language_code


@dataclass
class Description:
    """What the views made of some items, a row for each."""

    vectors: list[Vectors] = field(default_factory=list)
    """A matrix of unit rows for each view."""
    fills: Fills | None = None
    """The words for each item's blank, if a view has one."""
    pictures: list[Path | None] | None = None
    stand_ins: dict[str, Vectors] = field(default_factory=dict)
    """What a blocked picture reads as, by the number of its part."""


@dataclass(frozen=True)
class Describer:
    """All that decides the vectors."""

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
    ) -> "Describer":
        code = None if language is None else language_code(language)
        views = choose_views(by)
        describer = cls(views, choose_generator(generator, steps, seed), code, preset_of(by))
        if (generator, steps, seed) != (None,) * 3 and not describer.reads("generated picture"):
            raise UsageError(
                "generator, steps and seed are for generated pictures, and no view reads those. "
                "Add one, as in --by look, or leave them out."
            )
        return describer

    def fitted(self, items: Items, *, fade_kind: bool = True) -> "Describer":
        """With the list's language, and the preset's views as they suit this list."""
        phrases = items.phrases
        language = self.language or detect_language(phrases)
        words = sum(phrase.count(" ") + 1 for phrase in phrases) / max(1, len(phrases))
        # Whoever gives contexts gives them for the kind view.
        if not fade_kind or any(item.context for item in items.distinct):
            words = 1
        own = PRESETS.get(self.preset, ())
        views = (suited(view, language, words) if view in own else view for view in self.views)
        return replace(self, views=tuple(filter(None, views)), language=language)

    @property
    def weights(self) -> list[float]:
        return [view.weight for view in self.views]

    @property
    def parts(self) -> list[Part]:
        return [part for view in self.views for part in view.parts]

    def reads(self, source: str) -> bool:
        return any(part.reads == source for part in self.parts)

    def check(self, *, pictures: bool, contexts: bool) -> None:
        """Fail unless what is given and what the views read agree."""
        for view in self.views:
            if not all(map(is_bundled, view.models)):
                named = "best" if self.preset == "best" else view.name
                require_extra("models", f"Reading phrases by {named}")
        if self.reads("own picture") and not pictures:
            raise UsageError("the picture view needs pictures. Name their column with --pictures.")
        if pictures and not self.reads("own picture"):
            raise UsageError("no view reads the pictures. Add one, as in --by topic+picture.")
        if contexts and not any(part.pooling == "blank" for part in self.parts):
            raise UsageError("only the kind view reads a context. Add it, as in --by kind+topic.")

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

    def describe(
        self, items: Items, workers: Workers, stand_ins: Mapping[str, Vectors] | None = None
    ) -> Description:
        self.revisions()
        description = Description(stand_ins=dict(stand_ins or {}))
        # Users' files come first: a bad one is then reported before the other views' work.
        order = sorted(self.views, key=lambda view: view.parts[0].reads != "own picture")
        made: dict[View, Vectors] = {}
        # A bundled encoder gives topic and kind in one pass.
        bundled: dict[str, Encoded] = {}
        for view in order:
            blocks = [self._part(part, items, workers, description, bundled) for part in view.parts]
            made[view] = normalised(blocks[0] if len(blocks) == 1 else np.hstack(blocks))
        description.vectors = [made[view] for view in self.views]
        return description

    def _part(
        self,
        part: Part,
        items: Items,
        workers: Workers,
        found: Description,
        bundled: dict[str, Encoded],
    ) -> Vectors:
        if part.pooling == SPELLING:
            return spelling.spelling_vectors(items.phrases)
        encoder = EncoderSpec(part.pooling, part.model)
        if part.reads == "own picture":
            paths = [item.picture for item in items.distinct]
            found.pictures = [Path(path) for path in paths]
            return encode_files(encoder, paths, workers, items.place_of)
        texts = _texts(part, items, workers)
        if part.reads == "generated picture":
            pictures = generated(["".join(text) for text in texts], self.generator, workers)
            found.pictures = found.pictures or pictures
            key = str(self.parts.index(part))
            vectors, found.stand_ins[key] = _encode_generated(
                encoder, pictures, workers, items, found.stand_ins.get(key)
            )
            return vectors
        encoded = bundled.get(part.model) or encoder.encode_texts(texts, workers)
        if is_bundled(part.model):
            bundled[part.model] = encoded
        if part.pooling not in ("blank", "head"):
            return encoded.vectors
        found.fills = encoded.fills
        return encoded.vectors if encoded.kinds is None else encoded.kinds


def normalised(vectors: Vectors) -> Vectors:
    """Scale each row to length 1, in place. A row of zeros stays so."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-12)[:, None]
    return vectors


def _texts(part: Part, items: Items, workers: Workers) -> list[Text]:
    before, after = part.prompt.split("{}")
    if part.keywords:
        keywords = resolve_name("phraselight.research.visual.views:keywords")
        found = zip(items.phrases, keywords(items.phrases, part.keywords, workers), strict=True)
        return [Text(before, phrase, after.format(keywords=words)) for phrase, words in found]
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
