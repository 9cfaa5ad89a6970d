"""Redraws the picture of formats.md, and examples/deck.pptx.

Run it from the repository's root. It needs LibreOffice and pdftoppm.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from pptx import Presentation
from pptx.util import Inches, Pt

from phraselight import emphasize_file

EXAMPLES = Path("examples")
PICTURES = Path("docs/pictures")


def run(*command: object, folder: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)


def render(deck: Path, folder: Path) -> Image.Image:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", deck.resolve(), folder=folder)
    run("pdftoppm", "-png", "-singlefile", "-r", 48, f"{deck.stem}.pdf", "slide", folder=folder)
    return Image.open(folder / "slide.png").convert("RGB")


def save_row(frames: list[Image.Image], name: str) -> None:
    row = Image.new("RGB", (sum(f.width + 8 for f in frames) + 8, frames[0].height + 16), "silver")
    left = 8
    for frame in frames:
        row.paste(frame, (left, 8))
        left += frame.width + 8
    row.quantize(128, Image.Quantize.MAXCOVERAGE).save(PICTURES / name, optimize=True)


def write_deck(path: Path) -> None:
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "The bakery's first year"
    body = slide.placeholders[1].text_frame
    body.text = "Morning sales doubled after we opened earlier\nWaste fell by a third\nSee "
    link = body.paragraphs[-1].add_run()
    link.text, link.hyperlink.address = "the full report", "https://example.org/report"
    table = slide.shapes.add_table(3, 2, Inches(0.8), Inches(4.8), Inches(8.4), Inches(1.8)).table
    cells = ["Loaf", "Verdict", "Rye", "Our clear bestseller", "Spelt", "Too expensive to keep"]
    for cell, text in zip(table.iter_cells(), cells, strict=True):
        cell.text = text
        cell.text_frame.paragraphs[0].runs[0].font.size = Pt(24)
    deck.core_properties.last_modified_by = ""
    deck.save(str(path))


def main(folder: Path) -> None:
    deck = EXAMPLES / "deck.pptx"
    if not deck.exists():
        write_deck(deck)
    emphasize_file(deck, folder / "marked.pptx", color="firebrick")
    save_row([render(deck, folder), render(folder / "marked.pptx", folder)], "slides.png")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
