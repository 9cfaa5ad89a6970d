"""The number formats and error values of a workbook from Excel 97 to 2003."""

from io import StringIO

import xlrd

from phraselight.files.tables.sheets.details import Details


class Xls:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._book = xlrd.open_workbook(
            file_contents=data,
            logfile=StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )

    def details(self, title: str) -> Details:
        book, details = self._book, Details(self._name)
        for row, cells in enumerate(book.sheet_by_name(title).get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    details.values[row, column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    if format and format.lower() != "general":
                        details.formats[row, column] = format
        return details
