"""`phraselight group`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.terminal import say


def group(
    file: shared.File,
    k: Annotated[
        int | None, Option("-k", help="The number of groups; by default it is chosen.")
    ] = None,
    detail: Annotated[
        str | None, Option(help="coarse or fine: fewer or more groups than would be chosen.")
    ] = None,
    into: Annotated[
        str | None,
        Option(
            metavar="NAMES|FILE",
            help='Your own groups: names, as in "people,places", or a table with the column name, '
            "and perhaps description and examples.",
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(
            help="Make groups of phrases at least this alike, from 0 to 1. For duplicates, "
            "try 0.6 with --by spelling."
        ),
    ] = None,
    levels: Annotated[int, Option(help="2 gathers the groups under parents.")] = 1,
    other: Annotated[
        bool, Option("--other", help='Put non-answers and strays in a last group, "other".')
    ] = False,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="A word to read past, such as a brand. Repeatable."),
    ] = None,
    column: shared.Column = None,
    by: shared.By = "auto",
    language: shared.Language = None,
    output: shared.TableOutput = None,
    summary: shared.Summary = None,
    report: shared.Report = None,
    save: Annotated[
        Path | None, Option(help="A folder to keep the groups in, for `assign`.")
    ] = None,
    weight: shared.Weight = None,
    truth: shared.Truth = None,
    context: shared.Context = None,
    pictures: shared.Pictures = None,
    to: shared.TableFormat = None,
    keep_formulas: shared.KeepFormulas = False,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    generator: shared.Generator = None,
    steps: shared.Steps = None,
    seed: shared.Seed = None,
    device: shared.Device = None,
    batch_size: shared.BatchSize = None,
    ray: shared.Ray = None,
) -> None:
    """Sort phrases into named groups."""
    import phraselight
    from phraselight.cli.group_output import Outputs

    outputs = Outputs(output, to, keep_formulas, summary, report, save)
    outputs.check()
    source = (file, column, encoding, sheet, header)
    table, phrases, contexts, paths = shared.read_input(
        *source, context=context, pictures=pictures, others=(weight, truth)
    )
    outputs.check_table(table)
    weights = None if weight is None else table.numbers(weight, flag="--weight")
    labels = None if truth is None else table.texts(truth, flag="--truth")

    groups = phraselight.group(
        phrases,
        k=k,
        detail=detail,
        into=into,
        threshold=threshold,
        levels=levels,
        other=other,
        ignore=ignore or (),
        by=by,
        language=language,
        weights=weights,
        contexts=contexts,
        pictures=paths,
        generator=generator,
        steps=steps,
        seed=seed,
        device=device,
        batch_size=batch_size,
        ray=ray or False,
    )
    outputs.write(file, table, groups, labels)
    if k is None and into is None and threshold is None:
        count = len(groups.names) - other
        say(f"Chose {count} group{'s' * (count > 1)}. For another number, use --detail or -k.")
