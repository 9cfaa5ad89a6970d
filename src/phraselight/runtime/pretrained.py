"""Loading transformers models and tokenizers, for both halves. Needs the models extra."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
import transformers

from phraselight.errors import ModelError
from phraselight.runtime import hub


def load(loader: Callable[..., hub.Loaded], name: str, **options: Any) -> hub.Loaded:
    with quiet():
        return hub.load(loader, name, **options)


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


def load_tokenizer(name: str, kind: Any = None) -> Any:
    def from_pretrained(source: str, **settings: Any) -> Any:
        tokenizer = (kind or transformers.AutoTokenizer).from_pretrained(source, **settings)
        # Without its vocabulary file, transformers returns a tokenizer that knows no words.
        if set(tokenizer("a the 1")["input_ids"]) <= set(tokenizer.all_special_ids):
            raise ValueError("its tokenizer has no vocabulary")
        return tokenizer

    return load(from_pretrained, name, trust_remote_code=False)


def longest_input(config: Any) -> int:
    """The most pieces that a text model reads. RoBERTa's kin keep two positions for padding."""
    return int(getattr(config, "max_position_embeddings", 512)) - 2


@contextmanager
def quiet(*others: Any) -> Iterator[None]:
    """Keep the load reports and bars of transformers, and of diffusers, off the terminal."""
    with ExitStack() as undo:
        for logging in (library.utils.logging for library in (transformers, *others)):
            undo.callback(logging.set_verbosity, logging.get_verbosity())
            if logging.is_progress_bar_enabled():
                undo.callback(logging.enable_progress_bar)
            logging.set_verbosity(logging.CRITICAL)
            logging.disable_progress_bar()
        yield
