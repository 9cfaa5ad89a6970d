"""The views of a phrase, as data, and the `--by` syntax that picks and joins them."""

import re
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Literal

from phraselight.errors import UsageError
from phraselight.phrases.views.encoders.bundled import ENGLISH, MULTILINGUAL
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, MINILM
from phraselight.runtime.revision import lasting_name

DEFAULT = "kind+topic"
SPELLING = "spelling"
MPNET = "sentence-transformers/all-mpnet-base-v2"

KIND_PROMPT = f"{BLANK_MARK} such as {{}}."
PHOTO = "A photo of {}."

_CLIP = "openai/clip-vit-base-patch32"
VIT = "google/vit-base-patch32-224-in21k"


@dataclass(frozen=True)
class Part:
    """One model's reading of a phrase."""

    pooling: str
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


CLIP_TEXT = Part("clip-text", _CLIP, PHOTO)
CLIP_IMAGE = Part("image", _CLIP, PHOTO, "generated picture")

_PARTS = {
    "topic": (Part("sentence", MINILM),),
    "kind": (Part("blank", "distilbert/distilbert-base-uncased", KIND_PROMPT),),
    "picture": (Part("image", VIT, reads="own picture"),),
    "look": (CLIP_TEXT, CLIP_IMAGE),
    SPELLING: (Part(SPELLING, ""),),
}
VIEWS = {name: View(name, parts) for name, parts in _PARTS.items()}

_KIND_WEIGHT = 0.85
_NAME_WORDS, _SENTENCE_WORDS = 2.3, 3.5
"""Between these mean lengths, kind fades out: on a query or a sentence it describes the grammar."""

PRESETS = {
    "auto": (
        View("kind", (Part("head", ENGLISH),), _KIND_WEIGHT),
        View("topic", (Part("mean", ENGLISH),)),
    ),
    "best": (replace(VIEWS["kind"], weight=_KIND_WEIGHT), View("topic", (Part("mean", MPNET),))),
}
"""Views that suit themselves to a list. These are their forms for English names."""
_ANY_LANGUAGE = View("topic", (Part("mean", MULTILINGUAL),))

# A "+" in a folder's name joins nothing, unless what follows could be a view.
_JOINT = re.compile(r"\+(?=\s*[A-Za-z-]*\s*(?:[=+]|$))")


def all_views() -> dict[str, View]:
    """With the paper's baselines, which this imports."""
    return {**VIEWS, **resolve_name("phraselight.research.visual.views:VIEWS")}


def suited(view: View, language: str, mean_words: float) -> View | None:
    """What a preset's view becomes for a list, or None if it would not help there."""
    if view.name == "topic":
        return view if language == "en" else _ANY_LANGUAGE
    share = min(1, (_SENTENCE_WORDS - mean_words) / (_SENTENCE_WORDS - _NAME_WORDS))
    weight = round(view.weight * share**0.5, 2) if share > 0 and language == "en" else 0
    return replace(view, weight=weight) if weight else None


def preset_of(by: str) -> str:
    """Which of auto, best and spelling is named, or "" if none is."""
    names = {term.strip() for term in _JOINT.split(by)}
    return next((name for name in (*PRESETS, SPELLING) if name in names), "")


def choose_views(by: str) -> tuple[View, ...]:
    """Read "kind+topic", or "topic=MODEL". A view with two models takes "NAME=FIRST,SECOND"."""
    if not isinstance(by, str):
        raise UsageError(f'by must be a str such as "{DEFAULT}", not {by!r}.')
    views: list[View] = []
    for term in _JOINT.split(by):
        name, equals, given = (part.strip() for part in term.partition("="))
        if equals and name in (*PRESETS, SPELLING):
            raise UsageError(f"{name} takes no model. Name your own as in topic=MODEL.")
        if name in PRESETS:
            if name != preset_of(by):
                raise UsageError("auto and best do not go together. Choose one of them.")
            views += PRESETS[name]
            continue
        known = VIEWS if name in VIEWS else all_views()
        if name not in known:
            raise UsageError(
                f'unknown view "{name}". Choose from: {", ".join([*PRESETS, *known])}. '
                "Join them with +, and name your own model as in topic=MODEL."
            )
        view = known[name]
        models = given.split(",", len(view.models) - 1) if equals else []
        if not all(models):
            raise UsageError(f'"{term}" names no model. Give a hub id or a folder after the =.')
        views.append(view.using(dict(zip(view.models, models, strict=False))))
    # Sorted, so that "kind+topic" and "topic+kind" give the same result.
    return tuple(sorted(set(views), key=repr))
