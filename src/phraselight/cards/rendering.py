"""Scenes on pages, and pages as PNG, SVG or PDF."""

import hashlib
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, cast, get_args

from PIL import Image

from phraselight.cards import engine
from phraselight.cards.backdrops import shaded
from phraselight.cards.engine import CardFormat
from phraselight.cards.scene import Line, Scene, Segment, StyledRun
from phraselight.cards.sizes import Size
from phraselight.errors import UsageError
from phraselight.themes.fonts import FontBook
from phraselight.themes.theme import Face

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
    kind = name.lower().removeprefix(".")
    if kind not in get_args(CardFormat):
        raise UsageError(f'a card cannot be saved as "{name}". Use png, svg or pdf.')
    return cast(CardFormat, kind)


def format_named(path: Path) -> CardFormat:
    if not path.suffix:
        raise UsageError(f"{path} names no format. End the name in .png, .svg or .pdf.")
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
    if kind == "png" and len(page.tiles) == 1 and page.tiles[0].photo:
        return _over_photo(page.tiles[0].scene, page.tiles[0].photo, book)
    return render_pages([page], kind, book, title)


def render_pages(pages: Iterable[Page], kind: CardFormat, book: FontBook, title: str) -> bytes:
    """Several pages make a PDF. Each is let go once its pictures are on disk."""
    with engine.workspace() as folder:
        return _Drawing(kind, book, folder).draw(pages, title)


def _over_photo(scene: Scene, photo: Image.Image, book: FontBook) -> bytes:
    """Pillow lays type on a photo several times as fast as Typst draws the photo."""
    layer = Image.open(io.BytesIO(_type_alone(scene, "png", book)))
    picture = shaded(photo, scene.shade).copy()
    picture.paste(layer, mask=layer)
    picture.save(saved := io.BytesIO(), "PNG", compress_level=2)
    return saved.getvalue()


def _type_alone(scene: Scene, kind: CardFormat, book: FontBook) -> bytes:
    page = Page(replace(scene.size, points=1), (Tile(replace(scene, fill=None)),))
    return render_pages([page], kind, book, "")


class _Drawing:
    """Turns pages into what draw.typ takes, with their pictures as files in `folder`."""

    def __init__(self, kind: CardFormat, book: FontBook, folder: Path) -> None:
        self._kind, self._book, self._folder = kind, book, folder
        self._families: set[str] = set()

    def draw(self, pages: Iterable[Page], title: str) -> bytes:
        document = {"title": title, "pages": [self._page(page) for page in pages]}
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
            shaded(tile.photo, scene.shade).save(saved, "JPEG", quality=93, subsampling=0)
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
