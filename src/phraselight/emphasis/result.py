"""What emphasis selection returns."""

from dataclasses import dataclass

from phraselight.emphasis.markup.formats import Markup
from phraselight.emphasis.spans import Span, StressedText, Word
from phraselight.text.look import Look

__all__ = ["Emphasis", "Span", "Word"]


@dataclass(frozen=True)
class Emphasis(StressedText):
    """A text, with a score for each word and a choice of the words to stress."""

    @property
    def spans(self) -> tuple[Span, ...]:
        """The stressed words, joined where only spaces part them."""
        return super().spans

    def to(
        self,
        format: str,
        *,
        style: str | None = None,
        color: str | None = None,
        heatmap: bool = False,
        engine: str | None = None,
        voice: str | None = None,
    ) -> str:
        """The marked text, as "ansi", "markdown", "html", "json" or "ssml".

        `style` is "bold", "italic", "underline" or "none", and `color` a CSS name or hex.
        `heatmap` shades every word by its score. `engine` and `voice` choose the kind of SSML.
        """
        look = Look.of(style=style, color=color)
        return Markup.of(format, look, heatmap=heatmap, engine=engine, voice=voice).write(self)

    def _repr_html_(self) -> str:
        return f'<div dir="auto" style="white-space:pre-wrap">{self.to("html")}</div>'
