"""Image encoders: ViT, DINOv2, and CLIP's image half."""

from pathlib import Path

import transformers
from PIL import Image
from transformers.models.auto.image_processing_auto import AutoImageProcessor

from phraselight.errors import ModelError
from phraselight.files.images import open_picture
from phraselight.phrases.views.encoders.encoder import Encoded
from phraselight.runtime import devices, pretrained

_LONGEST_SIDE = 1024
_THINNEST = 8


class ImageEncoder:
    def __init__(self, name: str, device: str | None) -> None:
        self._clip = pretrained.load_config(name).model_type.startswith("clip")
        # CLIPVisionModel's pooled state is unprojected, as the paper's is.
        kind = transformers.CLIPVisionModel if self._clip else transformers.AutoModel
        model = pretrained.load_model(kind, name, optional=("pooler",))
        if model.main_input_name != "pixel_values" or not hasattr(model.config, "patch_size"):
            raise ModelError(f"{name} is not an image encoder. Name a ViT, DINOv2 or CLIP model.")
        self._model = devices.for_inference(model, devices.choose_device(device))
        self._processor = pretrained.load(
            AutoImageProcessor.from_pretrained, name, backend="pil", trust_remote_code=False
        )

    def encode(self, paths: list[str]) -> Encoded:
        pictures = [_bounded(open_picture(Path(path))) for path in paths]
        pixels = self._processor(pictures, return_tensors="pt")["pixel_values"]
        output = self._model(pixel_values=pixels.to(self._model.device))
        # Many ViT checkpoints have no trained pooler, so theirs is not used.
        states = output.pooler_output if self._clip else output.last_hidden_state[:, 0]
        return Encoded(states.cpu().numpy())


def _bounded(picture: Image.Image) -> Image.Image:
    """Bounded in size and shape: processors scale the short side up, however long the other."""
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    least = max(_THINNEST, max(picture.size) // _THINNEST)
    return picture.resize((max(picture.width, least), max(picture.height, least)))
