"""What an xlsx workbook holds beyond one table of values, which is all that we write."""

import html
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from phraselight.files.archives import MAX_UNPACKED

OUR_SHEETS = ["Rows", "Summary"]

# The start of an XML element that shows each.
_SIGNS = {
    "formulas": rb"f[ >/]",
    "charts and pictures": rb"(?:twoCell|oneCell|absolute)Anchor[ >]|picture |rv ",
    "comments": rb"(?:comment|threadedComment) ",
    "links": rb"hyperlink |externalReference ",
    "merged cells": rb"mergeCell ",
    "Excel tables": rb"tablePart |pivotCache ",
    "rules": rb"conditionalFormatting[ >]|dataValidation |filterColumn |sheetProtection ",
    "named ranges": rb'definedName (?![^>]*name="_xlnm)',
    "hidden cells": rb'(?:row|col) [^>]*hidden="(?:1|true)"',
    "colors and text styles": rb'patternFill patternType="solid"|(?:i|strike)(?: val="1")? ?/>'
    rb'|color rgb="(?!..000000)',
    "macros": rb"(?:Default|Override) [^>]*vbaProject",
}
_SIGN = re.compile(rb"<(?:\w+:)?(?:(%b))" % b")|(".join(_SIGNS.values()))
_SHEET = re.compile(rb'<(?:\w+:)?sheet [^>]*?\bname="([^"]*)"')


def extras_of(path: Path) -> str:
    """What replacing the workbook would lose, as a list for a message. It may be empty."""
    sheets: list[str] = []
    signs: set[int | None] = set()
    try:
        for text in _xml(path):
            sheets += [
                html.unescape(name.decode(errors="replace")) for name in _SHEET.findall(text)
            ]
            signs |= {match.lastindex for match in _SIGN.finditer(text)}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        return "parts that cannot be read"
    extras = [name for number, name in enumerate(_SIGNS, start=1) if number in signs]
    if len(sheets) > 1 and sheets != OUR_SHEETS:
        extras.insert(0, f"sheets ({', '.join(sheets[:10])})")
    return ", ".join(extras)


def _xml(path: Path) -> Iterator[bytes]:
    """The XML of every part but the theme, in pieces that split no tag."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise ValueError("too large")
        for name in archive.namelist():
            if name.endswith(".xml") and "/theme/" not in name:
                with archive.open(name) as stream:
                    rest = b""
                    while block := stream.read(1 << 20):
                        whole, _, rest = (rest[-4096:] + block).rpartition(b">")
                        yield whole + b">"
