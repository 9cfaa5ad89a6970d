"""What the formats have in common: clocks, errors, and text cut into stretches of one look."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

import regex

from phraselight.errors import InputError, UsageError, spell
from phraselight.text.colors import parse_color
from phraselight.text.look import Look
from phraselight.text.passage import STARRED, Styles
from phraselight.text.scripts import has_right_to_left
from phraselight.transcripts.cue import Cue, TimedWord, text_of

log = logging.getLogger(__name__)

CLOCK = r"-?(?:\d{1,15}:-?)?\d{1,3}:-?\d{1,2}(?:[,.:]-?\d{1,9})?"
"""Tools that shift captions write a time before zero with a minus on any of its fields."""

STYLE_LETTERS = {"bold": "b", "italic": "i", "underline": "u"}
"""The name of each style's tag."""

UNSAFE = re.compile(r"\\[^\s{\\]|\{[^}]*+\}?")
"""Players turn all captions into ASS. There a backslash would escape a mark, and a mark's brace
would close an open one and hide the text between them."""

JOINER = "\u2060"
"""It has no width. Where a format has no escape, it keeps a sign from starting a tag."""

TOP = "line:0"
"""The settings of a cue at the top of the picture."""
AT_THE_TOP = re.compile(r"\\an[789]")
"""The same as a tag of ASS, which SRT players know too."""
_IS_HIGH = re.compile(r"\bline:(?:\d(?![\d.%])|[0-3]?\d(?:\.\d+)?%)")
_EDGES = regex.compile(
    r"([\p{P}--[\#@%]]*+)(.*[^[\p{P}--%]\s](?:(?<=\p{L}\.\p{L})\.)?)(.*)", regex.DOTALL | regex.V1
)

Tags = Callable[[Sequence[str], str], tuple[str, str]]
"""The tags that open and close the letters of some styles, and a color as RRGGBB or nothing."""


def seconds(clock: str) -> float:
    """The time in a match of `CLOCK`."""
    whole, _, fraction = clock.replace("-", "").replace(",", ".").partition(".")
    fields = whole.split(":")
    if len(fields) == 4 or (len(fields) == 3 and len(fields[2]) > 2):
        fraction = fields.pop()
    total = sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))
    return round((-1 if "-" in clock else 1) * (total + float(f"0.{fraction}0")), 6)


def clock(seconds: float, *, hours: int = 2, decimals: int = 3) -> str:
    """A time such as 00:01:02.500, with so many digits for the hours and after the point."""
    whole, fraction = divmod(round(seconds * 10**decimals), 10**decimals)
    return f"{whole // 3600:0{hours}}:{whole // 60 % 60:02}:{whole % 60:02}.{fraction:0{decimals}}"


def no_captions(name: str, example: str) -> InputError:
    return InputError(
        f'{name}, line 1: no captions found. Each needs a line such as "{example}". '
        f"For plain text, give {spell('source_format', 'text')}."
    )


def bad_timing(name: str, number: int, line: str, example: str) -> InputError:
    return InputError(
        f'{name}, line {number}: cannot read the timing "{line.strip()[:60]}". '
        f"Write it as {example}."
    )


def position_tag(cue: Cue) -> str:
    """What puts a cue at the top of the picture in SRT and ASS, if it belongs there."""
    return "{\\an8}" if _IS_HIGH.search(cue.settings) else ""


def letters_of(look: Look) -> list[str]:
    return [STYLE_LETTERS[look.style]] if look.style in STYLE_LETTERS else []


class Speller:
    """Writes words with the tags of their own looks, and with `look` where they are stressed."""

    def __init__(
        self, cues: Sequence[Cue], look: Look, tags: Tags, escape: Callable[[str], str]
    ) -> None:
        self._tags, self._escape = tags, escape
        self._stress = frozenset({look.style, f"color:{look.hex}" * bool(look.color)})
        # A file that is bold from end to end would be read as having no stress.
        self._marks_spaces = not all(word.emphasized for cue in cues for word in cue.words)

    def spell(self, words: Sequence[TimedWord]) -> str:
        """Words of one line."""
        written = []
        for styles, group in groupby(self._pieces(words), key=lambda piece: piece[1]):
            letters = [letter for style, letter in STYLE_LETTERS.items() if style in styles]
            start, end = self._tags(letters, _color_in(styles))
            written.append(start + self._escape("".join(text for text, _ in group)) + end)
        return "".join(written)

    def _pieces(self, words: Sequence[TimedWord]) -> Iterator[tuple[str, Styles]]:
        """A mark leaves out the punctuation at its ends."""
        # libass shows the parts of a right-to-left line reversed around any tag.
        is_safe = not any(has_right_to_left(word.text) for word in words)

        def looks(word: TimedWord) -> tuple[Styles, Styles, int]:
            if not word.emphasized or not (is_safe or word.pin or word.mark):
                return word.styles, frozenset(), -1
            is_own = word.mark.isdisjoint({"bold", STARRED}) and word.mark & STYLE_LETTERS.keys()
            mark = word.mark if is_own else self._stress
            return word.styles, mark, -1 if self._marks_spaces else word.id

        last: Styles | None = None
        for (styles, mark, _), group in groupby(words, key=looks):
            own = list(group)
            text = text_of(own)
            edges = _EDGES.fullmatch(text) if mark else None
            before, core, after = edges.groups() if edges else ("", text, "")
            space = "" if last is None else own[0].space
            pieces = (space, styles & (last or frozenset())), (before, styles)
            plain = frozenset(s for s in styles if not (_color_in(mark) and s.startswith("color:")))
            yield from filter(lambda p: p[0], (*pieces, (core, plain | mark), (after, styles)))
            last = styles


def _color_in(styles: Styles) -> str:
    """The RRGGBB among `styles`, if any. A class of WebVTT's may name no color."""
    for name in sorted(style[6:] for style in styles if style.startswith("color:")):
        with suppress(UsageError):
            return bytes(parse_color(name)).hex().upper()
    return ""


def note_unnamed_speakers(cues: list[Cue], format: str) -> None:
    """Say so if a format with no field for speakers loses names that the text does not have."""
    speakers = dict.fromkeys(w.speaker for cue in cues for w in cue.words)
    labelled = " ".join(word.text for cue in cues for word in cue.words if word.aside)
    if names := [name for name in speakers if name not in labelled]:
        listed = ", ".join(names[:5])
        log.info("%s has no place for speakers' names (%s). WebVTT keeps them.", format, listed)
