"""How many cards a second a batch makes, from texts to files on disk."""

import tempfile
from itertools import product
from pathlib import Path
from time import perf_counter

from phraselight.cards.batch import Row, design_all, write_folder
from phraselight.cards.designer import Designer
from phraselight.themes.theme import THEMES

_OPENINGS = (
    "A quiet morning",
    "Every honest mistake",
    "The smallest habit, kept for a year,",
    "One difficult conversation",
    "An afternoon of patient listening",
)
_ENDINGS = (
    "changes everything.",
    "teaches more than a shelf of books.",
    "is worth a hundred plans.",
    "can open a door that stayed shut through years of pushing.",
)


def measure() -> dict[str, float]:
    """Square PNG cards a second, for each theme and over "all" of them.

    The time covers emphasis, layout, drawing and writing. The model and fonts are loaded first.
    """
    rows = [Row(" ".join(parts), "Field notes", "") for parts in product(_OPENINGS, _ENDINGS)]
    seconds = {}
    with tempfile.TemporaryDirectory(prefix="phraselight-") as folder:
        for theme in THEMES:
            _make([Row("Warm up first.", None, "")], theme, Path(folder))
            start = perf_counter()
            _make(rows, theme, Path(folder))
            seconds[theme] = perf_counter() - start
    rates = {theme: len(rows) / taken for theme, taken in seconds.items()}
    return {"all": len(rows) * len(seconds) / sum(seconds.values()), **rates}


def _make(rows: list[Row], theme: str, folder: Path) -> None:
    designer = Designer(theme=theme)
    write_folder(designer, design_all(designer, rows), folder / theme, "png")
