"""Running a job on Ray Data, with a model on each actor."""

import json
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np
import ray

from phraselight import errors
from phraselight.runtime.workers import Job, Work

_LOCAL = "local"
_CPUS_PER_ACTOR = 4


def run_on_ray(
    job: Job, chunks: Sequence[Sequence[str]], address: str | None, device: str | None
) -> Iterator[list[bytes]]:
    with _connected(address or _LOCAL), _naming_failures():
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        gpus = 0 if device == "cpu" else int(sum(node.get("GPU", 0) for node in nodes))
        actors, cpus = plan_actors([node.get("CPU", 0) for node in nodes], gpus, len(chunks))
        rows = [{"chunk": json.dumps(list(chunk))} for chunk in chunks]
        dataset = ray.data.from_items(rows, override_num_blocks=min(len(rows), 2000))
        dataset.context.execution_options.preserve_order = True
        dataset.context.enable_progress_bars = False
        results = dataset.map_batches(
            _Actor,
            # Ray shows each actor only its own GPU, whatever that one's number on the machine.
            fn_constructor_args=(job, "cuda" if gpus else device),
            batch_size=1,
            compute=ray.data.ActorPoolStrategy(size=actors),
            num_cpus=cpus,
            num_gpus=int(gpus > 0),
        )
        for row in results.iter_rows():
            if row["error"]:
                kind, message = json.loads(row["error"])
                raise getattr(errors, kind)(message)
            ends = np.cumsum(json.loads(row["sizes"])).tolist()
            yield [row["data"][start:end] for start, end in zip([0, *ends], ends, strict=False)]


def plan_actors(nodes: Sequence[float], gpus: int, chunks: int) -> tuple[int, float]:
    """From each node's CPUs: how many actors to start, and the CPUs that each holds.

    A job hangs if its actors hold every CPU, which starves the tasks that feed them, or if an
    actor needs more than any one node has.
    """
    cpus = sum(nodes) or 1
    spare = cpus - 1 if cpus > 1 else cpus / 2
    each = min(min(1, spare / gpus) if gpus else _CPUS_PER_ACTOR, max(nodes) or 1, spare)
    each = int(each) or each
    fitting = gpus or int(min(spare // each, sum(node // each for node in nodes)))
    return max(1, min(fitting, chunks)), each


@contextmanager
def _connected(address: str) -> Iterator[None]:
    """Use the program's own connection to Ray if it has one, and leave that open."""
    if ray.is_initialized():
        yield
        return
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    alone = {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    loggers = [logging.getLogger(name) for name in ("ray", "ray.data")]
    try:
        with redirect_stdout(None):
            ray.init(
                address,
                logging_level=logging.ERROR,
                log_to_driver=False,
                **(alone if address == _LOCAL else {}),
            )
    except Exception as error:  # A start that times out raises nothing more exact.
        raise errors.PhraselightError(
            "Ray did not start, as can happen on a busy machine. Try again, or leave out --ray."
            if address == _LOCAL
            else f"cannot reach Ray at {address}. Check the address, or leave it out to run here."
        ) from error
    ray.data.DataContext.get_current()
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except ray.exceptions.RayError as error:
        raise errors.PhraselightError(
            f"Ray stopped the job ({type(error).__name__}), as when a node is lost or runs out of "
            "memory. Finished work is cached, so run it again."
        ) from error


class _Actor:
    def __init__(self, job: Job, device: str | None) -> None:
        self._job, self._device = job, device
        self._work: Work | None = None

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[Any]]:
        results, problem = [], ""
        try:
            # Loaded here: Ray would restart for ever an actor that failed as it was made.
            self._work = self._work or self._job.start(self._device)
            results = self._work(json.loads(batch["chunk"][0]))
        except errors.PhraselightError as error:
            problem = json.dumps([type(error).__name__, str(error)])
        sizes = json.dumps([len(result) for result in results])
        # The last byte is a guard: arrays of bytes lose their trailing zeros.
        return {"data": [b"".join(results) + b"."], "sizes": [sizes], "error": [problem]}
