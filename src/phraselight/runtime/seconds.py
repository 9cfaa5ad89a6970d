"""Progress through a recording, which is known as a time and not as a count of steps."""

from math import ceil

from phraselight.progress import Task


class Progress:
    """Its task begins with the first time reached, so that it follows a model's download."""

    def __init__(self, label: str, duration: float | None) -> None:
        self._label = f"{label}, seconds"
        self._total = ceil(duration) if duration else None
        self._task: Task | None = None
        self._done = 0

    def reach(self, seconds: float) -> None:
        self._task = self._task or Task(self._label, self._total)
        # A duration may be an estimate, and only `finish` may end the task.
        steps = max(
            0, min(int(seconds), self._total - 1 if self._total else int(seconds)) - self._done
        )
        self._done += steps
        self._task.advance(steps)

    def finish(self) -> None:
        # A task of unknown length ends only when it is given one.
        if self._task:
            Task(self._label, self._total or self._done).advance(self._total or self._done)
