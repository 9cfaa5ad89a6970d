"""The number formats, errors, unsaved formulas and hidden parts of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from phraselight.files.tables import limits
from phraselight.files.tables.sheets.details import Details

_FIGURES = ("float", "percentage", "currency", "date", "time")
# Calamine reads only those that are a time of day.
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")
# In Excel's notation. The long form of each is the same twice.
_DATE_PARTS = {"year": "yy", "month": "m", "day": "d", "hours": "h", "minutes": "m", "seconds": "s"}


class Ods:
    """All sheets are looked at first, because calamine loads them all as it opens the file."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self._sheets: dict[str, Details] = {}
        self._formats: dict[str, str] = {}
        details, column_styles, row = Details(name), list[str](), 0
        for element in _elements(archive):
            tag, fields = _local(element.tag), _fields(element)
            if tag == "style" and fields.get("family") == "table-cell":
                source = fields.get("data-style-name") or fields.get("parent-style-name", "")
                self._formats[fields.get("name", "")] = self._formats.get(source, "")
            elif tag.endswith("-style"):
                self._formats[fields.get("name", "")] = self._format(element)
            elif tag == "table-column":
                count = int(fields.get("number-columns-repeated", 1))
                count = min(count, limits.MAX_COLUMNS - len(column_styles))
                if _is_hidden(fields):
                    first = len(column_styles)
                    details.hidden_columns.update(range(first, first + count))
                column_styles += [fields.get("default-cell-style-name", "")] * count
            elif tag == "table-row":
                count = int(fields.get("number-rows-repeated", 1))
                rows, row = range(row, row + count), row + count
                self._note_row(element, rows, column_styles, details)
                if _is_hidden(fields):
                    # Empty rows may repeat to the sheet's end, and have nothing to hide.
                    details.hidden_rows.update(rows[: max(0, details.height - rows.start)])
                element.clear()
            elif tag == "table":
                self._sheets[fields.get("name", "")] = details
                sizes = (sheet.height * sheet.width for sheet in self._sheets.values())
                limits.check_cells(sum(sizes), name)
                details, column_styles, row = Details(name), [], 0

    def details(self, title: str) -> Details:
        return self._sheets[title]

    def _note_row(self, row: Element, rows: range, styles: list[str], details: Details) -> None:
        column = 0
        for cell in row:
            fields = _fields(cell)
            count = int(fields.get("number-columns-repeated", 1))
            columns, column = range(column, column + count), column + count
            kind = fields.get("value-type")
            if not (kind or "formula" in fields or len(cell)):
                continue
            details.reach(rows.stop - 1, column - 1)
            for place in product(rows, columns):
                if kind == "error":
                    details.values[place] = "".join(cell.itertext()).strip()
                elif "formula" in fields and not kind and not len(cell):
                    details.keep_formula(place, fields["formula"].removeprefix("of:"))
                elif kind in _FIGURES:
                    if (duration := _duration(fields.get("time-value", ""))) is not None:
                        details.values[place] = duration
                    usual = styles[place[1]] if place[1] < len(styles) else ""
                    if format := self._formats.get(fields.get("style-name", usual)):
                        details.formats[place] = format

    def _format(self, style: Element) -> str:
        """A number style in Excel's notation, or "" for the general one."""
        sections: list[str] = []
        own = ""
        for part in style:
            tag, fields, text = _local(part.tag), _fields(part), part.text or ""
            is_long = fields.get("style") == "long"
            if tag in ("number", "scientific-number") and "decimal-places" in fields:
                whole = "0" * min(int(fields.get("min-integer-digits", 1)), 30) or "#"
                own += "#,##0" if fields.get("grouping") == "true" else whole
                own += ("." + "0" * min(int(fields["decimal-places"]), 30)).rstrip(".")
                own += "E+00" if tag == "scientific-number" else ""
            elif tag in ("number", "fraction", "boolean", "text-content"):
                return ";".join(sections)
            elif tag in _DATE_PARTS:
                own += "mm" * (fields.get("textual") == "true") + _DATE_PARTS[tag] * (1 + is_long)
            elif tag == "day-of-week":
                own += "dddd" if is_long else "ddd"
            elif tag == "am-pm":
                own += "AM/PM"
            elif tag in ("text", "currency-symbol"):
                own += '"{}"'.format(text.replace('"', "")) if text.strip("% -/:") else text
            elif tag == "map":
                sections.append(self._formats.get(fields.get("apply-style-name", "")) or "General")
        if _fields(style).get("truncate-on-overflow") == "false":
            own = "[{}]{}{}".format(*own.partition(":"))
        return ";".join([*sections, own])


def _elements(archive: ZipFile) -> Iterator[Element]:
    for part in ("styles.xml", "content.xml"):
        if part in archive.namelist():
            with archive.open(part) as stream:
                yield from (element for _, element in iterparse(stream))


def _duration(text: str) -> timedelta | None:
    if not (match := _DURATION.fullmatch(text)) or (not match[1] and int(match[2]) < 24):
        return None
    length = timedelta(hours=int(match[2]), minutes=int(match[3]), seconds=float(match[4]))
    return -length if match[1] else length


def _is_hidden(fields: dict[str, str]) -> bool:
    return fields.get("visibility") in ("collapse", "filter")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _fields(element: Element) -> dict[str, str]:
    return {_local(key): value for key, value in element.items()}
