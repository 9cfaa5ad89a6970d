"""`phraselight bench`"""

from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

import typer
from typer import Option

from phraselight.cli.bench_phrases import phrases
from phraselight.cli.options import with_force
from phraselight.cli.terminal import say
from phraselight.errors import UsageError
from phraselight.files.atomic import scratch_folder
from phraselight.files.replacing import check_writable
from phraselight.research.benchmarks.results import as_text, write_results


def emphasis(
    model: Annotated[
        list[str] | None,
        Option(help='A model\'s folder, a folder of models, or "bundled". Repeatable.'),
    ] = None,
    data: Annotated[
        Path | None, Option(help="The folder of benchmark data. Missing files are downloaded.")
    ] = None,
    lines: Annotated[
        Path | None, Option(help="The project's folder data/emphasis, if it is not found.")
    ] = None,
    figure: Annotated[
        Path | None, Option(help="Draw the paper's Figure 3 as a PNG, SVG or PDF file.")
    ] = None,
    submission: Annotated[
        Path | None, Option(help="Write the models' mean scores for the unlabelled test set.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Save the tables and every ensemble as JSON.")
    ] = None,
) -> None:
    """Score emphasis models beside the published figures, on new topics and in other languages."""
    from phraselight.research.benchmarks.emphasis import bench_emphasis

    if output:
        check_writable(output)
    report = bench_emphasis(
        model or (), data=data, lines=lines, figure=figure, submission=submission
    )
    if output:
        write_results(output, report.tables + report.appendix)
    typer.echo("\n\n".join(map(as_text, report.tables)))


def coding(
    data: Annotated[Path | None, Option(help="The folder of benchmark data.")] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A JSON file.")] = None,
) -> None:
    """Score `code` beside the usual recipes, and check its shares and intervals."""
    from phraselight.research.benchmarks.coding import bench_coding

    if output:
        check_writable(output)
    tables = bench_coding(data)
    if output:
        write_results(output, tables)
    typer.echo("\n\n".join(map(as_text, tables)))


def speed(
    part: Annotated[
        list[str] | None,
        Option(help="A part to run, such as grouping or coding. Repeatable; by default all."),
    ] = None,
    data: Annotated[Path | None, Option(help="The folder of benchmark data.")] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A JSON file.")] = None,
) -> None:
    """Measure time and memory, beside peers. Run it on an idle machine."""
    from phraselight.research.benchmarks.speed import PARTS
    from phraselight.research.benchmarks.timing import Workspace

    if unknown := [name for name in part or () if name not in PARTS]:
        raise UsageError(f'unknown part "{unknown[0]}". Choose from: {", ".join(PARTS)}.')
    if output:
        check_writable(output)
    results = []
    for name, measure in PARTS.items():
        if part and name not in part:
            continue
        say(f"Measuring: {name}")
        with scratch_folder() as folder:
            results.append(resolve_name(measure)(Workspace(folder, data)))
        if output:
            write_results(output, results)
        typer.echo(as_text(results[-1]) + "\n")


bench = typer.Typer(help="Reproduce the published tables, and our own.", no_args_is_help=True)
for _command in (emphasis, phrases, coding, speed):
    bench.command()(with_force(_command))
