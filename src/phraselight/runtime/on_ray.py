"""Running a job on Ray, with a model on each actor."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import ray
from ray.util import ActorPool

from phraselight.errors import MissingExtraError, PhraselightError, spell, warn

Load = Callable[[str | None], Callable[[Any], Any]]

_LOCAL = "local"
_CPUS_PER_ACTOR = 4
_RETRIES = 3


def run_on_ray(
    load: Load, chunks: Sequence[Any], address: str | None, device: str | None
) -> Iterator[Any]:
    with _connected(address or _LOCAL), _naming_failures():
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        gpus = (
            0 if (device or "").lower() == "cpu" else int(sum(node.get("GPU", 0) for node in nodes))
        )
        actors, cpus = plan_actors([node.get("CPU", 0) for node in nodes], gpus, len(chunks))
        actor = ray.remote(_Actor).options(
            num_cpus=cpus, num_gpus=int(gpus > 0), max_restarts=_RETRIES, max_task_retries=_RETRIES
        )
        kind = _actor_device(device)
        pool = ActorPool([actor.remote(load, kind) for _ in range(actors)])
        for result in pool.map(lambda free, chunk: free.work.remote(chunk), chunks):
            if isinstance(result, Exception):
                raise result
            yield result


def _actor_device(device: str | None) -> str | None:
    """What Ray calls a GPU may be Apple's, so an actor that is given no device finds its own."""
    kind, _, number = (device or "").partition(":")
    if number:
        warn(
            f"Ray gives each worker one GPU of its own choice, so {device} is taken as {kind}. "
            "To limit Ray's GPUs, set CUDA_VISIBLE_DEVICES where Ray is started."
        )
    return kind or None


def plan_actors(nodes: Sequence[float], gpus: int, chunks: int) -> tuple[int, float]:
    """From each node's CPUs: how many actors to start, and the CPUs that each holds.

    A job hangs if an actor needs more than any one node has.
    """
    cpus = sum(nodes) or 1
    each = min(min(1, cpus / gpus) if gpus else _CPUS_PER_ACTOR, max(nodes) or 1)
    each = int(each) or each
    fitting = gpus or int(sum(node // each for node in nodes))
    return max(1, min(fitting, chunks)), each


@contextmanager
def _connected(address: str) -> Iterator[None]:
    """Use the program's own connection to Ray if it has one, and leave that open."""
    if ray.is_initialized():
        yield
        return
    if address.startswith("ray://") and find_spec("grpc") is None:
        raise MissingExtraError(
            'a ray:// address needs Ray\'s client. Install it with: pip install "ray[client]"'
        )
    alone = {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    try:
        with redirect_stdout(None):
            ray.init(
                address,
                logging_level=logging.ERROR,
                log_to_driver=False,
                **(alone if address == _LOCAL else {}),
            )
    except Exception as error:  # A start that times out raises nothing more exact.
        raise PhraselightError(
            "Ray did not start, as can happen on a busy machine. "
            f"Try again, or leave out {spell('ray')}."
            if address == _LOCAL
            else f"cannot reach Ray at {address}. Check the address, or leave it out to run here.",
            option="ray",
        ) from error
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except ray.exceptions.RayError as error:
        raise PhraselightError(
            f"Ray stopped the job ({type(error).__name__}), as when a node is lost or runs out of "
            "memory. Finished work is cached, so run it again."
        ) from error


class _Actor:
    def __init__(self, load: Load, device: str | None) -> None:
        # Loaded at the first call, so that a model's own error reaches the user.
        self._model = cache(partial(load, device))

    def work(self, chunk: Any) -> Any:
        try:
            return self._model()(chunk)
        except (PhraselightError, RuntimeError) as error:
            return error
