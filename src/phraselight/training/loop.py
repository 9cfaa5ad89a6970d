"""The training loop that every neural recipe shares: seeded, resumable, with progress."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from phraselight.files.atomic import writing
from phraselight.progress import Task

log = logging.getLogger(__name__)
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class TrainingPlan(Generic[Batch]):
    """What a network is to learn, and how."""

    epochs: int
    batches: Callable[[np.random.Generator], Sequence[Batch]]
    """Draws one epoch's batches."""
    loss: Callable[[Batch], torch.Tensor]
    held_out_score: Callable[[], float]
    rate: Callable[[float], float] = lambda done: 1.0
    """The factor on the learning rate, by the share of training done."""
    clip: float | None = None
    keep_best: bool = False
    """End with the epoch that scored best, not the last."""


def fingerprint(*parts: object) -> str:
    """A name for a run, so that a checkpoint is resumed only with the same data and settings."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@contextmanager
def without_denormals() -> Iterator[None]:
    """Treat the tiniest numbers as 0. An LSTM's gradients fill with them, and they are slow.

    Enter this before any other work in torch, as its threads take the setting when they start.
    """
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def fit(
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    plan: TrainingPlan[Batch],
    *,
    seed: int,
    checkpoint: Path,
) -> None:
    """Train in place, saving after each epoch. A resumed run ends as an unbroken one would."""
    rates = [group["lr"] for group in optimiser.param_groups]
    first, best_score, best = _resume(checkpoint, network, optimiser)
    if first:
        log.info("Resuming after epoch %d.", first)
    for epoch in range(first, plan.epochs):
        started = time.monotonic()
        rng = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(rng.integers(2**31)))
        batches = plan.batches(rng)
        task = Task(f"Epoch {epoch + 1} of {plan.epochs}", len(batches))
        network.train()
        for step, batch in enumerate(batches):
            factor = plan.rate((epoch + (step + 0.5) / len(batches)) / plan.epochs)
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * factor
            optimiser.zero_grad()
            torch.autograd.backward(plan.loss(batch))
            if plan.clip:
                torch.nn.utils.clip_grad_norm_(network.parameters(), plan.clip, foreach=True)
            optimiser.step()
            task.advance()
        network.eval()
        score = plan.held_out_score()
        log.info(
            "Epoch %d of %d: held-out score %.3f (%.0f s).",
            *(epoch + 1, plan.epochs, score, time.monotonic() - started),
        )
        if plan.keep_best and score > best_score:
            best_score = score
            best = {name: value.clone() for name, value in network.state_dict().items()}
        _save(checkpoint, network, optimiser, epoch + 1, best_score, best)
    if best:
        network.load_state_dict(best)
    network.eval()


_State = dict[str, torch.Tensor]


def _save(
    path: Path,
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    epochs: int,
    best_score: float,
    best: _State,
) -> None:
    parts = {"network": network.state_dict(), "best": best}
    parts |= {str(index): state for index, state in optimiser.state_dict()["state"].items()}
    tensors = {
        f"{part}/{name}": value.detach().cpu().contiguous()
        for part, state in parts.items()
        for name, value in state.items()
    }
    with writing(path) as draft:
        try:
            save_file(tensors, draft, {"epochs": str(epochs), "best": repr(best_score)})
        except SafetensorError as error:
            raise OSError(str(error)) from error


def _resume(
    path: Path, network: torch.nn.Module, optimiser: torch.optim.Optimizer
) -> tuple[int, float, _State]:
    parts: dict[str, _State] = {}
    try:
        with safe_open(path, "pt") as file:
            notes = file.metadata()
        for key, value in load_file(path).items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = value
    except (OSError, SafetensorError):
        return 0, -1.0, {}
    network.load_state_dict(parts.pop("network"))
    best = parts.pop("best", {})
    state = {int(index): values for index, values in parts.items()}
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return int(notes["epochs"]), float(notes["best"]), best
