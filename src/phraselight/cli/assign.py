"""`phraselight assign`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from phraselight.cli import phrase_options as shared
from phraselight.cli.options import given, with_flags
from phraselight.errors import UsageError, spell
from phraselight.phrases.groups.options import AssignOptions


@with_flags(AssignOptions)
def assign(
    folder: Annotated[Path, Argument(help="What `group` or `code` saved, or the app's zip.")],
    file: shared.File,
    column: shared.Column = None,
    output: shared.TableOutput = None,
    wide: shared.Wide = False,
    summary: shared.Summary = None,
    report: shared.Report = None,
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
    """Put new phrases into saved groups, or code them as a saved coding does."""
    import phraselight
    from phraselight.cli.group_output import Outputs, counted_by
    from phraselight.files.archives import unpacked

    outputs = Outputs(output, to, keep_formulas, summary, report, weight=weight)
    outputs.check()
    with unpacked(folder) as files:
        is_coding = (files / "coding.json").is_file()
        saved = phraselight.Coding.load(files) if is_coding else phraselight.Groups.load(files)
    for_groups = {"truth": truth, "context": context, "pictures": pictures} | flags
    for name, value in (for_groups if is_coding else {"wide": wide}).items():
        if value:
            wanted = "saved groups" if is_coding else "a saved coding"
            raise UsageError(f"{spell(name)} is for {wanted}. Leave it out.", option=name)
    source = (file, column, encoding, sheet, header)
    table, phrases, contexts, paths = shared.read_input(
        *source, context=context, pictures=pictures, others=(weight, segment, truth)
    )
    outputs.check_table(table)
    labels = None if truth is None else table.texts(truth, option="truth")
    columns = counted_by(table, weight, segment)
    if not isinstance(saved, phraselight.Groups):
        from phraselight.cli.code_output import write_coding

        write_coding(outputs, file, table, saved.assign(phrases, **columns), wide=wide)
        return
    groups = saved.assign(phrases, contexts=contexts, pictures=paths, **columns, **given(flags))
    outputs.write(file, table, groups, labels)
