"""What is stored of a piece of work: which file it is, and the steps that the user has taken."""

from typing import Annotated, Any

from msgspec import Meta, Struct

FORMAT = 2

FileName = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}(\.\w{1,10})?\Z")]
"""A name that the store gave. It cannot lead out of its folder."""
Index = Annotated[int, Meta(ge=0)]


class Plain(Struct, frozen=True, omit_defaults=True):
    pass


class Tagged(Plain, tag=str.lower, frozen=True):
    """A step or an action. Its class's name is its "type" in JSON."""


class Setup(Plain, frozen=True):
    """How the file is read. The fields are the library's options, and an editor may add more."""

    column: str | None = None
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None
    language: str | None = None


class Record(Struct, frozen=True):
    format: int
    made_by: str
    name: str
    """What the user calls the file."""
    source: FileName
    digest: str
    kind: str | None = None
    steps: list[Any] = []
    """Of the types that the editor of `kind` declares. The first is the reading of the file."""
    position: Index = 0
    """How many of `steps` are in force. The others were undone."""
    revision: int = 0
    """Counts every change, so that a page can tell when it is out of date."""

    @property
    def done(self) -> list[Any]:
        return self.steps[: self.position]


class Assign(Tagged, frozen=True):
    """Start new work, in which an attached file gets this work's groups or codes."""

    file: FileName
    name: str
