"""The options of marking a file, for `emphasize_file` and the command line alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Annotated, NamedTuple

from phraselight.emphasis.markup.formats import Markup
from phraselight.emphasis.markup.look import STYLES, Look
from phraselight.emphasis.markup.ssml import ENGINES
from phraselight.emphasis.selection import Selection
from phraselight.text.language import language_tag
from phraselight.themes.presets import PRESETS, preset_named

if TYPE_CHECKING:
    from phraselight.emphasis.emphasizer import Emphasizer

ModelName = str | PathLike[str]


class Flag(NamedTuple):
    """How an option appears on the command line."""

    help: str
    name: str | None = None
    """Only where it is not the keyword's own name."""
    repeats: bool = False


@dataclass(frozen=True, kw_only=True)
class Options:
    """Everything that one call asks for, whichever file it is applied to."""

    to: Annotated[
        str | None,
        Flag("ansi, markdown, html, json or ssml; for captions, ass. By default as -o ends."),
    ] = None
    source_format: Annotated[
        str | None,
        Flag("The input's format, of those that -i lists. By default as -i ends.", "--from"),
    ] = None
    top: Annotated[int | None, Flag("Stress this many words of each text.")] = None
    share: Annotated[float | None, Flag("Stress this share of each text's words, 0 to 1.")] = None
    density: Annotated[
        float | None, Flag("Stress this share of a whole document's words. The default is 0.1.")
    ] = None
    always: Annotated[Iterable[str], Flag("A word or phrase to stress.", repeats=True)] = ()
    never: Annotated[Iterable[str], Flag("A word or phrase not to stress.", repeats=True)] = ()
    language: Annotated[
        str | None, Flag("The text's language, such as de or pt-BR. By default it is detected.")
    ] = None
    model: Annotated[
        "Emphasizer | ModelName | Sequence[ModelName] | None",
        Flag('A trained model\'s folder, or "bundled". Several are averaged.', repeats=True),
    ] = None
    style: Annotated[str | None, Flag(f"One of: {', '.join(STYLES)}.")] = None
    color: Annotated[str | None, Flag("A name such as gold, or hex.")] = None
    heatmap: Annotated[bool, Flag("Shade every word by its score.")] = False
    engine: Annotated[str | None, Flag(f"SSML: {', '.join(ENGINES)}.")] = None
    voice: Annotated[str | None, Flag("SSML: the name of the Azure voice.")] = None
    preset: Annotated[str | None, Flag(f"Captions for short video: {', '.join(PRESETS)}.")] = None
    titles: Annotated[bool, Flag("Mark titles and headings too.")] = False
    column: Annotated[str | None, Flag("Tables: the column that holds the texts.")] = None
    sheet: Annotated[str | None, Flag("Tables: the sheet of a workbook.")] = None
    header: Annotated[bool | None, Flag("Tables: whether the first row names the columns.")] = None
    keep_formulas: Annotated[bool, Flag("Tables: put no apostrophe before =+-@.")] = False
    encoding: Annotated[str | None, Flag("The input's encoding, such as cp1252.")] = None

    def __post_init__(self) -> None:
        # An iterator would be spent by the first file of a folder.
        for name in ("always", "never"):
            words = getattr(self, name)
            object.__setattr__(self, name, (words,) if isinstance(words, str) else tuple(words))
        if self.language is not None:
            object.__setattr__(self, "language", language_tag(self.language))
        # A wrong call is reported before any file or model is opened.
        _ = self.selection, self.look
        preset_named(self.preset)

    @cached_property
    def selection(self) -> Selection:
        return Selection.of(
            top=self.top,
            share=self.share,
            density=self.density,
            always=self.always,
            never=self.never,
        )

    @cached_property
    def look(self) -> Look:
        return Look.of(style=self.style, color=self.color)

    @cached_property
    def emphasizer(self) -> "Emphasizer":
        from phraselight.emphasis.emphasizer import Emphasizer, bundled

        if isinstance(self.model, Emphasizer):
            return self.model
        return Emphasizer(self.model) if self.model else bundled()

    def markup(self, format: str) -> Markup:
        return Markup.of(
            format, self.look, heatmap=self.heatmap, engine=self.engine, voice=self.voice
        )
