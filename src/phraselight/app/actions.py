"""What the page may ask of any kind of work. Each editor adds its own edits and queries."""

from typing import Any

from msgspec import Struct

from phraselight.app.record import Tagged


class Open(Tagged, frozen=True):
    kind: str | None = None
    """The user's choice, for a file that several editors read."""


class Inspect(Tagged, frozen=True):
    """The form of options, as it is with this setup."""

    setup: dict[str, Any]


class Configure(Tagged, frozen=True):
    setup: dict[str, Any]


class Undo(Tagged, frozen=True):
    pass


class Redo(Tagged, frozen=True):
    pass


class Export(Tagged, frozen=True):
    what: str
    format: str


Common = Open | Inspect | Configure | Undo | Redo | Export


class Request(Struct, frozen=True):
    action: dict[str, Any]
    revision: int | None = None
    """The one that the page shows. An undo must not take back a step that the user has not seen."""
    content: str | None = None
    """The digest of the content that the action's indexes point into."""
    trial: bool = False
    """Whether an edit is only shown, as a slider's is while it is dragged."""
