"""Timing a program in a process of its own, with its peak memory, and the rows that report it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from phraselight.errors import PhraselightError
from phraselight.research.results import Cell, Figure

COMPARED = ("Work", "Seconds", "MB", "Peer", "Peer's seconds", "Peer's MB", "Times as fast")
GROWTH = ("Input", "Seconds", "MB", "Times the row above")


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: int
    output: str


def timed(module: str, *arguments: object, cache: Path) -> Timing:
    """Run `python -m module`. Call it from a small process: a child inherits its parent's peak."""
    if not hasattr(os, "wait4"):
        raise PhraselightError("this benchmark measures memory in a way that needs Linux or macOS.")
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = os.environ | {"PHRASELIGHT_CACHE": str(cache)}
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=output, stderr=errors, env=environment) as process:
            try:
                _, status, usage = os.wait4(process.pid, 0)
            except BaseException:
                process.kill()
                raise
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            reason = (errors.read().strip().splitlines() or ["it was killed"])[-1]
            raise PhraselightError(f"{module} {arguments[0]} failed: {reason}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Timing(seconds, round(usage.ru_maxrss * unit / 1e6), output.read())


@dataclass(frozen=True)
class Workspace:
    """Where a part of the benchmark works. It starts with an empty cache."""

    folder: Path
    data: Path | None = None
    scale: float = 1.0
    """Shrinks every input, for a quick trial."""

    def size(self, count: int) -> int:
        return max(20, round(count * self.scale))

    def file(self, name: str, lines: Iterable[str]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8") as stream:
            stream.writelines(f"{line}\n" for line in lines)
        return self.folder / name

    def run(self, module: str, *arguments: object, cache: str = "cache") -> Timing:
        return timed(module, *arguments, cache=self.folder / cache)

    def call(self, function: str, file: Path, *arguments: object) -> Timing:
        """Run a function, by dotted name, on the lines of `file`. Its output is JSON."""
        return self.run("phraselight.research.benchmarks.contestants", function, file, *arguments)


def compared(work: str, ours: Timing, peer: str, theirs: Timing) -> list[Cell]:
    ratio = rounded(theirs.seconds / ours.seconds)
    return [work, *_cells(ours), peer, *_cells(theirs), ratio]


def growth(timings: dict[str, Timing]) -> list[list[Cell]]:
    (small_title, small), (large_title, large) = timings.items()
    ratio = rounded(large.seconds / small.seconds)
    return [[small_title, *_cells(small), None], [large_title, *_cells(large), ratio]]


def _cells(timing: Timing) -> Sequence[Cell]:
    return rounded(timing.seconds, 2), timing.megabytes


def rounded(value: float, decimals: int = 1) -> Figure:
    return Figure(f"{value:.{decimals}f}", value)
