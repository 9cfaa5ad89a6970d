"""Running a model over many texts on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Text = TypeVar("Text", bound=Sized)
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map in order, a thread per core, reading only a little ahead so that memory stays flat."""
    workers = _workers()
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, work, item))
            while pending and (len(pending) > 2 * workers or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_chunks(
    work: Callable[[list[Text]], Iterable[Result]], texts: Iterable[Text], length: int
) -> Iterator[Result]:
    """As `in_threads`, for work that is quicker on texts that add up to about `length`."""
    return chain.from_iterable(in_threads(work, _chunks(texts, length)))


def _chunks(texts: Iterable[Text], length: int) -> Iterator[list[Text]]:
    # A stream's chunks grow from one text, so that the first result does not wait for many.
    # A list's chunks shrink near its end, so that the cores finish together.
    workers = _workers()
    total = sum(len(text) + 1 for text in texts) if isinstance(texts, Sequence) else 0
    least = min(length / 8, total / workers)
    chunk: list[Text] = []
    size = done = 0
    for text in texts:
        chunk.append(text)
        size += len(text) + 1
        if size >= min(length, max(least, (total - done) / workers) if total else done + 1):
            yield chunk
            chunk, size, done = [], 0, done + size
    if chunk:
        yield chunk


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _workers() -> int:
    return min(cores(), 16)
