"""The options of marking a file, for `emphasize_file` and the command line alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from phraselight.emphasis.markup.formats import Markup
from phraselight.emphasis.markup.ssml import ENGINES
from phraselight.errors import spell
from phraselight.options import Force, Option
from phraselight.text.language import language_tag
from phraselight.text.look import STYLES, Look
from phraselight.themes.caption_look import SETTINGS, caption_look, checked
from phraselight.themes.frames import FRAMES, Frame, frame_named
from phraselight.themes.presets import PRESETS, Preset
from phraselight.transcripts.formats import FORMATS as CAPTION_FORMATS

if TYPE_CHECKING:
    from phraselight.emphasis.emphasizer import Emphasizer
    from phraselight.emphasis.selection import Selection

ModelName = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class LookOptions:
    """How stressed words look, and captions that are laid out for video."""

    style: Annotated[str | None, Option(f"One of: {', '.join(STYLES)}.")] = None
    color: Annotated[str | None, Option("Of stressed words: a name such as gold, or hex.")] = None
    preset: Annotated[str | None, Option(f"Captions for video: {', '.join(PRESETS)}.")] = None
    theme: Annotated[str | None, Option("Captions: a theme of cards, or a theme file.")] = None
    font: Annotated[str | None, Option("Captions: a family's name, or a font file.")] = None
    font_dir: Annotated[Path | None, Option("Captions: a folder of more fonts.")] = None
    font_size: Annotated[
        float | None, Option("Captions: in pixels, where the frame's short side is 1080.")
    ] = None
    text_color: Annotated[str | None, Option("Captions: the color of plain words.")] = None
    spoken_color: Annotated[str | None, Option("Captions: that of the word being said.")] = None
    outline_color: Annotated[str | None, Option("Captions: that of the outline or box.")] = None
    position: Annotated[
        str | None, Option("Captions: top, middle, bottom, or a height from 0 (the top) to 1.")
    ] = None
    words: Annotated[int | None, Option("Captions: the most words on a screen.")] = None
    capitals: Annotated[bool | None, Option("Captions: whether all is in capitals.")] = None

    def __post_init__(self) -> None:
        _ = self.look, self._settings

    @cached_property
    def look(self) -> Look:
        return Look.of(style=self.style, color=self.color)

    def caption_look(self, frame: Frame) -> Preset:
        from phraselight.themes.theme_file import load_theme

        theme = None if self.theme is None else load_theme(self.theme)
        look = caption_look(self._settings, theme, frame)
        return replace(
            look,
            stressed=replace(look.stressed, italic=look.stressed.italic or self.style == "italic"),
            underline=self.style == "underline",
            font_paths=look.font_paths + ((Path(self.font_dir),) if self.font_dir else ()),
        )

    @cached_property
    def _settings(self) -> dict[str, object]:
        return checked({name: getattr(self, name) for name in SETTINGS})


@dataclass(frozen=True, kw_only=True)
class WordOptions:
    """Which words of a text are stressed, in a file, on a card or in captions."""

    top: Annotated[int | None, Option("Stress this many words of each text.")] = None
    always: Annotated[Iterable[str], Option("A word or phrase to stress.", repeats=True)] = ()
    never: Annotated[Iterable[str], Option("A word or phrase not to stress.", repeats=True)] = ()
    language: Annotated[
        str | None, Option("The text's language, such as de or pt-BR. By default it is detected.")
    ] = None
    model: Annotated[
        "Emphasizer | ModelName | Sequence[ModelName] | None",
        Option('A trained model\'s folder, or "bundled". Several are averaged.', repeats=True),
    ] = None


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """How a file, and a table in particular, is read."""

    column: Annotated[str | None, Option("Tables: the column that holds the texts.")] = None
    sheet: Annotated[str | None, Option("Tables: the sheet of a workbook.")] = None
    header: Annotated[bool | None, Option("Tables: whether a row names the columns.")] = None
    encoding: Annotated[str | None, Option("The input's encoding, such as cp1252.")] = None


@dataclass(frozen=True, kw_only=True)
class Options(LookOptions, InputOptions, WordOptions):
    """Everything that one call asks for, whichever file it is applied to."""

    to: Annotated[
        str | None,
        Option(
            f"ansi, markdown, html, json or ssml; for captions also {', '.join(CAPTION_FORMATS)} "
            "or transcript. By default as -o ends."
        ),
    ] = None
    source_format: Annotated[
        str | None,
        Option("The input's format, of those that -i lists. By default as -i ends.", "--from"),
    ] = None
    heatmap: Annotated[bool, Option("Shade every word by its score.")] = False
    engine: Annotated[str | None, Option(f"SSML: {', '.join(ENGINES)}.")] = None
    voice: Annotated[str | None, Option("SSML: the name of the Azure voice.")] = None
    keep_formulas: Annotated[bool, Option("Tables: put no apostrophe before =+-@.")] = False
    frame: Annotated[
        str | None, Option(f"Captions: {', '.join(FRAMES)}, or a size such as 1280x720.")
    ] = None
    titles: Annotated[bool, Option("Mark titles and headings too.")] = False
    density: Annotated[
        float | None, Option("Stress this share of a whole document's words. The default is 0.1.")
    ] = None
    share: Annotated[float | None, Option("Stress this share of each text's words, 0 to 1.")] = None
    force: Force = False

    def __post_init__(self) -> None:
        # An iterator would be spent by the first file of a folder.
        for name in ("always", "never"):
            words = getattr(self, name)
            object.__setattr__(self, name, (words,) if isinstance(words, str) else tuple(words))
        if self.language is not None:
            object.__setattr__(self, "language", language_tag(self.language))
        # A wrong call is reported before any file or model is opened.
        super().__post_init__()
        _ = self.selection, frame_named(self.frame)

    @property
    def lays_out(self) -> str | None:
        """The first option given, as a message spells it, that only captions for video follow."""
        names = (name for name in (*SETTINGS, "theme", "font_dir", "frame") if name != "color")
        return next((spell(name) for name in names if getattr(self, name) is not None), None)

    @cached_property
    def selection(self) -> "Selection":
        from phraselight.emphasis.selection import Selection

        return Selection.of(
            top=self.top,
            share=self.share,
            density=self.density,
            always=self.always,
            never=self.never,
        )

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
