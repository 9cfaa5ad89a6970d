"""Redraws gallery.png, which opens cards.md: python docs/pictures/gallery.py

The bundled model chooses every stressed word, so redraw it when that model changes.
"""

import io
from pathlib import Path

from PIL import Image

import phraselight

CARDS = [
    ("poster", "Life is defined more by its risks.", None),
    ("editorial", "A good question outlives every answer.", "Seminar wall"),
    ("photo", "Small steps still cross the mountain.", "Trail notes"),
    ("marker", "Write the ugly draft first, then make it sing.", "Writing club"),
    ("labels", "Rest is part of the work.", "Team handbook"),
    ("keynote", "Make it simple enough to explain on a napkin.", None),
]
SIDE, GAP, COLUMNS = 540, 18, 3


def main() -> None:
    step, rows = SIDE + GAP, len(CARDS) // COLUMNS
    gallery = Image.new("RGBA", (COLUMNS * step - GAP, rows * step - GAP))
    for index, (theme, text, by) in enumerate(CARDS):
        card = phraselight.card(text, theme=theme, by=by, size=(2 * SIDE, 2 * SIDE))
        picture = Image.open(io.BytesIO(card.to("png"))).reduce(2)
        gallery.paste(picture, (index % COLUMNS * step, index // COLUMNS * step))
    gallery.save(Path(__file__).with_name("gallery.png"), optimize=True)


if __name__ == "__main__":
    main()
