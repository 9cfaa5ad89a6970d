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
        str | None, Option(metavar="NAMES", help='Your own categories, as in "people,places".')
    ] = None,
    column: shared.Column = None,
    by: shared.By = "kind+topic",
    output: shared.TableOutput = None,
    report: Annotated[Path | None, Option(help="An HTML file for a map of the groups.")] = None,
    save: Annotated[
        Path | None, Option(help="A folder to keep the groups in, for `assign`.")
    ] = None,
    weight: Annotated[
        str | None, Option(metavar="COLUMN", help="How much each row counts: volume, or a count.")
    ] = None,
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
    from phraselight.cli.group_output import say_agreement, write_groups
    from phraselight.files.atomic import check_distinct, check_replaceable, check_writable
    from phraselight.files.tables import check_table_output
    from phraselight.phrases.saving import MANIFEST

    check_table_output(output, to)
    if report:
        check_distinct(report, file, output)
        check_writable(report)
    if save:
        check_distinct(save, output, report)
        check_replaceable(save, MANIFEST)
    source = (file, column, encoding, sheet, header)
    table, phrases, contexts, paths = shared.read_input(
        *source, context=context, pictures=pictures, others=(weight, truth)
    )
    check_table_output(output, to, table=table)
    weights = None if weight is None else table.numbers(weight, flag="--weight")
    labels = None if truth is None else table.texts(truth, flag="--truth")

    groups = phraselight.group(
        phrases,
        k=k,
        detail=detail,
        into=into,
        by=by,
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
    # The rows go last: a closed pipe then costs nothing else.
    if save:
        groups.save(save)
    if report:
        groups.report(report, title=f"Groups of {file.name if file.name != '-' else 'phrases'}")
    write_groups(table, groups, output, to, keep_formulas)
    if k is None and into is None:
        count = len(groups.names)
        say(f"Chose {count} group{'s' * (count > 1)}. For another number, use --detail or -k.")
    if labels is not None:
        say_agreement(groups, labels)
