"""What the page may ask of a piece of work. Words and phrases are indices into what it was sent."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from phraselight.app.record import (
    Density,
    FileName,
    Kind,
    Merge,
    Model,
    Rename,
    Reset,
    Restyle,
    Rule,
    Setup,
    Tagged,
)

Index = Annotated[int, Meta(ge=0)]
Side = Annotated[int, Meta(ge=16, le=16_384)]
Frame = tuple[Side, Side]
"""The size of a recording's picture, as the browser found it."""


class Open(Tagged, frozen=True):
    kind: Kind | None = None


class Inspect(Tagged, frozen=True):
    """The columns and first rows that this setup gives."""

    setup: Setup


class Configure(Tagged, frozen=True):
    setup: Setup
    transcript: FileName | None = None
    """Captions for a recording, which then is not listened to."""


class Undo(Tagged, frozen=True):
    pass


class Redo(Tagged, frozen=True):
    pass


class Stress(Tagged, frozen=True):
    words: list[Index]
    stressed: bool


class Retype(Tagged, frozen=True):
    passage: Index
    text: Annotated[str, Meta(max_length=10_000)]


class Train(Tagged, frozen=True):
    every_line: bool = False


class Move(Tagged, frozen=True):
    phrases: list[Index]
    to: str


class Split(Tagged, frozen=True):
    group: str


class Regroup(Tagged, frozen=True):
    detail: Literal["coarse", "fine"]


class Code(Tagged, frozen=True):
    """Sort the phrases into a codebook, or into `names`."""

    codebook: FileName | None = None
    names: tuple[str, ...] = ()
    other: bool = True


class Assign(Tagged, frozen=True):
    """Start a new piece of work, in which a stored file's phrases go into these groups."""

    file: FileName
    name: str


class Screens(Tagged, frozen=True):
    """The captions around a time."""

    time: float
    frame: Frame | None = None


class Export(Tagged, frozen=True):
    what: str
    format: str
    frame: Frame | None = None


class Card(Tagged, frozen=True):
    words: tuple[Index, Index]
    """The first and the last."""
    theme: str
    size: str
    by: str = ""
    subline: str = ""
    photo: FileName | None = None
    format: Literal["png", "jpg", "webp", "svg", "pdf"] = "png"


Edit = (
    Configure | Stress | Density | Rule | Restyle | Retype | Model | Reset | Train
    | Move | Rename | Merge | Split | Regroup | Code
)  # fmt: skip
Query = Export | Card | Screens | Assign


class Request(Struct, frozen=True):
    action: Open | Inspect | Undo | Redo | Edit | Query
    revision: int | None = None
    """The one that the page shows."""
    trial: bool = False
    """Whether an edit is only shown, as a slider's is while it is dragged."""
