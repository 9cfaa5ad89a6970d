"""`phraselight code`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.options import with_flags
from phraselight.coding.options import CodeOptions


@with_flags(CodeOptions)
def code(
    file: shared.File,
    output: shared.TableOutput = None,
    wide: shared.Wide = False,
    summary: Annotated[
        Path | None, Option(help="A table file for each code's count, share and interval.")
    ] = None,
    report: Annotated[Path | None, Option(help="An HTML file that shows the shares.")] = None,
    save: Annotated[
        Path | None, Option(help="A folder to keep the coding in, for `assign`.")
    ] = None,
    to: shared.TableFormat = None,
    keep_formulas: shared.KeepFormulas = False,
    **flags: Any,
) -> None:
    """Give each answer every code that applies, learning from the rows that you have coded."""
    import phraselight
    from phraselight.cli.code_output import write_coding
    from phraselight.cli.group_output import Outputs, counted_by
    from phraselight.coding.saving import FILES, MANIFEST
    from phraselight.coding.tables import coded_rows

    options = CodeOptions(**flags)
    coded, weight, segment = options.coded, options.weight, options.segment
    outputs = Outputs(output, to, keep_formulas, summary, report, save, weight)
    outputs.check(MANIFEST, FILES)
    source = (file, options.column, options.encoding, options.sheet, options.header)
    table, texts, *_ = shared.read_input(*source, others=(coded, weight, segment))
    outputs.check_table(table)
    coding = phraselight.code(
        texts,
        codebook=options.codebook,
        coded=None if coded is None else coded_rows(table, coded),
        language=options.language,
        **counted_by(table, weight, segment),
    )
    write_coding(outputs, file, table, coding, wide=wide, coded=coded)
