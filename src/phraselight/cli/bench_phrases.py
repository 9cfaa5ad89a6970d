"""`phraselight bench phrases`"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.errors import UsageError, require_extra


def phrases(
    table: Annotated[
        list[str] | None,
        Option(
            help="default, everyday, languages, tuning, codebook, duplicates, the paper's 1 to 5, "
            "emoji, context or bertopic. Repeatable."
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option("--set", help="conll2003, bc5cdr, wnut2017 or mitmovie; by default all four."),
    ] = None,
    by: shared.By = "auto",
    model: Annotated[
        list[str] | None,
        Option(metavar="ID=FOLDER", help="Load a folder in place of an encoder. Repeatable."),
    ] = None,
    data: Annotated[Path | None, Option(help="The folder of benchmark data.")] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A JSON file.")] = None,
    generator: shared.Generator = None,
    steps: shared.Steps = None,
    seed: shared.Seed = None,
    device: shared.Device = None,
    batch_size: shared.BatchSize = None,
    ray: shared.Ray = None,
) -> None:
    """Measure grouping, beside the published figures."""
    require_extra("models", "This benchmark")

    from phraselight.files.replacing import check_writable
    from phraselight.pictures.generators import choose_generator
    from phraselight.research.benchmarks.phrase_scores import Bench
    from phraselight.research.benchmarks.phrases import check_names, measure
    from phraselight.research.benchmarks.results import as_text, write_results
    from phraselight.runtime.workers import Workers

    swaps = [entry.partition("=")[::2] for entry in model or ()]
    if not all(old and new for old, new in swaps):
        raise UsageError("--model takes a hub id, an =, and the folder to load in its place.")
    check_names(table or (), only or (), [old for old, _ in swaps])
    bench = Bench(
        data=data,
        models=dict(swaps),
        generator=choose_generator(generator, steps, seed),
        workers=Workers(device=device, ray=ray or False, batch_size=batch_size),
    )
    if output:
        check_writable(output)
    results = []
    for name in table or ["default"]:
        results.append(measure(name, bench, by, only or ()))
        # Saved as they come: one table can take days.
        if output:
            write_results(output, results)
        typer.echo(as_text(results[-1]) + "\n")
