"""How a stressed word looks."""

from dataclasses import dataclass

from phraselight.errors import UsageError
from phraselight.text.colors import Color, parse_color

STYLES = ("bold", "italic", "underline", "none")


@dataclass(frozen=True)
class Look:
    """One of `STYLES`, and perhaps a colour. Make one with `Look.of`."""

    style: str = "bold"
    color: Color | None = None

    @classmethod
    def of(cls, *, style: str | None = None, color: str | None = None) -> "Look":
        if style is not None and style not in STYLES:
            raise UsageError(f'there is no style "{style}". Choose one of: {", ".join(STYLES)}.')
        if style == "none" and color is None:
            raise UsageError('the style "none" shows nothing by itself. Give a color too.')
        return cls(style or "bold", None if color is None else parse_color(color))

    @property
    def hex(self) -> str:
        """The colour as RRGGBB, or nothing."""
        return bytes(self.color or ()).hex().upper()
