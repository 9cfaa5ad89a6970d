"""What is stored of a piece of coding, and what the page may ask for."""

from phraselight.app.record import Assign, FileName, Index, Setup, Tagged


class CodeSetup(Setup, frozen=True):
    codebook: FileName | None = None
    names: tuple[str, ...] = ()
    """Codes that were typed into the form."""
    coded: str | None = None
    weight: str | None = None
    segment: str | None = None


class Read(Tagged, frozen=True):
    """The file was read, with these codes. All other steps apply on top of the latest reading."""

    setup: CodeSetup
    codebook: tuple[tuple[str, str, tuple[str, ...]], ...]
    """Each code's name, description and examples. A draft is stored, so it is never made again."""


class Coded(Tagged, frozen=True):
    """The user's codes for an answer. `occurrence` tells apart the rows that have this text."""

    text: str
    occurrence: Index
    codes: tuple[str, ...]
    drawn: bool = False
    learn: bool = False
    """Whether the model then learns, as it does every few answers."""


class Add(Tagged, frozen=True):
    name: str


class Rename(Tagged, frozen=True):
    code: str
    name: str


class Merge(Tagged, frozen=True):
    code: str
    into: str


class Remove(Tagged, frozen=True):
    code: str


class Learn(Tagged, frozen=True):
    pass


class Correct(Tagged, frozen=True):
    row: Index
    codes: tuple[str, ...]
    drawn: bool = False


class Answers(Tagged, frozen=True):
    """The first `count` answers that have a code. `part` is 0 for all, or counts the segments."""

    code: str
    part: Index = 0
    count: Index = 100


Query = Answers | Assign
Step = Read | Coded | Add | Rename | Merge | Remove | Learn
Edit = Correct | Add | Rename | Merge | Remove | Learn
