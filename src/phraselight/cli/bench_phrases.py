"""`phraselight bench phrases`"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from phraselight.cli.options import given, with_flags
from phraselight.errors import UsageError, require_extra
from phraselight.phrases.views.options import ImagineOptions


@with_flags(ImagineOptions)
def phrases(
    table: Annotated[
        list[str] | None,
        Option(
            help="default, everyday, languages, mixed, tuning, codebook, duplicates, "
            "teaching, new-topics, the paper's 1 "
            "to 5, siglip, emoji, context or bertopic. Repeatable."
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option("--set", help="conll2003, bc5cdr, wnut2017 or mitmovie; by default all four."),
    ] = None,
    by: Annotated[str, Option(metavar="VIEWS", help="As for group.")] = "auto",
    rows: Annotated[
        int | None, Option(min=1, help="Read only a seeded sample of each list.")
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(metavar="ID=FOLDER", help="Load a folder in place of an encoder. Repeatable."),
    ] = None,
    data: Annotated[Path | None, Option(help="The folder of benchmark data.")] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A JSON file.")] = None,
    **flags: Any,
) -> None:
    """Measure grouping, beside the published figures."""
    require_extra("models", "This benchmark")

    from phraselight.files.replacing import check_writable
    from phraselight.pictures.generators import choose_generator
    from phraselight.research.benchmarks.phrase_scores import Bench
    from phraselight.research.benchmarks.phrases import check_names, measure
    from phraselight.research.benchmarks.results import as_text, write_results

    swaps = [entry.partition("=")[::2] for entry in model or ()]
    if not all(old and new for old, new in swaps):
        raise UsageError("--model takes a hub id, an =, and the folder to load in its place.")
    check_names(table or (), only or (), [old for old, _ in swaps])
    options = ImagineOptions(**given(flags))
    bench = Bench(
        data=data,
        models=dict(swaps),
        generator=choose_generator(options.generator, options.steps, options.seed),
        workers=options.workers,
        rows=rows,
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
