"""`phraselight assign`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from phraselight.cli import phrase_options as shared


def assign(
    folder: Annotated[Path, Argument(help="The folder that `group --save` wrote.")],
    file: shared.File,
    column: shared.Column = None,
    output: shared.TableOutput = None,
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
    from phraselight.cli.group_output import say_agreement, write_groups
    from phraselight.files.tables import check_table_output

    check_table_output(output, to)
    saved = Groups.load(folder)
    table, phrases, contexts, paths = shared.read_input(
        file, column, encoding, sheet, header, context=context, pictures=pictures, others=(truth,)
    )
    check_table_output(output, to, table=table)
    labels = None if truth is None else table.texts(truth, flag="--truth")
    groups = saved.assign(
        phrases,
        contexts=contexts,
        pictures=paths,
        device=device,
        batch_size=batch_size,
        ray=ray or False,
    )
    write_groups(table, groups, output, to, keep_formulas)
    if labels is not None:
        say_agreement(groups, labels)
