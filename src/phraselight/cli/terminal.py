"""Progress, notes, warnings and errors, all on standard error."""

import io
import logging
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from phraselight import progress
from phraselight.errors import OutputError, PhraselightWarning
from phraselight.files.replacing import asking

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


def prepare_streams() -> None:
    """Make standard output and error safe to write any text to, even if they are closed."""
    # Otherwise the next file opened would get a closed stream's number, and libraries' messages.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stdout = sys.stdout or io.TextIOWrapper(_ClosedOutput(), write_through=True)
    sys.stderr = sys.stderr or io.TextIOWrapper(io.FileIO(2, "w", closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a redirected stream a legacy code page. Results are UTF-8 regardless.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


class _ClosedOutput(io.BytesIO):
    def write(self, data: Any) -> int:
        if data:
            raise OutputError("standard output is closed. Open it, or name a file with -o.")
        return 0

    def writelines(self, lines: Iterable[Any]) -> None:
        self.write(b"".join(lines))


def say(message: str) -> None:
    """A line for the person at the terminal. Control characters in it are shown, not obeyed."""
    sys.stderr.write("\n".join(map(printable, message.split("\n"))) + "\n")


def printable(text: str) -> str:
    return "".join(repr(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


@contextmanager
def reporting() -> Iterator[None]:
    """Show what the library reports while a command runs."""
    bars = _Bars()
    logger, handler = logging.getLogger("phraselight"), _Notes()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            progress.listening(bars.update),
            asking(partial(_may_replace, bars)),
        ):
            # Other libraries' warnings are about our calls, which users cannot change.
            warnings.simplefilter("default", PhraselightWarning)
            warnings.showwarning = _show_warning
            yield
    finally:
        bars.close()
        logger.removeHandler(handler)
        logger.setLevel(level)


def _is_attended() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def _may_replace(bars: "_Bars", stake: str) -> bool:
    """Ask whether a file may be replaced, if someone is at the terminal to answer."""
    if not _is_attended():
        return False
    bars.close()
    sys.stderr.write(f"{printable(stake)}. Write over it? [y/N] ")
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, PhraselightWarning):
        say(f"warning: {message}")


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


class _Bars:
    """A bar for each unfinished task, with the time left. A pipe gets none."""

    def __init__(self) -> None:
        self._shown = sys.stderr.isatty()
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def update(self, label: str, done: int, total: int | None) -> None:
        if not self._shown:
            return
        if total is not None and done >= total:
            if self._display is not None and label in self._tasks:
                self._display.remove_task(self._tasks.pop(label))
            if not self._tasks:
                self.close()
            return
        display = self._display = self._display or _start_display()
        if label not in self._tasks:
            self._tasks[label] = display.add_task(label, total=total)
        display.update(self._tasks[label], completed=done, total=total)

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()
        self._display, self._tasks = None, {}


def _start_display() -> "Progress":
    from rich import progress as bars
    from rich.console import Console

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        # One picture can take minutes on a CPU, and an estimate needs two.
        speed_estimate_period=3600,
    )
    display.start()
    return display
