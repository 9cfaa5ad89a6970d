"""Scenes on pages, and pages as PNG, JPEG, WebP, SVG or PDF."""

import hashlib
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from PIL import Image

from phraselight.cards.drawing import engine
from phraselight.cards.drawing.backgrounds import shaded
from phraselight.cards.drawing.engine import TypstFormat
from phraselight.cards.drawing.scene import Line, Scene, Segment, StyledRun
from phraselight.cards.sizes import Size
from phraselight.errors import UsageError
from phraselight.files.atomic import scratch_folder
from phraselight.themes.fonts import FontBook
from phraselight.themes.theme import Face

CardFormat = Literal["png", "jpg", "webp", "svg", "pdf"]

ENDINGS: dict[str, CardFormat] = {
    ".png": "png",
    ".jpg": "jpg",
    ".jpeg": "jpg",
    ".webp": "webp",
    ".svg": "svg",
    ".pdf": "pdf",
}

# Colored type needs its color at full resolution.
_JPEG: dict[str, Any] = {"quality": 93, "subsampling": 0}
_SHEET_WIDTH = 2400
_SHEET_FILL = "#e4e4e7"
_LABEL_FACE = Face("Inter", 500, optical=14)
_LABEL_COLOR = "#3f3f46"


@dataclass(frozen=True)
class Tile:
    scene: Scene
    photo: Image.Image | None = None
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0


@dataclass(frozen=True)
class Page:
    size: Size
    tiles: tuple[Tile, ...]


def parse_format(name: str) -> CardFormat:
    if kind := ENDINGS.get("." + name.lower().removeprefix(".")):
        return kind
    raise UsageError(f'a card cannot be saved as "{name}". Use png, jpg, webp, svg or pdf.')


def format_named(path: Path) -> CardFormat:
    if not path.suffix:
        raise UsageError(f"{path} names no format. End it in .png, .jpg, .webp, .svg or .pdf.")
    return parse_format(path.suffix)


def sheet(tiles: Sequence[Tile], labels: Sequence[str]) -> Page:
    """Cards of one size side by side, each with a label below it."""
    size = tiles[0].scene.size
    columns = 2 if size.width > 1.5 * size.height else 3
    gap, below = 48, 96
    width = min((_SHEET_WIDTH - gap) / columns - gap, 1400 * size.width / size.height)
    scale, placed, captions = width / size.width, [], []
    step = max(width, 200) + gap, size.height * scale + below
    for index, (tile, label) in enumerate(zip(tiles, labels, strict=True)):
        x, y = gap + index % columns * step[0], gap + index // columns * step[1]
        placed.append(replace(tile, x=x, y=y, scale=scale))
        run = StyledRun(label, label, _LABEL_FACE, ("Inter",), 30, _LABEL_COLOR)
        captions.append(Line(x, y + step[1] - 52, step[0], False, (Segment((run,)),)))
    rows = math.ceil(len(tiles) / columns)
    whole = Size(round(gap + columns * step[0]), round(gap + rows * step[1]))
    ground = Scene(whole, _SHEET_FILL, tuple(captions))
    return Page(whole, (Tile(ground), *placed))


def render(page: Page, kind: CardFormat, book: FontBook, title: str) -> bytes:
    if kind == "svg" or kind == "pdf":
        return render_pages([page], kind, book, title)
    first = page.tiles[0]
    if first.photo:
        picture = _over_photo(first.scene, first.photo, book)
    else:
        drawn = render_pages([page], "png", book, title)
        if kind == "png":
            return drawn
        picture = Image.open(io.BytesIO(drawn)).convert("RGB")
    settings: dict[str, Any] = {
        "png": {"format": "PNG", "compress_level": 2},
        "jpg": {"format": "JPEG", "dpi": (72 / page.size.points,) * 2, **_JPEG},
        # Flat colors come out both smaller and sharper without loss.
        "webp": {"format": "WEBP", "quality": 92, "lossless": not first.photo},
    }
    picture.save(saved := io.BytesIO(), **settings[kind])
    return saved.getvalue()


def render_pages(pages: Iterable[Page], kind: TypstFormat, book: FontBook, title: str) -> bytes:
    """Several pages make a PDF. Each is let go once its pictures are on disk."""
    with scratch_folder() as folder:
        return _Drawing(kind, book, folder).draw(pages, title)


def _over_photo(scene: Scene, photo: Image.Image, book: FontBook) -> Image.Image:
    """Pillow lays type on a photo several times as fast as Typst draws the photo."""
    layer = Image.open(io.BytesIO(_type_alone(scene, "png", book)))
    picture = shaded(photo, scene.shade).copy()
    picture.paste(layer, mask=layer)
    return picture


def _type_alone(scene: Scene, kind: TypstFormat, book: FontBook) -> bytes:
    page = Page(replace(scene.size, points=1), (Tile(replace(scene, fill=None)),))
    return render_pages([page], kind, book, "")


class _Drawing:
    """Turns pages into what draw.typ takes, with their pictures as files in `folder`."""

    def __init__(self, kind: TypstFormat, book: FontBook, folder: Path) -> None:
        self._kind, self._book, self._folder = kind, book, folder
        self._families: set[str] = set()

    def draw(self, pages: Iterable[Page], title: str) -> bytes:
        document = {"title": title, "pages": [self._page(page) for page in pages]}
        if not document["pages"]:
            return b""
        return engine.draw(document, self._kind, self._book.for_typst(self._families), self._folder)

    def _page(self, page: Page) -> dict[str, Any]:
        size = replace(page.size, points=1) if self._kind == "png" else page.size
        return asdict(size) | {"tiles": [self._tile(tile) for tile in page.tiles]}

    def _tile(self, tile: Tile) -> dict[str, Any]:
        scene = tile.scene
        self._families.update(family for run in scene.runs() for family in run.fonts)
        described = asdict(replace(scene, logo=None))
        if placed := scene.logo:
            file = self._file(placed.logo.content, placed.logo.suffix)
            described["logo"] = vars(placed) | {"logo": None, "file": file}
        if tile.photo:
            saved = io.BytesIO()
            shaded(tile.photo, scene.shade).save(saved, "JPEG", **_JPEG)
            described["photo"] = self._file(saved.getvalue(), "jpg")
        if self._kind == "pdf" and any(run.shown != run.text for run in scene.runs()):
            # Capitals and curled quotes are drawn as outlines, under the text as it was typed,
            # which is unseen but is what a search finds and a copy takes.
            outlines = _type_alone(replace(scene, rules=(), logo=None), "svg", self._book)
            described["outlines"] = self._file(outlines, "svg")
        return {"x": tile.x, "y": tile.y, "scale": tile.scale, "scene": described}

    def _file(self, content: bytes, suffix: str) -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:24]}.{suffix}"
        (self._folder / name).write_bytes(content)
        return name
