"""Loading pretrained models by hub id or folder, for both halves. Needs the models extra."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers
from safetensors import SafetensorError

from phraselight.errors import ModelError, UsageError
from phraselight.runtime.revision import revision

Loaded = TypeVar("Loaded")


def load(loader: Callable[..., Loaded], name: str, **options: Any) -> Loaded:
    """Call a `from_pretrained`, from disk if the model is there, so no network is needed."""
    if not Path(name).is_dir() and (name.startswith((".", "/", "~")) or name.endswith("/")):
        raise ModelError(f"there is no model folder {name}. Name a folder or a hub id.")
    failures = (OSError, ValueError, KeyError, RuntimeError, ImportError, SafetensorError)
    with quiet():
        try:
            return loader(name, local_files_only=True, **options)
        except failures as error:
            if Path(name).is_dir():
                raise ModelError(
                    f"the model folder {name} is damaged, cut short or of another kind: "
                    f"{_first_line(error)}"
                ) from error
        try:
            return loader(name, **options)
        except Exception as error:  # The hub's client raises many unrelated types.
            raise ModelError(
                f"cannot get the model {name} ({_first_line(error)}). Check the name and the "
                "network, or download it elsewhere and give its folder in place of the name."
            ) from error


def load_model(kind: Any, name: str, *, optional: tuple[str, ...] = (), **options: Any) -> Any:
    """Load a transformers model in float32, ready to predict.

    Weights that the checkpoint lacks are an error, unless their names contain one of `optional`.
    Those are drawn from a fixed seed.
    """
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(0)
        model, report = load(
            kind.from_pretrained,
            name,
            dtype=torch.float32,
            trust_remote_code=False,
            output_loading_info=True,
            **options,
        )
    missing = sorted(k for k in report["missing_keys"] if not any(part in k for part in optional))
    if missing:
        raise ModelError(
            f"{name} is the wrong kind of model for this job: it has no weights for {missing[0]}."
        )
    return model.eval()


def fetched_revision(name: str) -> str:
    """A model's revision, after downloading its settings if it is not here yet."""
    if not revision(name):
        load(transformers.AutoConfig.from_pretrained, name, trust_remote_code=False)
    return revision(name)


def load_tokenizer(name: str, kind: Any = None) -> Any:
    def from_pretrained(source: str, **settings: Any) -> Any:
        tokenizer = (kind or transformers.AutoTokenizer).from_pretrained(source, **settings)
        # Without its vocabulary file, transformers returns a tokenizer that knows no words.
        if set(tokenizer("a the 1")["input_ids"]) <= set(tokenizer.all_special_ids):
            raise ValueError("its tokenizer has no vocabulary")
        return tokenizer

    return load(from_pretrained, name, trust_remote_code=False)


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
        product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            input, self.weight, self.bias, "none", [], ""
        )
        return product


def longest_input(config: Any) -> int:
    """The most pieces that a text model reads. RoBERTa's kin keep two positions for padding."""
    return int(getattr(config, "max_position_embeddings", 512)) - 2


def choose_device(name: str | None) -> torch.device:
    """The named device, or the best one present."""
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if name is None or name == "auto":
        return torch.device(next(kind for kind, there in present.items() if there))
    kind, _, index = name.lower().partition(":")
    if kind not in present or not (index.isdecimal() or not index):
        raise UsageError(f'unknown device "{name}". Choose cpu, cuda, cuda:N or mps.')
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


@contextmanager
def within_memory() -> Iterator[None]:
    """Name a full GPU as such. MPS reports it as a plain RuntimeError."""
    try:
        yield
    except RuntimeError as error:
        if "out of memory" not in str(error):
            raise
        raise ModelError(
            "the device is out of memory. Use a smaller model or batch size, or --device cpu."
        ) from error


@contextmanager
def quiet(library: Any = transformers) -> Iterator[None]:
    """Keep the load reports and bars of transformers, or of diffusers, off the terminal."""
    logging = library.utils.logging
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity(logging.CRITICAL)
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


def _processor() -> dict[str, Any]:
    """The CPU's name and instruction sets, which older releases of torch do not tell."""
    return dict(getattr(torch.cpu, "get_capabilities", dict)())


def _first_line(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:160].rstrip(".")
