"""What a kind of work has to supply. History, saving, locking and the page's calls are shared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec

from phraselight.app.forms import Form
from phraselight.app.jobs import Reply
from phraselight.app.record import Assign, Setup
from phraselight.app.results import Result
from phraselight.app.store import Store
from phraselight.errors import UsageError
from phraselight.files import atomic
from phraselight.files.tables import Table, read_table

Item = TypeVar("Item")
Answer = Result | Callable[[], Reply]
"""Work that is left for later, so that it does not hold up the next edit."""
Chosen = TypeVar("Chosen", bound=Setup)

_GIVEN_SETUP = "given-setup.json"


@dataclass(frozen=True)
class Source:
    """The store's copy of the user's file, and the name that they know it by."""

    store: Store
    path: Path
    name: str
    others: Callable[[str], Iterator["Editor"]]
    """The editors of all other work that has a step of this type, each showing its steps."""

    def beside(self, file: str) -> Path:
        return self.path.with_name(file)

    def named(self, ending: str) -> str:
        """A name for something that is made from it."""
        return Path(self.name).stem + ending

    def table(self, setup: Setup, *columns: str | None) -> Table:
        """The file as a table that has the setup's column, and `columns`."""
        wanted = [name for name in (setup.column, *columns) if name]
        options = {"encoding": setup.encoding, "sheet": setup.sheet}
        return read_table(self.path, header=setup.header, wanted=wanted, **options)

    def given(self, kind: str) -> Path:
        """The folder of the groups or the coding that this file is assigned to, if it is."""
        return self.beside(f"given-{kind}")

    def given_setup(self, type: type[Chosen]) -> Chosen | None:
        """How the file was read that those came from."""
        path = self.beside(_GIVEN_SETUP)
        return msgspec.json.decode(path.read_bytes(), type=type) if path.is_file() else None

    def assign(
        self, wanted: Assign, kind: str, save: Callable[[Path], None], setup: Setup
    ) -> Reply:
        """Start new work on an attached file, which is given what `save` writes, and `setup`."""
        upload = self.beside(wanted.file)
        work = self.store.add(wanted.name, [upload.read_bytes()], kind)
        folder = self.store.folder(work)
        save(folder / self.given(kind).name)
        atomic.write_bytes(folder / _GIVEN_SETUP, msgspec.json.encode(setup))
        upload.unlink()
        return {"work": work}


class View(NamedTuple):
    setup: Setup
    content: Reply
    """What edits leave alone, such as the text. Keep it the same object: it is sent only once."""
    state: Reply
    """What edits change."""


class Download(NamedTuple):
    what: str
    format: str
    label: str
    """Without one, it is left out of the Download menu."""
    hint: str
    result: Result
    """It is written while later edits go on, so it must hold its own state."""


class Editor(ABC):
    """Turns steps into a view. Its other methods work on the steps that were last shown.

    An action of the user's gives one step, which is undone as a whole. A step names words and rows
    by ids or by text, never by index, so it means the same after other steps and to a later model.
    A stored file that no step names is deleted.
    """

    ENDINGS: ClassVar[Collection[str]]
    """Of the files that it reads."""
    OPTIONS: ClassVar[Any]
    """The library's dataclass that declares the options in its setup."""
    REPORT: ClassVar[Path | None] = None
    """The folder of its report's scripts and styles, which the page finds at /KIND-report."""
    SETUP: ClassVar[type[Setup]] = Setup
    STEP: ClassVar[Any]
    """The union of the steps that it stores. Once released, they change only with a migration."""
    EDIT: ClassVar[Any]
    """The union of the actions that `step` takes."""
    QUERY: ClassVar[Any]
    """The union of those that `answer` takes."""

    def __init__(self, source: Source) -> None:
        self.source = source

    @property
    def asks_first(self) -> bool:
        """Whether the form comes before the first draft, even if the default setup would do."""
        return False

    @classmethod  # noqa: B027
    def forget(cls, folder: Path) -> None:
        """Erase what the library keeps elsewhere about the files of work that is being deleted."""

    @abstractmethod
    def form(self, setup: Any) -> Form: ...

    @abstractmethod
    def configure(self, setup: Any) -> object:
        """The step that reads the file with `setup`, for the first time or again."""

    @abstractmethod
    def show(self, steps: Sequence[Any]) -> View:
        """Raises a `PhraselightError` if the last step cannot be taken, which then is not kept."""

    @abstractmethod
    def step(self, edit: Any) -> object:
        """The step that carries out `edit`."""

    @abstractmethod
    def answer(self, query: Any) -> Answer: ...

    @abstractmethod
    def downloads(self) -> Sequence[Download]: ...

    def corrected_lines(self) -> list[str]:
        """What it adds to the training of a house style, as `phraselight train` reads it."""
        return []


def at(items: Sequence[Item], index: int) -> Item:
    if index >= len(items):
        raise UsageError("the page is out of date. Reload it.")
    return items[index]


def unknown(action: object) -> UsageError:
    return UsageError(f"this file does not take {action!r}. Reload the page.")
