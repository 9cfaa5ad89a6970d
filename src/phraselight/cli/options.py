"""A command's flags, made from the fields of the library's options."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Any, get_args

from typer import Option


def with_flags(options: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each field of the dataclass `options`, in place of its `**`."""

    def decorate(command: Any) -> Any:
        *parameters, _ = inspect.signature(command).parameters.values()
        # A class's own options come before those that it inherits.
        for field in sorted(fields(options), key=lambda f: f.name not in options.__annotations__):
            kind, flag = get_args(field.type)
            name = flag.name or f"--{field.name.replace('_', '-')}"
            # Left to name it, the parser also makes the --no- form that a switch of three needs.
            names = [] if kind == bool | None else [name]
            help = f"{flag.help} Repeatable." if flag.repeats else flag.help
            kind = list[str] | None if flag.repeats else flag.kind | None if flag.kind else kind
            parameters.append(
                inspect.Parameter(
                    field.name,
                    inspect.Parameter.KEYWORD_ONLY,
                    default=None if flag.repeats else field.default,
                    annotation=Annotated[kind, Option(*names, help=help)],
                )
            )
        command.__signature__ = inspect.Signature(parameters)
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return decorate


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that the user set, as keywords."""
    return {name: value for name, value in flags.items() if value is not None}
