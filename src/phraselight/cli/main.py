"""The `phraselight` command: its subcommands, and how failures become exit codes."""

import inspect
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from phraselight.cli.options import flag_speller, with_force
from phraselight.cli.stopping import stoppable
from phraselight.cli.terminal import prepare_streams, reporting, say
from phraselight.errors import PhraselightError, UsageError, spelling

# Each is a module of this package, with a function or a group of commands of the same name.
COMMANDS = (
    "app",
    "emphasize",
    "caption",
    "card",
    "group",
    "code",
    "assign",
    "embed",
    "imagine",
    "cache",
    "train",
    "bench",
)

_RAY_ADDRESS = re.compile(r"auto|local|ray://.+|[^/\\]+:\d+")


def build(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Pick the words to stress in short text, and sort phrases into named groups.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_options)
    for name in commands:
        command = getattr(import_module(f"phraselight.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            writes = "output" in inspect.signature(command).parameters
            app.command(name)(with_force(command) if writes else command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"phraselight {version('phraselight')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _with_ray_address(arguments: Sequence[str]) -> list[str]:
    """`--ray` may stand alone, which the parser cannot express: that means this machine."""
    given = list(arguments)
    for place, argument in enumerate(given[: given.index("--") if "--" in given else None]):
        if argument == "--ray" and not _RAY_ADDRESS.fullmatch("".join(given[place + 1 :][:1])):
            given[place] = "--ray=local"
    return given


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit code."""
    # A command starts sooner without the others' imports.
    app = build([name for name in COMMANDS if name in arguments[:1]] or COMMANDS)
    try:
        with reporting(), spelling(flag_speller(app)):
            try:
                app(_with_ray_address(arguments), prog_name="phraselight")
            finally:
                sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except PhraselightError as error:
        say(f"error: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}.")
        return 1
    except MemoryError:
        say("error: out of memory. Split the input, or close other programs.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def main() -> None:
    prepare_streams()
    with stoppable():
        code = run(sys.argv[1:])
        try:
            sys.stdout.flush()
        except OSError:
            # Python would try again on its way out, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(code)
