"""What was released stays. A line leaves `public.txt` only with a step in the changelog."""

import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import typer

import phraselight
from phraselight.cli.main import build

PINNED = Path(__file__).with_name("public.txt")
DOCS = Path(__file__).parents[1] / "docs"


def arguments(name, function):
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        if parameter.name != "self":
            yield f"{name}({where}: {parameter.name}{default})"


def names():
    for name in phraselight.__all__:
        thing = getattr(phraselight, name)
        if not inspect.isclass(thing):
            yield from arguments(name, thing)
            continue
        yield name
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{f.name}" for f in dataclasses.fields(thing) if f.name[0] != "_")
        elif not issubclass(thing, BaseException):
            yield from arguments(name, thing)
        for member in (member for member in vars(thing) if member[0] != "_"):
            value = getattr(thing, member)
            yield from (
                arguments(f"{name}.{member}", value) if callable(value) else [f"{name}.{member}"]
            )


def flags(path, command):
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for name, child in getattr(command, "commands", {}).items():
        yield from flags(f"{path} {name}", child)


def surface():
    return sorted({*names(), *flags("phraselight", typer.main.get_command(build()))})


def is_public(line):
    """A class's member is public only if the manual shows it."""
    member = re.match(r"\w+(\.\w+)", line)
    manual = (DOCS / "api.md").read_text("utf-8") + (DOCS / "coding.md").read_text("utf-8")
    return not member or re.search(rf"[`\w]\{member[1]}[(`]", manual)


def test_the_public_names_and_flags_are_the_pinned_ones():
    pinned, found = set(PINNED.read_text().splitlines()), set(surface())
    assert not pinned - found, "released, and now gone"
    assert not list(filter(is_public, found - pinned)), (
        "new: add it to public.txt if it is meant to stay"
    )


def test_help_imports_no_model_library():
    code = "import sys; from phraselight.cli.main import run; run(['--help']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "Usage: phraselight" in done.stdout
    heavy = {"torch", "transformers", "onnxruntime", "tokenizers", "sklearn", "typst", "diffusers"}
    assert not heavy & set(done.stdout.split())


def test_the_daily_commands_never_import_the_papers(tmp_path, tiny_views):
    (tmp_path / "list.txt").write_text("oak\nheron\nbirch\nrobin\n")
    commands = [
        ["emphasize", "Never stop learning."],
        ["card", "Never stop learning.", "-o", "card.png"],
        ["group", "list.txt", "-k", "2", "--by", tiny_views, "--report", "groups.html"],
    ]
    code = (
        "import sys; from phraselight.cli.main import run\n"
        f"assert [run(command) for command in {commands!r}] == [0, 0, 0]\n"
        "print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "phraselight.phrases.groups.groups" in done.stdout.split()
    assert "phraselight.research" not in done.stdout.split()
