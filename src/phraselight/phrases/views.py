"""Every view of a phrase, as data, and the `--by` syntax that picks and joins them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from phraselight.errors import UsageError
from phraselight.phrases.encoders.encoder import Pooling
from phraselight.phrases.encoders.fills import BLANK_MARK
from phraselight.runtime.revision import lasting_name

DEFAULT = "kind+topic"

KIND_PROMPT = f"{BLANK_MARK} such as {{}}."
PHOTO = "A photo of {}."
KEYWORDS_PROMPT = f"{{}} is a {BLANK_MARK}."
CONTEXTUAL = "A photo of {}, a {keywords}."

_CLIP = "openai/clip-vit-base-patch32"
_VIT = "google/vit-base-patch32-224-in21k"
_ROBERTA = "FacebookAI/roberta-base"
_UCTOPIC = "JiachengLi/uctopic-base"
_KEYWORDS = "google-bert/bert-base-uncased"


@dataclass(frozen=True)
class Part:
    """One model's reading of a phrase."""

    pooling: Pooling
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
    return replace(part, prompt=CONTEXTUAL, keywords=_KEYWORDS)


_CLIP_TEXT = Part("clip-text", _CLIP, PHOTO)
_CLIP_IMAGE = Part("image", _CLIP, PHOTO, "generated picture")
_VIT_IMAGE = Part("image", _VIT, PHOTO, "generated picture")

_PARTS = {
    "topic": (Part("sentence", "sentence-transformers/all-MiniLM-L6-v2"),),
    "kind": (Part("blank", "distilbert/distilbert-base-uncased", KIND_PROMPT),),
    "picture": (Part("image", _VIT, reads="own picture"),),
    "look": (_CLIP_TEXT, _CLIP_IMAGE),
    "clip-text": (_CLIP_TEXT,),
    "clip-image": (_CLIP_IMAGE,),
    "bert": (Part("pooler", "google-bert/bert-base-cased"),),
    "bert-large": (Part("pooler", "google-bert/bert-large-cased"),),
    "roberta": (Part("pooler", _ROBERTA),),
    "roberta-large": (Part("pooler", "FacebookAI/roberta-large"),),
    "luke": (Part("entity", "studio-ousia/luke-base"),),
    "luke-large": (Part("entity", "studio-ousia/luke-large"),),
    "phrase-bert": (Part("sentence", "whaleloops/phrase-bert"),),
    "uctopic": (Part("entity-head", _UCTOPIC),),
    "vit-image": (_VIT_IMAGE,),
    "roberta-vit": (Part("pooler", _ROBERTA), _VIT_IMAGE),
    "uctopic-contextual": (_contextual(Part("entity-head", _UCTOPIC)),),
    "clip-text-contextual": (_contextual(_CLIP_TEXT),),
    "look-contextual-text": (_contextual(_CLIP_TEXT), _CLIP_IMAGE),
    "look-contextual-image": (_CLIP_TEXT, _contextual(_CLIP_IMAGE)),
    "look-contextual": (_contextual(_CLIP_TEXT), _contextual(_CLIP_IMAGE)),
}
VIEWS = {name: View(name, parts) for name, parts in _PARTS.items()}

# A "+" in a folder's name joins nothing, unless what follows could be a view.
_JOINT = re.compile(r"\+(?=\s*[A-Za-z-]*\s*(?:[=+]|$))")


def choose_views(by: str) -> tuple[View, ...]:
    """Read "kind+topic", or "topic=MODEL". A view with two models takes "NAME=FIRST,SECOND"."""
    if not isinstance(by, str):
        raise UsageError(f'by must be a str such as "{DEFAULT}", not {by!r}.')
    views = []
    for term in _JOINT.split(by):
        name, equals, given = (part.strip() for part in term.partition("="))
        if name not in VIEWS:
            raise UsageError(
                f'unknown view "{name}". Choose from: {", ".join(VIEWS)}. '
                "Join them with +, and name your own model as in topic=MODEL."
            )
        view = VIEWS[name]
        models = given.split(",", len(view.models) - 1) if equals else []
        if not all(models):
            raise UsageError(f'"{term}" names no model. Give a hub id or a folder after the =.')
        views.append(view.using(dict(zip(view.models, models, strict=False))))
    # Sorted, so that "kind+topic" and "topic+kind" give the same result.
    return tuple(sorted(set(views), key=repr))
