"""The number formats, errors and hidden parts of a workbook from Excel 97 to 2003."""

from io import StringIO

import xlrd

from phraselight.files.tables.sheets.details import BUILT_IN, Details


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
        sheet = book.sheet_by_name(title)
        details.hidden_rows = {row for row, info in sheet.rowinfo_map.items() if info.hidden}
        details.hidden_columns = {
            column for column, info in sheet.colinfo_map.items() if info.hidden or not info.width
        }
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    details.values[row, column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    key = book.xf_list[cell.xf_index].format_key
                    format = book.format_map[key].format_str
                    if format == xlrd.formatting.std_format_strings.get(key):
                        format = BUILT_IN.get(key)
                    if format and str(format).lower() != "general":
                        details.formats[row, column] = format
        return details
