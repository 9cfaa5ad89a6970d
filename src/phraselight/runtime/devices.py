"""Which device a torch model runs on, and how it runs quickly there."""

from contextlib import AbstractContextManager
from typing import Any

import torch

from phraselight.errors import UsageError
from phraselight.runtime.workers import check_device


def choose_device(name: str | None) -> torch.device:
    """The named device, or the best one present."""
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if name is None or name == "auto":
        return torch.device(next(kind for kind, there in present.items() if there))
    check_device(name)
    kind, _, index = name.lower().partition(":")
    if not present[kind] or (kind == "cuda" and int(index or 0) >= torch.cuda.device_count()):
        raise UsageError(f"this machine has no {name} device that torch can use. Choose cpu.")
    return torch.device(name.lower())


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    """Multiply in bfloat16 where the hardware does so natively, and in float32 elsewhere."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        flags = _processor()
        native = device.type == "cpu" and bool(flags.get("avx512_bf16") or flags.get("amx_bf16"))
    return torch.autocast(device.type if native else "cpu", torch.bfloat16, enabled=native)


def for_inference(model: Any, device: torch.device) -> Any:
    """Move a model that will only predict to `device`, and make it quick there."""
    model.requires_grad_(False)
    on_amd = device.type == "cpu" and "AMD" in _processor().get("cpu_name", "")
    if on_amd and hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        for module in model.modules():
            if type(module) is torch.nn.Linear:
                module.__class__ = _OneDnnLinear
    return model.to(device)


class _OneDnnLinear(torch.nn.Linear):
    """The same float32 product through oneDNN. torch's default, MKL, is half as fast on AMD."""

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        if torch.is_autocast_enabled("cpu"):
            return super().forward(input)
        product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            input, self.weight, self.bias, "none", [], ""
        )
        return product


def _processor() -> dict[str, Any]:
    """The CPU's name and instruction sets, which older releases of torch do not tell."""
    return dict(getattr(torch.cpu, "get_capabilities", dict)())
