"""Batches that need no padding."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def of_one_length(
    items: Iterable[Item], length: Callable[[Item], int], budget: int
) -> Iterator[list[Item]]:
    """Batches of items of equal length, each given as soon as its lengths reach `budget`."""
    waiting: dict[int, list[Item]] = {}
    for item in items:
        size = length(item)
        batch = waiting.setdefault(size, [])
        batch.append(item)
        if len(batch) * size >= budget:
            yield waiting.pop(size)
    yield from waiting.values()
