"""Work that runs in a thread, so that the page can follow its progress and cancel it."""

import logging
import secrets
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from msgspec import MsgspecError

from phraselight import progress
from phraselight.errors import PhraselightError, PhraselightWarning

log = logging.getLogger(__name__)

Reply = dict[str, Any]

_MOST_KEPT = 50
_PROGRESS_LOGS = tuple(
    f"phraselight.{name}"
    for name in ("runtime", "speech.models", "training", "transcripts.transcript", "video.job")
)
"""These tell a terminal what is going on, which the page shows in its own way."""
_running: ContextVar["Job | None"] = ContextVar("running", default=None)


class Cancelled(BaseException):
    """As Ctrl-C does, it passes the handlers of errors and runs the clean-ups."""


class Job:
    """`reword` fits a message to the page."""

    def __init__(self, work: Callable[[], Reply], reword: Callable[[str], str]) -> None:
        self.id = secrets.token_hex(6)
        self.finished = threading.Event()
        self.notes: list[str] = []
        self._reword = reword
        self._cancelled = False
        self._state: Reply = {"job": self.id}
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self.finished.is_set()

    def cancel(self) -> None:
        self._cancelled = True

    def reply(self, patience: float) -> Reply:
        """The outcome, or else the progress that it has made after so many seconds."""
        self.finished.wait(patience)
        return self._state

    def _listen(self, label: str, done: int, total: int | None) -> None:
        if self._cancelled:
            raise Cancelled
        self._state = {"job": self.id, "label": label, "done": done, "total": total}

    def _run(self, work: Callable[[], Reply]) -> None:
        _running.set(self)
        try:
            with progress.listening(self._listen):
                result = work()
            notes = list(map(self._reword, dict.fromkeys(self.notes)))
            self._state = {"result": result, "notes": notes}
        except Cancelled:
            self._state = {"cancelled": True}
        except (PhraselightError, OSError, MsgspecError) as error:
            option = getattr(error, "option", None)
            self._state = {"error": self._reword(str(error))} | (
                {"option": option} if option else {}
            )
        except Exception as error:
            log.exception("error: %r", error)
            self._state = {"error": f"Phraselight met a fault of its own: {error!r}."}
        finally:
            self.finished.set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}

    def add(self, job: Job) -> Job:
        finished = [key for key, old in self._jobs.items() if old.finished.is_set()]
        for key in finished[:-_MOST_KEPT]:
            del self._jobs[key]
        self._jobs[job.id] = job
        return job

    def get(self, key: str) -> Job | None:
        return self._jobs.get(key)

    def stop(self) -> None:
        """Give each job a moment to stop its programs, and delete its unfinished files."""
        for job in list(self._jobs.values()):
            job.cancel()
        for job in list(self._jobs.values()):
            job.finished.wait(0.6)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        is_note = record.levelno == logging.INFO and not record.name.startswith(_PROGRESS_LOGS)
        if is_note and (job := _running.get()):
            job.notes.append(record.getMessage())


@contextmanager
def routing_notes() -> Iterator[None]:
    """Send each warning and note to the page that caused it. Python's catching is not by thread."""
    show, library, notes = warnings.showwarning, logging.getLogger("phraselight"), _Notes()

    def route(message: Warning | str, category: type[Warning], *more: Any, **named: Any) -> None:
        if (job := _running.get()) and issubclass(category, PhraselightWarning):
            job.notes.append(str(message))
        else:
            show(message, category, *more, **named)

    with (
        ExitStack() as stack,
        warnings.catch_warnings(action="always", category=PhraselightWarning),
    ):
        stack.callback(library.setLevel, library.level)
        stack.callback(library.removeHandler, notes)
        library.setLevel(logging.INFO)
        library.addHandler(notes)
        warnings.showwarning = route
        yield
