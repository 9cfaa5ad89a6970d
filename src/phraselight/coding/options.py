"""The options of `code`, for the command line and the app."""

from dataclasses import dataclass
from typing import Annotated

from phraselight.options import Option


@dataclass(frozen=True, kw_only=True)
class CodeOptions:
    column: Annotated[str | None, Option("The column of answers, if it is not obvious.")] = None
    codebook: Annotated[
        str | None,
        Option(
            "The codes: a table with the column name, and perhaps description and examples, "
            'or names as in "price,staff".',
            metavar="FILE|NAMES",
        ),
    ] = None
    coded: Annotated[
        str | None,
        Option(
            'Your own codes for a random sample of the rows, as in "price; staff", or - for none.',
            metavar="COLUMN",
            label="Already coded in",
        ),
    ] = None
    weight: Annotated[str | None, Option("How much each row counts.", metavar="COLUMN")] = None
    segment: Annotated[
        str | None, Option("Give shares for each value of this column too.", metavar="COLUMN")
    ] = None
    language: Annotated[
        str | None, Option("The answers' language, such as de; else detected.", metavar="CODE")
    ] = None
    sheet: Annotated[str | None, Option("The workbook's sheet.")] = None
    header: Annotated[bool | None, Option("Whether the table has a header row.")] = None
    encoding: Annotated[str | None, Option("The file's encoding, if the guess is wrong.")] = None
