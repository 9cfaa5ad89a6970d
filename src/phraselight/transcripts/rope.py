"""An immutable sequence whose changed copies share all that did not change."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

Item = TypeVar("Item")

_LEAF = 64


class Rope(Sequence[Item]):
    """A binary tree of short tuples. Reading or replacing an item takes logarithmic time."""

    __slots__ = ("_halves", "_items", "_size")

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items = tuple(items)
        self._size = len(self._items)
        self._halves: tuple[Rope[Item], Rope[Item]] | None = None
        if self._size > _LEAF:
            middle = self._size // 2
            self._halves, self._items = (Rope(self._items[:middle]), Rope(self._items[middle:])), ()

    def spliced(self, index: int, items: Sequence[Item]) -> "Rope[Item]":
        """A copy with any number of `items` in place of the one at `index`."""
        if self._halves is None:
            return Rope((*self._items[:index], *items, *self._items[index + 1 :]))
        left, right = self._halves
        copy: Rope[Item] = Rope()
        copy._size = self._size + len(items) - 1
        if index < left._size:
            copy._halves = left.spliced(index, items), right
        else:
            copy._halves = left, right.spliced(index - left._size, items)
        return copy

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        place, node = range(self._size)[index], self
        if isinstance(place, range):
            return tuple(self[each] for each in place)
        while node._halves:
            left, right = node._halves
            node, place = (left, place) if place < left._size else (right, place - left._size)
        return node._items[place]

    def __iter__(self) -> Iterator[Item]:
        for part in self._halves or (self._items,):
            yield from part

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rope | tuple | list) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
