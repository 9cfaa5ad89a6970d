"""How much room each piece of a text takes. Lengths are in ems of the piece's own type."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache

import regex

from phraselight.cards.drawing import engine
from phraselight.cards.drawing.scene import StyledRun
from phraselight.themes.fonts import FontBook
from phraselight.themes.theme import Face

_MARKS = regex.compile(r"[\p{Mn}\p{Me}]+")
# Fonts often draw the dots of these letters as marks.
_DOTTED = regex.compile(r"\p{Arabic}")
_MARK_HEIGHT = 0.25
_EMOJI_INK = (0.95, 0.27)
_MOST_REMEMBERED = 20_000

_Key = tuple[str, Face, bool]


@dataclass(frozen=True)
class Measured:
    run: StyledRun
    width: float
    rise: float
    fall: float
    before: float
    """The blank before its ink."""
    after: float


class Ruler:
    """Measures with Typst itself, and remembers, since a batch repeats most of its words."""

    def __init__(self, book: FontBook) -> None:
        self._book = book
        self._known: dict[_Key, Measured] = {}

    def space(self, face: Face) -> Measured:
        # Typst drops an ordinary space that stands alone.
        with_space, without = self.measure([("1 1", face, False), ("1", face, False)])
        return replace(with_space, width=with_space.width - 2 * without.width)

    def measure(self, keys: list[_Key]) -> list[Measured]:
        """Each key is a text, its face, and whether it is an emoji."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        # Another thread may start afresh meanwhile.
        known = self._known
        if new := [key for key in dict.fromkeys(keys) if key not in known]:
            runs = [self._run(*key) for key in new]
            fonts = self._book.for_typst(family for run in runs for family in run.fonts)
            sizes = engine.measure([asdict(run) for run in runs], fonts)
            for key, run, size in zip(new, runs, sizes, strict=True):
                known[key] = self._completed(run, key[2], *size)
        return [known[key] for key in keys]

    def _run(self, text: str, face: Face, emoji: bool) -> StyledRun:
        chain = self._book.chain(face, text, emoji=emoji)
        # Letter spacing that suits one font would pull another's joined letters apart.
        face = face if chain == (face.family,) else replace(face, tracking=0.0)
        return StyledRun(text, text, face, chain)

    def _completed(
        self, run: StyledRun, emoji: bool, width: float, rise: float, fall: float
    ) -> Measured:
        """Typst's bounds leave out bitmaps, and take no notice of marks stacked on one another."""
        text, face, fonts = run.text, run.face, run.fonts
        if emoji:
            rise, fall = max(rise, _EMOJI_INK[0]), max(fall, _EMOJI_INK[1])
        elif stacked := max(map(len, _MARKS.findall(text)), default=0):
            rise, fall = (ink + _MARK_HEIGHT * (stacked - 0.5) for ink in (rise, fall))
        if _DOTTED.search(text):
            rise, fall = rise + _MARK_HEIGHT / 2, fall + _MARK_HEIGHT / 2
        bearings = self._book.bearings(face, text) if fonts == (face.family,) else (0.0, 0.0)
        return Measured(run, width, rise, fall, *bearings)


@lru_cache(maxsize=8)
def ruler_for(book: FontBook) -> Ruler:
    """One for each set of fonts, so that a preview measures only the words that have changed."""
    return Ruler(book)
