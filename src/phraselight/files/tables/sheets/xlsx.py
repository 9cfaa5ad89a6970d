"""The number formats, errors, unsaved formulas and hidden parts of an xlsx workbook.

Elements are known by their local names, and parts by following the links between them.
"""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import IO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse, parse, tostring
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string

from phraselight.files.tables import limits
from phraselight.files.tables.sheets.details import BUILT_IN, Details, Place

_EXACT_DIGITS = 15
_ENDS = ("min", "max")
_USUAL = {
    "book": "xl/workbook.xml",
    "styles": "xl/styles.xml",
    "sharedStrings": "xl/sharedStrings.xml",
}
_ROOT_LINKS = (
    '<Relationships><Relationship Id="book" Target="xl/workbook.xml" Type="http://schemas.'
    'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)


class Xlsx:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._parts = {part.replace("\\", "/").lower(): part for part in archive.namelist()}
        self._book = book = self._links("").get("officeDocument", _USUAL["book"])
        self._linked = links = self._links(book)
        self._sheets = {
            sheet.get("name"): links.get(link, "")
            for sheet in self._root(book).iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id")
        }
        styles = self._root(links.get("styles", _USUAL["styles"]))
        codes = {str(number): code for number, code in BUILT_IN.items()} | {
            own.get("numFmtId"): own.get("formatCode")
            for own in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self._formats = {
            str(number): code
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if (code := codes.get(style.get("numFmtId"))) and str(code).lower() != "general"
        }

    def details(self, title: str) -> Details:
        details = Details(self._name)
        with self._open(self._sheets[title]) as stream:
            for place, cell in _cells(stream, details):
                details.reach(*place)
                inner = {part.tag.rpartition("}")[2]: part.text or "" for part in cell}
                kind, value = cell.get("t", "n"), inner.get("v", "")
                if "f" in inner and not value and kind == "n":
                    details.keep_formula(place, f"={inner['f']}")
                elif kind == "e":
                    details.values[place] = value
                elif kind in ("n", "d"):
                    if format := self._formats.get(cell.get("s", "0")):
                        details.formats[place] = format
                    if len(value) > _EXACT_DIGITS and value.removeprefix("-").isdecimal():
                        details.values[place] = int(value) if len(value) < 300 else value
        return details

    def in_usual_places(self) -> bytes | None:
        """A copy with Excel's own layout, if it has another: calamine follows only some links."""
        parts = _USUAL | self._linked | {"book": self._book}
        links = self._root(_links_of(self._book))
        sheets = [link for link in links if link.get("Type", "").endswith("sheet")]
        is_direct = all(
            parts[link.get("Id", "")] in (f"xl/{link.get('Target')}", link.get("Target", "")[1:])
            for link in sheets
        )
        if is_direct and all(parts[kind] == usual for kind, usual in _USUAL.items()):
            return None
        copies = {usual: parts[kind] for kind, usual in _USUAL.items()}
        for number, link in enumerate(sheets):
            link.set("Target", f"{link.get('Type', '').rpartition('/')[2]}s/sheet{number}.xml")
            copies[f"xl/{link.get('Target')}"] = parts[link.get("Id", "")]
        if len(set(copies.values())) < len(copies):
            raise ValueError("two links lead to one part")
        with ZipFile(packed := BytesIO(), "w") as copy:
            copy.writestr(_links_of(""), _ROOT_LINKS)
            copy.writestr(_links_of(_USUAL["book"]), tostring(links))
            for name, part in copies.items():
                if part.lower() in self._parts:
                    copy.writestr(name, self._archive.read(self._parts[part.lower()]))
        return packed.getvalue()

    def _open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._parts[part.lower()])

    def _root(self, part: str) -> Element:
        if part.lower() not in self._parts:
            return Element("missing")
        with self._open(part) as stream:
            return parse(stream).getroot()

    def _links(self, part: str) -> dict[str, str]:
        """The parts that `part` points to, by each link's id and by its type."""
        folder, links = posixpath.dirname(part), {}
        for link in self._root(_links_of(part)):
            path = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id", "")] = links[kind] = posixpath.normpath(path).lstrip("/")
        return links


def _links_of(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size) or 1) == 0


def _cells(sheet: IO[bytes], details: Details) -> Iterator[tuple[Place, Element]]:
    """The cells that hold something. Hidden rows and columns are noted on the way."""
    row = -1
    for _, element in iterparse(sheet):
        tag = element.tag.rpartition("}")[2]
        if tag == "col" and _is_hidden(element, "width"):
            first, last = (min(int(element.get(end, 1)), limits.MAX_COLUMNS) for end in _ENDS)
            details.hidden_columns.update(range(max(0, first - 1), last))
        if tag != "row":
            continue
        # A row or cell without an address follows the one before it.
        row, column = int(element.get("r", row + 2)) - 1, -1
        if _is_hidden(element, "ht"):
            details.hidden_rows.add(row)
        for cell in element:
            address = cell.get("r", "")
            letters = address.rstrip("0123456789")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            if len(cell):
                yield (int(address[len(letters) :] or row + 1) - 1, column), cell
        element.clear()
