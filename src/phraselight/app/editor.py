"""What the two halves of the app have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from phraselight.app import actions
from phraselight.app.jobs import Reply
from phraselight.app.record import Setup, Step
from phraselight.app.results import Result
from phraselight.app.store import Store
from phraselight.errors import UsageError
from phraselight.files.tables import Table, read_table

Item = TypeVar("Item")
Answer = Result | Callable[[], Reply]
"""Work that is left for later, so that it does not hold up the next edit."""


@dataclass(frozen=True)
class Source:
    """The store's copy of the user's file, and the name that they know it by."""

    store: Store
    path: Path
    name: str

    def beside(self, file: str) -> Path:
        return self.path.with_name(file)

    def named(self, ending: str) -> str:
        """A name for something that is made from it."""
        return Path(self.name).stem + ending

    def table(self, setup: Setup) -> Table:
        wanted = [name for name in (setup.column, setup.weight) if name]
        options = {"encoding": setup.encoding, "sheet": setup.sheet}
        return read_table(self.path, header=setup.header, wanted=wanted, **options)


class View(NamedTuple):
    content: Reply
    """The text or the phrases. It is sent only when it is another object than last time."""
    state: Reply


class Offer(NamedTuple):
    """An entry of the Download menu."""

    what: str
    format: str
    label: str
    hint: str


def offered(offers: Sequence[Offer], wanted: actions.Export) -> Offer:
    for offer in offers:
        if offer[:2] == (wanted.what, wanted.format):
            return offer
    raise unknown(wanted)


class Editor(Protocol):
    """Turns steps into a view. Its other methods work on the steps that were last shown."""

    def show(self, steps: Sequence[Step]) -> View: ...

    def step(self, edit: actions.Edit) -> Step:
        """The step that carries out `edit`."""

    def answer(self, query: actions.Query) -> Answer: ...


def at(items: Sequence[Item], index: int) -> Item:
    if index >= len(items):
        raise UsageError("the page is out of date. Reload it.")
    return items[index]


def unknown(action: object) -> UsageError:
    return UsageError(f"this file does not take {action!r}. Reload the page.")
