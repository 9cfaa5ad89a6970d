"""`phraselight bench speed`"""

from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from typer import Option

from phraselight.cli.terminal import say
from phraselight.errors import UsageError


def speed(
    part: Annotated[
        list[str] | None,
        Option(help="emphasis, lines, rows, grouping, captions or cards; by default all."),
    ] = None,
    data: Annotated[Path | None, Option(help="The folder of benchmark data.")] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A JSON file.")] = None,
) -> None:
    """Measure time and memory, beside peers. Run it on an idle machine."""
    from phraselight.benchmarks.results import as_text, write_results
    from phraselight.benchmarks.speed import PARTS
    from phraselight.benchmarks.timing import Workspace
    from phraselight.files.atomic import check_writable

    if unknown := [name for name in part or () if name not in PARTS]:
        raise UsageError(f'unknown part "{unknown[0]}". Choose from: {", ".join(PARTS)}.')
    if output:
        check_writable(output)
    results = []
    for name, measure in PARTS.items():
        if part and name not in part:
            continue
        say(f"Measuring: {name}")
        with TemporaryDirectory(prefix="phraselight-") as folder:
            results.append(resolve_name(measure)(Workspace(Path(folder), data)))
        if output:
            write_results(output, results)
        typer.echo(as_text(results[-1]) + "\n")
