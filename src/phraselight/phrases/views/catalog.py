"""The views of a phrase, as data, and the `by` syntax that picks and joins them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from phraselight.errors import UsageError, spell
from phraselight.phrases.views.encoders.bundled import ENGLISH, MULTILINGUAL
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, MINILM
from phraselight.runtime.revision import lasting_name

SPELLING = "spelling"
MPNET = "sentence-transformers/all-mpnet-base-v2"
CLIP = "openai/clip-vit-base-patch32"
SIGLIP = "google/siglip-base-patch16-224"

KIND_PROMPT = f"{BLANK_MARK} such as {{}}."
PHOTO = "A photo of {}."


@dataclass(frozen=True)
class Part:
    """One model's vector of a phrase. Saved groups store these fields."""

    pooling: str
    """Which state is the vector. `EncoderSpec.load` has an encoder for each."""
    model: str
    prompt: str = "{}"
    reads: Literal["text", "generated picture", "own picture"] = "text"
    keywords: str = ""
    """The masked language model that fills a contextual prompt's keywords."""


@dataclass(frozen=True)
class View:
    """One way of describing a phrase: its parts' vectors, joined raw and normalised once."""

    name: str
    parts: tuple[Part, ...]
    weight: float = 1.0
    """What its unit vectors are multiplied by, beside the other views'."""

    @property
    def models(self) -> list[str]:
        names = [part.model for part in self.parts] + [part.keywords for part in self.parts]
        return list(dict.fromkeys(filter(None, names)))

    def using(self, models: dict[str, str]) -> "View":
        """This view with some of its models replaced."""
        swap = {old: lasting_name(new) for old, new in models.items()}
        parts = [
            replace(p, model=swap.get(p.model, p.model), keywords=swap.get(p.keywords, p.keywords))
            for p in self.parts
        ]
        return replace(self, parts=tuple(parts))


def _contextual(part: Part) -> Part:
    prompt = "A photo of {}, a {keywords}."
    return replace(part, prompt=prompt, keywords="google-bert/bert-base-uncased")


_CLIP_TEXT = Part("clip-text", CLIP, PHOTO)
_CLIP_IMAGE = Part("image", CLIP, PHOTO, "generated picture")
_VIT_IMAGE = replace(_CLIP_IMAGE, model="google/vit-base-patch32-224-in21k")
_ROBERTA = Part("pooler", "FacebookAI/roberta-base")
_UCTOPIC = Part("entity-head", "JiachengLi/uctopic-base")

_PARTS = {
    "topic": (Part("sentence", MINILM),),
    "kind": (Part("blank", "distilbert/distilbert-base-uncased", KIND_PROMPT),),
    "visual": (replace(_CLIP_TEXT, model=SIGLIP),),
    "picture": (Part("image", SIGLIP, reads="own picture"),),
    "look": (_CLIP_TEXT, _CLIP_IMAGE),
    SPELLING: (Part(SPELLING, ""),),
    # The other systems in the tables of Hsu et al. 2023.
    "clip-text": (_CLIP_TEXT,),
    "clip-image": (_CLIP_IMAGE,),
    "bert": (Part("pooler", "google-bert/bert-base-cased"),),
    "bert-large": (Part("pooler", "google-bert/bert-large-cased"),),
    "roberta": (_ROBERTA,),
    "roberta-large": (Part("pooler", "FacebookAI/roberta-large"),),
    "luke": (Part("entity", "studio-ousia/luke-base"),),
    "luke-large": (Part("entity", "studio-ousia/luke-large"),),
    "phrase-bert": (Part("sentence", "whaleloops/phrase-bert"),),
    "uctopic": (_UCTOPIC,),
    "vit-image": (_VIT_IMAGE,),
    "roberta-vit": (_ROBERTA, _VIT_IMAGE),
    "uctopic-contextual": (_contextual(_UCTOPIC),),
    "clip-text-contextual": (_contextual(_CLIP_TEXT),),
    "look-contextual-text": (_contextual(_CLIP_TEXT), _CLIP_IMAGE),
    "look-contextual-image": (_CLIP_TEXT, _contextual(_CLIP_IMAGE)),
    "look-contextual": (_contextual(_CLIP_TEXT), _contextual(_CLIP_IMAGE)),
}
VIEWS = {name: View(name, parts) for name, parts in _PARTS.items()}


def bundled_topic(multilingual: bool) -> View:
    return View("topic", (Part("mean", MULTILINGUAL if multilingual else ENGLISH),))


_KIND_WEIGHT = 0.85
PRESETS = {
    "auto": (
        View("kind", (Part("head", ENGLISH),), _KIND_WEIGHT),
        bundled_topic(multilingual=False),
    ),
    "best": (replace(VIEWS["kind"], weight=_KIND_WEIGHT), View("topic", (Part("mean", MPNET),))),
}
"""The views for a list of English names. `Embedder.fitted` adapts them to any other list."""


def best_for_names(words: float) -> tuple[View, View]:
    """What `best` clusters English names of this mean length by, beside its topic.

    Single words are mostly things, which their look tells apart. Longer names are often of people
    and firms, where the kind says more. The tuning sets chose the weights.
    """
    kind = float(np.interp(words, [1.5, 2.0], [_KIND_WEIGHT, 1.1]))
    return replace(VIEWS["kind"], weight=kind), replace(VIEWS["visual"], weight=1.3)


# A "+" in a folder's name joins nothing, unless what follows could be a view.
_SEPARATOR = re.compile(r"\+(?=\s*[A-Za-z-]*\s*(?:[=+]|$))")


def preset_of(by: str) -> str:
    """Which of auto, best and spelling is named, or "" if none is."""
    names = {term.strip() for term in _SEPARATOR.split(by)}
    return next((name for name in (*PRESETS, SPELLING) if name in names), "")


def choose_views(by: str) -> tuple[View, ...]:
    """Parse "kind+topic", or "topic=MODEL". A view with two models takes "NAME=FIRST,SECOND"."""
    if not isinstance(by, str):
        raise _wrong(f'{spell("by")} must be a str such as "kind+topic", not {by!r}.')
    views: list[View] = []
    for term in _SEPARATOR.split(by):
        name, equals, given = (part.strip() for part in term.partition("="))
        if equals and name in (*PRESETS, SPELLING):
            raise _wrong(f"{name} takes no model. Name your own as in topic=MODEL.")
        if name in PRESETS:
            if name != preset_of(by):
                raise _wrong("auto and best do not go together. Choose one of them.")
            views += PRESETS[name]
            continue
        if name not in VIEWS:
            raise _wrong(
                f'unknown view "{name}". Choose from: {", ".join([*PRESETS, *VIEWS])}. '
                "Join them with +, and name your own model as in topic=MODEL."
            )
        view = VIEWS[name]
        models = given.split(",", len(view.models) - 1) if equals else []
        if not all(models):
            raise _wrong(f'"{term}" names no model. Give a hub id or a folder after the =.')
        views.append(view.using(dict(zip(view.models, models, strict=False))))
    # Sorted, so that "kind+topic" and "topic+kind" give the same result.
    return tuple(sorted(set(views), key=repr))


def _wrong(message: str) -> UsageError:
    return UsageError(message, option="by")
