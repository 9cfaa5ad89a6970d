"""How many cards a second a batch makes, from texts to files on disk."""

import tempfile
from itertools import product
from pathlib import Path
from time import perf_counter

from phraselight.cards.designer import Designer
from phraselight.cards.options import CardOptions
from phraselight.cards.sheets.batch import Batch
from phraselight.cards.sheets.rows import Post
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
    texts = [" ".join(parts) for parts in product(_OPENINGS, _ENDINGS)]
    seconds = {}
    with tempfile.TemporaryDirectory(prefix="phraselight-") as folder:
        for theme in THEMES:
            _make(["Warm up first."], theme, Path(folder))
            start = perf_counter()
            _make(texts, theme, Path(folder))
            seconds[theme] = perf_counter() - start
    rates = {theme: len(texts) / taken for theme, taken in seconds.items()}
    return {"all": len(texts) * len(seconds) / sum(seconds.values()), **rates}


def _make(texts: list[str], theme: str, folder: Path) -> None:
    options = CardOptions(theme=theme, by="Field notes")
    Batch(Designer(), [Post(text, options) for text in texts]).write_folder(folder / theme, "png")
