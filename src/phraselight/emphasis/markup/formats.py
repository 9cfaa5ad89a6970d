"""The formats by name, with the options that each takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from phraselight.emphasis.markup import ssml
from phraselight.emphasis.markup.ansi import to_ansi
from phraselight.emphasis.markup.heatmap import ansi_heatmap, html_heatmap, markdown_heatmap
from phraselight.emphasis.markup.html import to_html
from phraselight.emphasis.markup.json import to_json
from phraselight.emphasis.markup.markdown import to_markdown
from phraselight.emphasis.spans import StressedText
from phraselight.errors import UsageError, spell
from phraselight.text.language import detect_language
from phraselight.text.look import Look

FORMATS = ("ansi", "markdown", "html", "json", "ssml")

_MARKED = {"ansi": to_ansi, "markdown": to_markdown, "html": to_html}
_SHADED = {"ansi": ansi_heatmap, "markdown": markdown_heatmap, "html": html_heatmap}


@dataclass(frozen=True)
class Markup:
    """A format with its options checked. Make one with `Markup.of`."""

    format: str
    body: Callable[[StressedText], str]
    speech: ssml.Profile | None = None

    @classmethod
    def of(
        cls,
        format: str,
        look: Look,
        *,
        heatmap: bool = False,
        engine: str | None = None,
        voice: str | None = None,
    ) -> "Markup":
        if format not in FORMATS:
            raise UsageError(f'there is no format "{format}". Choose one of: {", ".join(FORMATS)}.')
        if heatmap and format not in _SHADED:
            raise UsageError(f"a heatmap cannot be {format}. Choose one of: {', '.join(_SHADED)}.")
        if format == "ssml":
            profile = ssml.profile(engine, voice)
            return cls(format, partial(ssml.to_ssml, profile=profile), profile)
        if engine or voice:
            raise UsageError(
                f"{spell('engine')} and {spell('voice')} are for ssml, not {format}. Ask for ssml.",
                option="engine" if engine else "voice",
            )
        if format == "json":
            return cls(format, to_json)
        return cls(format, partial((_SHADED if heatmap else _MARKED)[format], look=look))

    def write(self, emphasis: StressedText) -> str:
        """A text as a document by itself."""
        if self.speech is None:
            return self.body(emphasis)
        language = emphasis.language or detect_language(emphasis.text)
        return self.body(emphasis).join(self.speech.frame(language))
