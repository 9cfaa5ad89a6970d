"""Where models run: in this process, or on Ray's actors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from phraselight.errors import UsageError, require_extra

Work = Callable[[Sequence[str]], list[bytes]]
"""A loaded model: a chunk of inputs in, a result for each out."""


class Job(Protocol):
    """A small description of a model, which can be sent to another machine and loaded there."""

    def start(self, device: str | None) -> Work: ...


@dataclass(frozen=True, kw_only=True)
class Workers:
    """The settings that change how fast results come, and not what they are."""

    device: str | None = None
    ray: str | bool = False
    """A Ray cluster's address, or True for an instance on this machine."""
    batch_size: int | None = None
    """Pictures generated at once."""

    def __post_init__(self) -> None:
        if self.batch_size is not None and self.batch_size < 1:
            raise UsageError(f"the batch size must be 1 or more, not {self.batch_size}.")
        if self.ray:
            require_extra("ray", "Running on Ray")

    def run(self, job: Job, chunks: Sequence[Sequence[str]]) -> Iterator[list[bytes]]:
        """Each chunk's results, in order, as soon as they are done."""
        if not self.ray:
            return map(job.start(self.device), chunks)
        from phraselight.runtime.on_ray import run_on_ray

        return run_on_ray(job, chunks, None if self.ray is True else self.ray, self.device)
