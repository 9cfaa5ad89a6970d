"""Image encoders: ViT, DINOv2, and CLIP's image half."""

from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from PIL import Image
from transformers.models.auto.image_processing_auto import AutoImageProcessor

from phraselight.errors import ModelError
from phraselight.files.images import open_picture
from phraselight.phrases.encoders.batches import as_array
from phraselight.phrases.encoders.encoder import Encode, Encoder, Vectors
from phraselight.runtime import pretrained

_LONGEST_SIDE = 1024
_THINNEST = 8


def load(encoder: Encoder, device: torch.device) -> Encode:
    name = encoder.model
    config = pretrained.load(transformers.AutoConfig.from_pretrained, name, trust_remote_code=False)
    clip = config.model_type.startswith("clip")
    # CLIPVisionModel's pooled state is unprojected, as the paper's is.
    kind = transformers.CLIPVisionModel if clip else transformers.AutoModel
    model = pretrained.load_model(kind, name, optional=("pooler",))
    if model.main_input_name != "pixel_values" or not hasattr(model.config, "patch_size"):
        raise ModelError(f"{name} is not an image encoder. Name a ViT, DINOv2 or CLIP model.")
    model = pretrained.for_inference(model, device)
    processor = pretrained.load(
        AutoImageProcessor.from_pretrained, name, backend="pil", trust_remote_code=False
    )

    def encode(paths: Sequence[str]) -> Vectors:
        pictures = [_handy(open_picture(Path(path))) for path in paths]
        pixels = processor(pictures, return_tensors="pt")["pixel_values"].to(device)
        output = model(pixel_values=pixels)
        # Many ViT checkpoints have no trained pooler, so theirs is not used.
        return as_array(output.pooler_output if clip else output.last_hidden_state[:, 0])

    return encode


def _handy(picture: Image.Image) -> Image.Image:
    """Bounded in size and shape: processors scale the short side up, however long the other."""
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    least = max(_THINNEST, max(picture.size) // _THINNEST)
    return picture.resize((max(picture.width, least), max(picture.height, least)))
