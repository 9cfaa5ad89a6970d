"""Sentence encoders."""

import warnings

import torch
import transformers

from phraselight.phrases.views.encoders.encoder import Encoded, Text
from phraselight.phrases.views.encoders.transformer import TextEncoder
from phraselight.runtime import devices, hub, pretrained

_SETTINGS = ("config_sentence_transformers.json", "sentence_bert_config.json")


class MeanEncoder(TextEncoder):
    """The mean of any transformer's last layer."""

    def __init__(self, name: str, device: str | None) -> None:
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        super().__init__(model, name, device)


class SentenceEncoder:
    """A sentence-transformers model, with its own pooling, dense layers, length and prompt."""

    def __init__(self, name: str, device: str | None) -> None:
        from sentence_transformers import SentenceTransformer

        # The library takes a setting that is not on disk, or that fails to come, for a default.
        parts = [module["path"] for module in hub.settings(name, hub.MODULES_INDEX)]
        for file in (*_SETTINGS, *(f"{part}/config.json" for part in parts if part)):
            hub.settings(name, file)
        options = {"trust_remote_code": False, "model_kwargs": {"dtype": torch.float32}}
        with warnings.catch_warnings(action="ignore"):
            model = pretrained.load(SentenceTransformer, name, device="cpu", **options)
        self._model = devices.for_inference(model, devices.choose_device(device))

    def encode(self, texts: list[Text]) -> Encoded:
        lines = ["".join(text) for text in texts]
        return Encoded(self._model.encode(lines, batch_size=64, show_progress_bar=False))
