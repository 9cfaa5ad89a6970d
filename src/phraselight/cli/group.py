"""`phraselight group`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.phrases.groups.options import GroupOptions


@with_flags(GroupOptions)
def group(
    file: shared.File,
    column: shared.Column = None,
    output: shared.TableOutput = None,
    summary: shared.Summary = None,
    report: shared.Report = None,
    save: Annotated[
        Path | None, Option(help="A folder to keep the groups in, for `assign`.")
    ] = None,
    weight: shared.Weight = None,
    segment: shared.Segment = None,
    truth: shared.Truth = None,
    context: shared.Context = None,
    pictures: shared.Pictures = None,
    to: shared.TableFormat = None,
    keep_formulas: shared.KeepFormulas = False,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    **flags: Any,
) -> None:
    """Sort phrases into named groups."""
    import phraselight
    from phraselight.cli.group_output import Outputs, counted_by

    outputs = Outputs(output, to, keep_formulas, summary, report, save, weight)
    outputs.check()
    source = (file, column, encoding, sheet, header)
    table, phrases, contexts, paths = shared.read_input(
        *source, context=context, pictures=pictures, others=(weight, segment, truth)
    )
    outputs.check_table(table)
    labels = None if truth is None else table.texts(truth, option="truth")
    columns = counted_by(table, weight, segment)
    groups = phraselight.group(
        phrases, contexts=contexts, pictures=paths, **columns, **given(flags)
    )
    outputs.write(file, table, groups, labels)
    if given(flags).keys().isdisjoint(("k", "into", "threshold")):
        count = len(groups.names) - (groups.other is not None)
        say(f"Chose {count} group{'s' * (count > 1)}. For another number, use --detail or -k.")
