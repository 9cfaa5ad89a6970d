"""`phraselight assign`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from phraselight.cli import phrase_options as shared


def assign(
    folder: Annotated[Path, Argument(help="The folder that `group --save` wrote.")],
    file: shared.File,
    column: shared.Column = None,
    output: shared.TableOutput = None,
    other: Annotated[
        bool | None,
        Option(
            "--other/--no-other",
            help='Put what suits no group in a last one, "other"; by default, if there is one.',
        ),
    ] = None,
    summary: shared.Summary = None,
    report: shared.Report = None,
    weight: shared.Weight = None,
    truth: shared.Truth = None,
    context: shared.Context = None,
    pictures: shared.Pictures = None,
    to: shared.TableFormat = None,
    keep_formulas: shared.KeepFormulas = False,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    device: shared.Device = None,
    batch_size: shared.BatchSize = None,
    ray: shared.Ray = None,
) -> None:
    """Put new phrases into saved groups."""
    from phraselight import Groups
    from phraselight.cli.group_output import Outputs

    outputs = Outputs(output, to, keep_formulas, summary, report)
    outputs.check()
    saved = Groups.load(folder)
    source = (file, column, encoding, sheet, header)
    table, phrases, contexts, paths = shared.read_input(
        *source, context=context, pictures=pictures, others=(weight, truth)
    )
    outputs.check_table(table)
    labels = None if truth is None else table.texts(truth, flag="--truth")
    groups = saved.assign(
        phrases,
        other=other,
        weights=None if weight is None else table.numbers(weight, flag="--weight"),
        contexts=contexts,
        pictures=paths,
        device=device,
        batch_size=batch_size,
        ray=ray or False,
    )
    outputs.write(file, table, groups, labels)
