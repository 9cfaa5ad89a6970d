"""Tiny picture models and LUKE, with random weights, saved by the real classes."""

import diffusers
import sentencepiece
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import pre_tokenizers

# All different, so that a vector's width tells which state it is.
CLIP_TEXT_WIDTH, CLIP_IMAGE_WIDTH, CLIP_PROJECTED_WIDTH = 16, 24, 8

_LAYERS = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
_VISION = _LAYERS | {"hidden_size": CLIP_IMAGE_WIDTH, "image_size": 16, "patch_size": 8}
_CROP = {"size": {"shortest_edge": 16}, "crop_size": {"height": 16, "width": 16}}
_BYTES = sorted(pre_tokenizers.ByteLevel.alphabet())


def _clip_text():
    pieces = [*_BYTES, *(f"{c}</w>" for c in _BYTES), "<|startoftext|>", "<|endoftext|>"]
    vocab = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = transformers.CLIPTokenizer(vocab=vocab, merges=[], model_max_length=77)
    marks = {"bos_token_id": len(vocab) - 2, "eos_token_id": len(vocab) - 1}
    return tokenizer, _LAYERS | marks | {"vocab_size": len(vocab), "hidden_size": CLIP_TEXT_WIDTH}


def _save(folder, *parts):
    for part in parts:
        part.save_pretrained(folder)
    return folder


def tiny_clip(folder):
    torch.manual_seed(0)
    tokenizer, text = _clip_text()
    config = transformers.CLIPConfig(
        text_config=text, vision_config=_VISION, projection_dim=CLIP_PROJECTED_WIDTH
    )
    processor = transformers.CLIPImageProcessorPil(**_CROP)
    return _save(folder, transformers.CLIPModel(config), tokenizer, processor)


def tiny_siglip(folder):
    torch.manual_seed(0)
    with (folder / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(["a photo of the quick brown fox jumps over my lazy dog"]),
            model_writer=file,
            model_type="char",
            minloglevel=2,
        )
    tokenizer = transformers.SiglipTokenizer(str(folder / "spiece.model"))
    text = _LAYERS | {"vocab_size": len(tokenizer), "hidden_size": CLIP_IMAGE_WIDTH}
    config = transformers.SiglipConfig(text_config=text, vision_config=_VISION)
    processor = transformers.SiglipImageProcessorPil(size={"height": 16, "width": 16})
    return _save(folder, transformers.SiglipModel(config), tokenizer, processor)


def tiny_vit(folder):
    torch.manual_seed(0)
    model = transformers.ViTModel(transformers.ViTConfig(**_VISION), add_pooling_layer=False)
    return _save(folder, model, transformers.ViTImageProcessorPil(size={"height": 16, "width": 16}))


def tiny_dinov2(folder):
    torch.manual_seed(0)
    sizes = {key: value for key, value in _VISION.items() if key != "intermediate_size"}
    model = transformers.Dinov2Model(transformers.Dinov2Config(**sizes))
    return _save(folder, model, transformers.BitImageProcessorPil(**_CROP))


def tiny_luke(folder, *, head=False):
    """With `head`, the checkpoint is laid out as UCTopic's: `luke.*` and `mlp.dense.*`."""
    torch.manual_seed(0)
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *_BYTES]
    tokenizer = transformers.LukeTokenizer(
        vocab={piece: number for number, piece in enumerate(pieces)},
        merges=[],
        entity_vocab={"[PAD]": 0, "[UNK]": 1, "[MASK]": 2, "[MASK2]": 3},
    )
    sizes = {"hidden_size": 16, "entity_emb_size": 8, "entity_vocab_size": 4}
    config = transformers.LukeConfig(vocab_size=len(tokenizer), **_LAYERS, **sizes)
    _save(folder, transformers.LukeModel(config), tokenizer)
    if head:
        file = folder / "model.safetensors"
        weights = {f"luke.{name}": value.clone() for name, value in load_file(file).items()}
        weights |= {"mlp.dense.weight": torch.randn(16, 16) / 4, "mlp.dense.bias": torch.randn(16)}
        save_file(weights, file, {"format": "pt"})
    return folder


def tiny_generator(folder):
    torch.manual_seed(0)
    tokenizer, text = _clip_text()
    blocks = {"block_out_channels": (4, 8), "norm_num_groups": 2, "layers_per_block": 1}
    pipeline = diffusers.StableDiffusionPipeline(
        unet=diffusers.UNet2DConditionModel(
            sample_size=8,
            down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
            up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
            cross_attention_dim=CLIP_TEXT_WIDTH,
            attention_head_dim=2,
            **blocks,
        ),
        vae=diffusers.AutoencoderKL(
            down_block_types=("DownEncoderBlock2D",) * 2,
            up_block_types=("UpDecoderBlock2D",) * 2,
            **blocks,
        ),
        text_encoder=transformers.CLIPTextModel(transformers.CLIPTextConfig(**text)),
        tokenizer=tokenizer,
        scheduler=diffusers.DDIMScheduler(steps_offset=1, clip_sample=False),
        safety_checker=None,
        feature_extractor=None,
        requires_safety_checker=False,
    )
    return _save(folder, pipeline)
