"""Generating pictures through diffusers."""

import io
from collections.abc import Sequence
from typing import Any

import diffusers
import torch
from PIL import Image

from phraselight.errors import ModelError
from phraselight.pictures.generators import Generator
from phraselight.runtime import devices, hub, pretrained

TRIES = 4


def load_pipeline(model: str, *, half: bool) -> Any:
    """In float16 if `half`, from the files in that precision if the model has them."""

    def from_pretrained(name: str, **options: Any) -> Any:
        has_half = any(hub.snapshot(name, hub.PIPELINE_INDEX).glob("*/*.fp16[.-]*"))
        variant = "fp16" if half and has_half else None
        return diffusers.DiffusionPipeline.from_pretrained(name, variant=variant, **options)

    dtype = torch.float16 if half else torch.float32
    return hub.load(from_pretrained, model, half=half, dtype=dtype, trust_remote_code=False)


class _Float32Noise(torch.overrides.TorchFunctionMode):
    """Draws all noise in float32 and casts it. One seed gives other numbers in float16."""

    def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func is torch.randn and (dtype := kwargs.get("dtype")):
            return func(*args, **kwargs | {"dtype": torch.float32}).to(dtype)
        return func(*args, **kwargs)


class Diffusion:
    def __init__(self, generator: Generator, device_name: str | None) -> None:
        device = devices.choose_device(device_name)
        self._generator = generator
        with pretrained.quiet(diffusers):
            pipeline = load_pipeline(generator.model, half=device.type == "cuda")
            if not hasattr(pipeline, "encode_prompt"):
                raise ModelError(f"{generator.model} does not make pictures from text.")
            if generator.euler:
                scheduler = diffusers.EulerDiscreteScheduler
                pipeline.scheduler = scheduler.from_config(pipeline.scheduler.config)
            pipeline.set_progress_bar_config(disable=True)
            self._pipeline = pipeline.to(device)

    def generate(self, prompts: Sequence[str]) -> list[bytes]:
        """A PNG for each prompt, or no bytes if every try was blocked."""
        done: dict[str, bytes] = {}
        for attempt in range(TRIES):
            if not (waiting := [prompt for prompt in prompts if prompt not in done]):
                break
            pictures = self._unflagged(waiting, self._generator.seed + attempt)
            # Some pipelines black a picture out without a flag.
            done |= {prompt: _png(picture) for prompt, picture in pictures if picture.getbbox()}
        return [done.get(prompt, b"") for prompt in prompts]

    def _unflagged(self, prompts: list[str], seed: int) -> list[tuple[str, Image.Image]]:
        output = self._run(prompts, seed)
        flags = getattr(output, "nsfw_content_detected", None) or [False] * len(prompts)
        results = zip(prompts, output.images, flags, strict=True)
        pictures = [(prompt, picture) for prompt, picture, flagged in results if not flagged]
        if self._pipeline.dtype == torch.float16 and not all(p.getbbox() for _, p in pictures):
            # On some GPUs float16 overflows to black, which must not be kept as a refusal.
            with pretrained.quiet(diffusers):
                self._pipeline.to(torch.float32)
            return self._unflagged(prompts, seed)
        return pictures

    def _run(self, prompts: list[str], seed: int) -> Any:
        settings = {
            "num_inference_steps": self._generator.steps,
            "guidance_scale": self._generator.guidance,
        }
        # Each picture draws its own noise, on the CPU, so neither batch nor device changes it.
        noise = [torch.Generator().manual_seed(seed) for _ in prompts]
        try:
            with pretrained.quiet(diffusers), _Float32Noise():
                given = {name: value for name, value in settings.items() if value is not None}
                return self._pipeline(prompt=prompts, generator=noise, **given)
        except ValueError as error:
            raise ModelError(f"{self._generator.model} refuses these settings: {error}") from error


def _png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()
