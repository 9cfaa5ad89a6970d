"""The options of `group`, `regroup` and `assign`: their flags, keywords and fields on the page."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from phraselight.errors import UsageError, fraction, spell, whole_number
from phraselight.options import Option
from phraselight.phrases.clustering.codebook import Code, Into, read_codes
from phraselight.phrases.items import normalise
from phraselight.phrases.views.options import EmbedOptions, RunOptions

_DETAILS = ("coarse", "normal", "fine")
_OTHER = 'Put non-answers, and phrases that suit no group, in a last one, "other".'


@dataclass(frozen=True, kw_only=True)
class GroupOptions(EmbedOptions):
    """Which groups to make. The constructor validates them, so errors come before any work."""

    k: Annotated[int | None, Option("The number of groups; by default it is chosen.", "-k")] = None
    detail: Annotated[
        str | None,
        Option("coarse or fine: fewer or more groups than would be chosen.", choices=_DETAILS),
    ] = None
    into: Annotated[
        Into | None,
        Option(
            'Your own groups: names, as in "people,places", or a table with the column name, '
            "and perhaps description and examples.",
            kind=str,
            metavar="NAMES|FILE",
            label="Codebook",
        ),
    ] = None
    threshold: Annotated[
        float | None,
        Option("Make groups of phrases at least this alike, from 0 to 1. For duplicates, try 0.6."),
    ] = None
    levels: Annotated[int, Option("2 gathers the groups under parents.")] = 1
    other: Annotated[bool, Option(_OTHER, label="Put phrases that suit no group in “other”")] = (
        False
    )
    ignore: Annotated[
        str | Iterable[str],
        Option("A word to read past, such as a brand.", repeats=True, metavar="WORD"),
    ] = ()

    def __post_init__(self) -> None:
        given = [n for n in ("k", "detail", "into", "threshold") if getattr(self, n) is not None]
        if whole_number("levels", self.levels, least=1) > 2:
            message = f"{spell('levels')} must be 1 or 2, not {self.levels}."
            raise UsageError(message, option="levels")
        if self.levels == 2 and given in (["into"], ["threshold"]):
            given.insert(0, "levels")
        if len(given) > 1:
            message = f"{spell(given[0])} and {spell(given[1])} do not go together. Give one."
            raise UsageError(message, option=given[0])
        if self.detail not in (None, *_DETAILS):
            message = f'unknown detail "{self.detail}". Choose one of: {", ".join(_DETAILS)}.'
            raise UsageError(message, option="detail")
        if self.threshold is not None and not fraction("threshold", self.threshold):
            message = f"{spell('threshold')} must be above 0. For duplicates, start with 0.6."
            raise UsageError(message, option="threshold")
        if self.k is not None:
            whole_number("k", self.k, least=1)
        _ = self.codes, self.ignored

    @cached_property
    def codes(self) -> tuple[Code, ...]:
        return () if self.into is None else read_codes(self.into)

    @cached_property
    def ignored(self) -> tuple[str, ...]:
        words = [self.ignore] if isinstance(self.ignore, str) else list(self.ignore or ())
        if wrong := [word for word in words if not isinstance(word, str)]:
            raise UsageError(f"{spell('ignore')} takes words, not {wrong[0]!r}.", option="ignore")
        return tuple(sorted(set(filter(None, map(normalise, words)))))


@dataclass(frozen=True, kw_only=True)
class AssignOptions(RunOptions):
    """How a new list goes into saved groups."""

    other: Annotated[bool | None, Option(f"{_OTHER} The default, if there is one.")] = None
