"""A command's flags, made from the fields of the library's options."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from types import GenericAlias
from typing import Annotated, Any, get_args

import typer

from phraselight.files.replacing import forced
from phraselight.options import Declared, Force, declared

Command = Callable[..., None]


def with_flags(options: Any) -> Callable[[Command], Command]:
    """Give a command a flag for each field of the dataclass `options`, in place of its `**`."""

    def decorate(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        return _with_parameters(command, [*own, *map(_parameter, declared(options))])

    return decorate


def with_force(command: Command) -> Command:
    """Give a command that writes files `--force`."""

    @wraps(command)
    def run(*, force: bool, **arguments: Any) -> None:
        with forced(force):
            command(**arguments)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "force"]
    flag = _parameter(Declared("force", bool, False, get_args(Force)[1]))
    return _with_parameters(run, [*own, flag])


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that the user set, as keywords."""
    return {name: value for name, value in flags.items() if value is not None}


def flag_speller(app: typer.Typer) -> Callable[[str, object], str]:
    """Spells an option for a message as the commands of `app` take it: `-o`, `--by best`."""

    @cache
    def parameters() -> list[Any]:
        commands = getattr(typer.main.get_command(app), "commands", {}).values()
        return [parameter for command in commands for parameter in command.params]

    def spell(name: str, value: object) -> str:
        flags = (parameter.opts[0] for parameter in parameters() if parameter.name == name)
        flag = next((flag for flag in flags if flag.startswith("-")), _flag(name))
        if value is False:
            return f"--no-{flag[2:]}"
        return flag if value is None or value is True else f"{flag} {value}"

    return spell


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _parameter(field: Declared) -> inspect.Parameter:
    option, kind = field.option, field.type
    # Left to name it, the parser also makes the --no- form.
    can_be_off = kind == bool | None or field.default is True
    names = [option.flag] if option.flag else [] if can_be_off else [_flag(field.name)]
    help = f"{option.help} Repeatable." if option.repeats else option.help
    if option.repeats:
        kind = GenericAlias(list, option.kind or str) | None
    elif option.kind:
        kind = option.kind | None
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None if option.repeats or option.kind else field.default,
        annotation=Annotated[kind, typer.Option(*names, help=help, metavar=option.metavar)],
    )


def _with_parameters(command: Any, parameters: list[inspect.Parameter]) -> Command:
    command.__signature__ = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command  # type: ignore[no-any-return]
