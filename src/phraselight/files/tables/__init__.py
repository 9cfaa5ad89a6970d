"""Tables as people save them: text, CSV, TSV, JSON Lines and workbooks."""

from phraselight.files.tables.reading import read_table
from phraselight.files.tables.table import Table
from phraselight.files.tables.writing import FORMATS, check_table_output, table_bytes, write_table

__all__ = ["FORMATS", "Table", "check_table_output", "read_table", "table_bytes", "write_table"]
