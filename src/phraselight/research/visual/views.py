"""The views that exist for the paper's tables, and its contextual prompts."""

from dataclasses import replace

from phraselight.phrases.views.catalog import CLIP_IMAGE, CLIP_TEXT, VIT, Part, View
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, Text
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.runtime.workers import Workers

_ROBERTA = "FacebookAI/roberta-base"
_UCTOPIC = "JiachengLi/uctopic-base"
_VIT_IMAGE = replace(CLIP_IMAGE, model=VIT)
_KEYWORDS = 3


def keywords(phrases: list[str], model: str, workers: Workers) -> list[str]:
    """What `model` says that each phrase is."""
    texts = [Text("", phrase, f" is a {BLANK_MARK}.") for phrase in phrases]
    fills = EncoderSpec("blank", model).encode_texts(texts, workers).fills
    assert fills is not None
    return [", ".join(row) for row in fills.words[:, :_KEYWORDS]]


def _contextual(part: Part) -> Part:
    prompt = "A photo of {}, a {keywords}."
    return replace(part, prompt=prompt, keywords="google-bert/bert-base-uncased")


_PARTS = {
    "clip-text": (CLIP_TEXT,),
    "clip-image": (CLIP_IMAGE,),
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
    "clip-text-contextual": (_contextual(CLIP_TEXT),),
    "look-contextual-text": (_contextual(CLIP_TEXT), CLIP_IMAGE),
    "look-contextual-image": (CLIP_TEXT, _contextual(CLIP_IMAGE)),
    "look-contextual": (_contextual(CLIP_TEXT), _contextual(CLIP_IMAGE)),
}
VIEWS = {name: View(name, parts) for name, parts in _PARTS.items()}
