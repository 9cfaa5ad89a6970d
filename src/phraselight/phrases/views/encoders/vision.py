"""The two halves of a joint text and image model such as CLIP or SigLIP, and plain image models."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image
from transformers.models.auto.image_processing_auto import AutoImageProcessor

from phraselight.errors import ModelError
from phraselight.files.images import open_picture
from phraselight.phrases.views.encoders.encoder import Encoded, Text, Vectors
from phraselight.runtime import devices, pretrained

_TOWERS = ("clip", "siglip")
"""These also come as checkpoints of one half."""
_BATCH = 32
_LONGEST_SIDE = 1024
_THINNEST = 8
_WORTH_BFLOAT16 = 50_000_000
"""A model with fewer weights is quick enough in float32."""


class _Half:
    """One half of a model, run through transformers' method for it."""

    def __init__(self, name: str, device: str | None, method: str) -> None:
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        # The paper's vectors are unprojected.
        if model.config.model_type == "clip":
            model.text_projection = model.visual_projection = torch.nn.Identity()
        self.model = devices.for_inference(model, devices.choose_device(device))
        self.is_joint = hasattr(model, method) or model.config.model_type.startswith(_TOWERS)
        self._forward = getattr(model, method, model)

    def run(self, inputs: Mapping[str, torch.Tensor]) -> Vectors:
        device, is_large = self.model.device, self.model.num_parameters() > _WORTH_BFLOAT16
        with devices.mixed_precision(device) if is_large and self.is_joint else nullcontext():
            output = self._forward(**{key: value.to(device) for key, value in inputs.items()})
        # Many ViT checkpoints have no trained pooler, so theirs is not used.
        states = output.pooler_output if self.is_joint else output.last_hidden_state[:, 0]
        return np.asarray(states.float().cpu())


class JointTextEncoder(_Half):
    def __init__(self, name: str, device: str | None) -> None:
        super().__init__(name, device, "get_text_features")
        config = self.model.config.get_text_config()
        if not self.is_joint or not hasattr(config, "vocab_size"):
            raise ModelError(f"{name} is not a joint text and image model. Name SigLIP or CLIP.")
        self._tokenizer = pretrained.load_tokenizer(name)
        self._options: dict[str, Any] = {
            "max_length": min(config.max_position_embeddings, self._tokenizer.model_max_length),
            # SigLIP computes in its padding, so less of it, or int8, ruins the vectors.
            "padding": "max_length" if config.model_type.startswith("siglip") else "longest",
        }

    def encode(self, texts: list[Text]) -> Encoded:
        lines, blocks = ["".join(text) for text in texts], []
        for start in range(0, len(lines), _BATCH):
            inputs = self._tokenizer(
                lines[start : start + _BATCH],
                truncation=True,
                split_special_tokens=True,
                return_tensors="pt",
                **self._options,
            )
            blocks.append(self.run(inputs))
        return Encoded(np.vstack(blocks))


class ImageEncoder(_Half):
    def __init__(self, name: str, device: str | None) -> None:
        super().__init__(name, device, "get_image_features")
        config = getattr(self.model.config, "vision_config", self.model.config)
        if config is self.model.config and not hasattr(config, "patch_size"):
            raise ModelError(f"{name} is not an image encoder. Name SigLIP, CLIP, ViT or DINOv2.")
        self._processor = pretrained.load(
            AutoImageProcessor.from_pretrained, name, backend="pil", trust_remote_code=False
        )

    def encode(self, paths: list[str]) -> Encoded:
        pictures = [_bounded(open_picture(Path(path))) for path in paths]
        return Encoded(self.run(self._processor(pictures, return_tensors="pt")))


def _bounded(picture: Image.Image) -> Image.Image:
    """Bounded in size and shape: processors scale the short side up, however long the other."""
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    least = max(_THINNEST, max(picture.size) // _THINNEST)
    return picture.resize((max(picture.width, least), max(picture.height, least)))
