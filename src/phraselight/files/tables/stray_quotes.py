"""Two stray quotes, as in `"Fresh bread` and `a 12"`, read as one cell with the rows between."""

from phraselight.errors import warn
from phraselight.files.tables.cells import Cells
from phraselight.files.tables.numbers import looks_numeric


class Check:
    """Looks at each row of a file that runs over several lines, which is most often meant."""

    def __init__(self, name: str, delimiter: str, spaced: bool) -> None:
        self._name, self._delimiter, self._spaced = name, delimiter, spaced
        self._parted: list[str] = []
        self._doubted: list[str] = []

    def rows(self, row: list[str], source: list[str], width: int, line: int) -> list[Cells]:
        """`row`, or a row for each of its `source` lines if they surely are rows.

        `width` is that of the row before.
        """
        # Whatever wrote a quote inside a cell as "" knew about quoting.
        held = "".join(cell for cell in row if "\n" in cell or "\r" in cell)
        if '"' in held:
            return [tuple(row)]
        lines = [self._cells(text) for text in source]
        filled = [cells for cells in lines if any(map(str.strip, cells))]
        width, place = max(width, len(row)), f"lines {line} to {line + len(source) - 1}"
        fitting = [cells for cells in filled if self._fits(cells, width, row)]
        if width > 1 and len(fitting) == len(filled) > 1 and self._are_alike(filled):
            self._parted.append(place)
            return [*lines]
        is_tabbed = self._delimiter == "\t" and "\t" in held
        if len(filled) > 1 and (is_tabbed or 2 * len(fitting) + (len(row) < width) > len(filled)):
            self._doubted.append(place)
        return [tuple(row)]

    def report(self) -> None:
        if self._parted:
            warn(
                f"{self._first_of(self._parted)}: a quote opens in the first and another closes "
                "in the last. Each line is a whole row, so these quotes were read as plain text."
            )
        if self._doubted:
            warn(
                f"{self._first_of(self._doubted)}: quotes make these one row. If they are "
                'several, delete the stray quotes, or enclose each cell and write its quote as "".'
            )

    def _first_of(self, places: list[str]) -> str:
        more = f" (and {len(places) - 1:,} more places)" if len(places) > 1 else ""
        return f"{self._name}, {places[0]}{more}"

    def _cells(self, line: str) -> tuple[str, ...]:
        cells = line.rstrip("\r\n").split(self._delimiter)
        return tuple(cell.lstrip(" ") if self._spaced else cell for cell in cells)

    def _fits(self, cells: tuple[str, ...], width: int, row: list[str]) -> bool:
        # In prose, a space or the line's end follows a comma.
        is_prose = any(cell.startswith(" ") for cell in cells[1:]) or (row[-1] and not cells[-1])
        return len(cells) == width and (self._delimiter == "\t" or not is_prose)

    def _are_alike(self, lines: list[tuple[str, ...]]) -> bool:
        """Whether it is past chance that each line has the cells of a row. Prose has no tabs."""
        figures = {tuple(map(looks_numeric, cells)) for cells in lines}
        return self._delimiter == "\t" or (len(figures) == 1 and any(figures.pop()))
