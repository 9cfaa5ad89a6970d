"""Redraws the pictures of captions.md. Run it from the repository's root. It needs ffmpeg."""

import json
import random
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from phraselight import emphasize_file
from phraselight.themes.frames import FRAMES, Frame
from phraselight.themes.presets import PRESETS

PICTURES = Path("docs/pictures")
SAID = "Bread takes **patience**. Wait **12 hours**. **Never** rush it."
PACE = 0.4
MOMENTS = {"light": 1, "dark": 3, "busy": 7}
"""Which word is being said over each backdrop."""


def backdrop(kind: str, size: tuple[int, int]) -> Image.Image:
    rng = random.Random(3)
    if kind != "busy":
        ends = ("#cfe4f7", "#ffffff") if kind == "light" else ("#262c45", "#040408")
        return ImageOps.colorize(Image.linear_gradient("L").resize(size), *ends)
    picture = Image.new("RGB", size, "gray")
    pen = ImageDraw.Draw(picture)
    colors = ["#f4f1e8", "#15130f", "#e8c229", "#3f8f3a", "#c8402c", "#3a78c2", "#8a6a48"]
    for _ in range(size[0] * size[1] // 500):
        x, y, side = rng.randrange(-40, size[0]), rng.randrange(-40, size[1]), rng.randrange(8, 70)
        box = x, y, x + side, y + rng.randrange(8, 70)
        rng.choice([pen.ellipse, pen.rectangle])(box, fill=rng.choice(colors))
    return picture.filter(ImageFilter.GaussianBlur(1))


def burn(folder: Path, kind: str, word: int, size: tuple[int, int]) -> Image.Image:
    backdrop(kind, size).save(folder / "backdrop.png")
    filters = f"setpts={(word + 0.6) * PACE}/TB,subtitles=talk.ass"
    command = ["ffmpeg", "-y", "-i", "backdrop.png", "-vf", filters, "-frames:v", "1", "frame.png"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return Image.open(folder / "frame.png").convert("RGB")


def presets(folder: Path) -> Image.Image:
    """A row for each preset: a strip of an upright frame over each backdrop."""
    width, height, label = 300, 96, 84
    sheet = Image.new("RGB", (label + 3 * (width + 4), len(PRESETS) * (height + 4)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(17)
    for row, preset in enumerate(PRESETS):
        emphasize_file(folder / "talk.json", folder / "talk.ass", preset=preset, position="middle")
        top = row * (height + 4) + 2
        pen.text((8, top + height / 2), preset, "black", font, anchor="lm")
        for column, (kind, word) in enumerate(MOMENTS.items()):
            # These two show a word only when it is said.
            word = (2, 5, 7)[column] if preset in ("punch", "story") else word
            strip = burn(folder, kind, word, (720, 1280)).crop((45, 539, 675, 741))
            sheet.paste(strip.resize((width, height)), (label + column * (width + 4), top))
    return sheet


def shapes(folder: Path) -> Image.Image:
    """Each shape of frame, with a line round the area that text stays in."""
    height, left = 270, 4
    sheet = Image.new("RGB", (918, height + 8), "white")
    for shape, (wide, high) in FRAMES.items():
        emphasize_file(folder / "talk.json", folder / "talk.ass", frame=shape)
        small = Frame(round(height * wide / high), height)
        picture = burn(folder, "dark", 3, (wide // 2, high // 2)).resize(small)
        ImageDraw.Draw(picture).rectangle(small.clear, outline="#6d7694")
        sheet.paste(picture, (left, 4))
        left += small.width + 4
    return sheet


def main(folder: Path) -> None:
    words = [
        {"word": word, "start": number * PACE, "end": (number + 1) * PACE}
        for number, word in enumerate(SAID.split())
    ]
    (folder / "talk.json").write_text(json.dumps({"words": words}))
    presets(folder).save(PICTURES / "presets.jpg", quality=80, optimize=True)
    shapes(folder).save(PICTURES / "frames.jpg", quality=85, subsampling=0, optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
