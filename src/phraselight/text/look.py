"""How a stressed word looks."""

from dataclasses import dataclass

from phraselight.errors import UsageError, spell
from phraselight.text.colors import Color, parse_color

STYLES = ("bold", "italic", "underline", "none")


@dataclass(frozen=True)
class Look:
    """One of `STYLES`, and perhaps a color. Make one with `Look.of`."""

    style: str = "bold"
    color: Color | None = None

    @classmethod
    def of(cls, *, style: str | None = None, color: str | None = None) -> "Look":
        if style is not None and style not in STYLES:
            raise UsageError(f'there is no style "{style}". Choose one of: {", ".join(STYLES)}.')
        if style == "none" and color is None:
            raise UsageError(
                f'the style "none" shows nothing by itself. Give {spell("color")} too.',
                option="color",
            )
        return cls(style or "bold", None if color is None else parse_color(color))

    @property
    def hex(self) -> str:
        """The color as RRGGBB, or nothing."""
        return bytes(self.color or ()).hex().upper()
