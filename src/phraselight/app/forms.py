"""The page's fields, made from the options that the library declares."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from phraselight.app.record import Plain
from phraselight.options import declared

AUTOMATIC = (None, "Automatic")


class Field(Plain, frozen=True):
    name: str
    label: str
    type: Literal["text", "lines", "list", "number", "check", "choice", "color", "file"]
    """A list is typed with commas. A file's value is its name in the store."""
    help: str = ""
    choices: Sequence[tuple[object, str]] = ()
    """Each value with its label."""
    limits: tuple[float, float] | None = None
    """Of a number that is set with a slider."""
    default: object = None
    rereads: bool = False
    """Whether a change may give other columns, so that the form is made again."""


class Form(NamedTuple):
    fields: Sequence[Field]
    verb: str
    """On its button."""
    question: str = ""
    """What the user has to settle before there can be a draft, if anything."""
    about: str = ""
    sample: Sequence[Sequence[str]] = ()
    """A table's header and first rows."""
    problem: str = ""


def label_of(options: Any, name: str) -> str:
    labels = {each.name: each.option.label for each in declared(options)}
    return labels.get(name) or name.replace("_", " ").capitalize()


def field(options: Any, name: str, **changes: Any) -> Field:
    """The field for the option `name` of a dataclass of options, with any `changes`."""
    (found,) = (each for each in declared(options) if each.name == name)
    choices = changes.pop("choices", None) or [(c, c.capitalize()) for c in found.option.choices]
    types = getattr(found.type, "__args__", (found.type,))
    kind = (
        "choice" if choices
        else "list" if found.option.repeats
        else "check" if bool in types
        else "number" if str not in types and (int in types or float in types)
        else "text"
    )  # fmt: skip
    made: dict[str, Any] = {
        "label": label_of(options, name),
        "type": kind,
        "help": found.option.help,
    }
    return Field(name, choices=choices, **made | {"default": found.default} | changes)


def named(names: Sequence[str]) -> list[tuple[object, str]]:
    """Choices that are their own labels."""
    return [(name, name) for name in names]
