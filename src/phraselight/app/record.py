"""What is stored of a piece of work: which file it is, and the steps that the user has taken.

A step names words and phrases by their text, so it means the same to a later model.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = 1

Kind = Literal["words", "groups"]
FileName = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}(\.\w{1,10})?\Z")]
"""A name that the store gave. It cannot lead out of its folder."""
Share = Annotated[float, Meta(ge=0, le=1)]


class Plain(Struct, frozen=True, omit_defaults=True):
    pass


class Tagged(Plain, tag=str.lower, frozen=True):
    """Its class's name is its "type" in JSON, so a class is never renamed."""


class Setup(Plain, frozen=True):
    """How the file is read. The fields are the command line's flags."""

    column: str | None = None
    weight: str | None = None
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None
    language: str | None = None
    other: bool = False
    levels: int = 1
    hints: str | None = None


class Look(Plain, frozen=True):
    style: str | None = None
    color: str | None = None
    preset: str | None = None
    position: str | None = None


class Read(Tagged, frozen=True):
    """The file's words were read. Those of a recording are in `transcript`."""

    setup: Setup
    transcript: FileName | None = None


class Pin(Tagged, frozen=True):
    words: list[str]
    """Keys, as `Draft.keys` has them."""
    stressed: bool


class Density(Tagged, frozen=True):
    value: Share | None


class Rule(Tagged, frozen=True):
    word: str
    rule: Literal["always", "never"] | None


class Restyle(Tagged, frozen=True):
    look: Look


class Retyped(Tagged, frozen=True):
    """The words that start from `start` to `end`, in seconds, are now `text`."""

    start: float
    end: float
    text: str


class Model(Tagged, frozen=True):
    style: FileName | None
    """A house style of the store, or None for the bundled model."""


class Reset(Tagged, frozen=True):
    """The pins, the rules and the density are dropped."""


class Grouped(Tagged, frozen=True):
    """The groups are those saved in `folder`, whatever came before."""

    setup: Setup
    folder: FileName


class Move(Tagged, frozen=True):
    phrases: list[str]
    to: str


class Rename(Tagged, frozen=True):
    group: str
    name: str


class Merge(Tagged, frozen=True):
    group: str
    into: str


Step = (
    Read | Pin | Density | Rule | Restyle | Retyped | Model | Reset
    | Grouped | Move | Rename | Merge
)  # fmt: skip


class Record(Struct, frozen=True):
    format: int
    made_by: str
    name: str
    """What the user calls the file."""
    source: FileName
    digest: str
    kind: Kind | None = None
    steps: list[Step] = []
    position: Annotated[int, Meta(ge=0)] = 0
    """How many of `steps` are in force. The others were undone."""
    revision: int = 0
    """Counts every change, so that a page can be told when it is out of date."""

    @property
    def done(self) -> list[Step]:
        return self.steps[: self.position]
