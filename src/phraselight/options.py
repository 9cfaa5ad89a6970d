"""An option is declared once, as a field of a frozen dataclass with an `Option` in its type.

That one field gives the command's flag, the function's keyword and the page's field.
"""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Annotated, Any, NamedTuple, ParamSpec, Protocol, TypeVar, get_args

PathName = str | os.PathLike[str]
Keywords = ParamSpec("Keywords")
Function = TypeVar("Function", bound=Callable[..., object])


class Option(NamedTuple):
    """How an option appears on the command line and on the page."""

    help: str
    flag: str | None = None
    """Only where it is not the keyword's own name."""
    repeats: bool = False
    kind: type | None = None
    """What it is typed as, where Python also takes other types."""
    metavar: str | None = None
    label: str | None = None
    """Its name on the page, where that is not the keyword's."""
    choices: Sequence[str] = ()
    """What the page offers."""


class Declared(NamedTuple):
    """One field of a dataclass of options."""

    name: str
    type: Any
    default: Any
    option: Option


Force = Annotated[bool, Option("Replace a file that is not Phraselight's own untouched result.")]


def declared(options: Any) -> list[Declared]:
    """The fields of a dataclass of options: its own first, then those that it inherits."""
    own = inspect.get_annotations(options)
    return [
        Declared(field.name, get_args(field.type)[0], field.default, get_args(field.type)[1])
        for field in sorted(fields(options), key=lambda field: field.name not in own)
    ]


class FileFunction(Protocol[Keywords]):
    def __call__(
        self, source: PathName, output: PathName, *_: Keywords.args, **options: Keywords.kwargs
    ) -> None: ...


def with_keywords(options: Callable[..., object]) -> Callable[[Function], Function]:
    """Show the fields of `options` to `help`, in place of a function's `**`."""

    def decorate(function: Any) -> Any:
        own = inspect.signature(function)
        *named, _ = own.parameters.values()
        parameters = inspect.signature(options).parameters.values()
        keywords = [each.replace(annotation=each.annotation.__origin__) for each in parameters]
        function.__signature__ = own.replace(parameters=[*named, *keywords])
        return function

    return decorate


def taking(options: Callable[Keywords, object]) -> Callable[[Any], FileFunction[Keywords]]:
    """As `with_keywords`, and to type checkers too, for a function from a file to a file."""
    return with_keywords(options)
