"""Where models run: in this process, or on Ray's actors."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from phraselight.errors import ModelError, UsageError, require_extra, spell, whole_number

log = logging.getLogger(__name__)

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def check_device(name: str | None) -> None:
    if name is not None and not re.fullmatch(r"auto|(?i:cpu|cuda|mps)(:\d*)?", name):
        raise UsageError(f'unknown device "{name}". Choose cpu, cuda, cuda:N or mps.')


@dataclass(frozen=True, kw_only=True)
class Workers:
    """The settings that change how fast results come, and not what they are."""

    device: str | None = None
    ray: str | bool = False
    """A Ray cluster's address, or True for an instance on this machine."""
    batch_size: int | None = None
    """Pictures generated at once."""

    def __post_init__(self) -> None:
        if self.batch_size is not None:
            whole_number("the batch size", self.batch_size, least=1)
        check_device(self.device)
        if self.ray:
            require_extra("ray", "Running on Ray")

    def run(
        self,
        load: Callable[[str | None], Callable[[Chunk], Result]],
        chunks: Sequence[Chunk],
        *,
        slow: bool = False,
    ) -> Iterator[Result]:
        """Each chunk's result, in order. `load` takes a device, and may be sent to a cluster.

        `slow` work logs the time left after 1, 10, 100... chunks, since a log file gets no bar.
        """
        try:
            if self.ray:
                from phraselight.runtime.on_ray import run_on_ray

                address = None if self.ray is True else self.ray
                results = run_on_ray(load, chunks, address, self.device)
            else:
                results = map(load(self.device), chunks)
            started = time.monotonic()
            for done, result in enumerate(results, start=1):
                yield result
                if slow and str(done).rstrip("0") == "1" and done < len(chunks):
                    left = (time.monotonic() - started) / done * (len(chunks) - done)
                    log.info("Time left: about %s.", timedelta(seconds=round(left)))
        except RuntimeError as error:  # MPS reports a full GPU as nothing more exact.
            if "out of memory" not in str(error):
                raise
            raise ModelError(
                "the device is out of memory. Use a smaller model or batch size, "
                f"or {spell('device', 'cpu')}."
            ) from error
