"""What a sheet holds that calamine does not tell."""

from dataclasses import dataclass, field
from datetime import timedelta

from phraselight.files.tables import limits
from phraselight.files.tables.cells import NumberFormat

Place = tuple[int, int]
"""A cell's row and column, counted from 0."""

BUILT_IN: dict[int, NumberFormat] = {1: "0", 2: "0.00"} | {n: n for n in range(3, 164)}
"""Excel's own number formats. Most follow the reader's region, so they go by number."""


@dataclass
class Details:
    name: str
    formats: dict[Place, NumberFormat] = field(default_factory=dict)
    values: dict[Place, str | int | timedelta] = field(default_factory=dict)
    """Those that calamine would blank or change."""
    unsaved: Place | None = None
    """The first formula that was never worked out, as scripts leave them."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        """Note a cell in use. Calamine sets memory aside for every cell up to the furthest."""
        if row >= self.height or column >= self.width:
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            limits.check_lines(self.height, self.name)
            if self.width > limits.MAX_COLUMNS:
                raise limits.too_wide(f"{self.name}, row {row + 1}")
            limits.check_cells(self.height * self.width, self.name)

    def keep_formula(self, place: Place, text: str) -> None:
        self.values[place] = text
        self.unsaved = self.unsaved or place
