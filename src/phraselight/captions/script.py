"""Captions laid out anew for video: an ASS script with a few large words at a time."""

import binascii
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise

from phraselight.captions.screens import SHORTEST, Cutter, Screen
from phraselight.captions.shapes import Box, drawing, left_to_right
from phraselight.errors import spell, warn
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.themes.frames import Frame
from phraselight.themes.lettering import Lettering, Piece
from phraselight.themes.presets import Preset
from phraselight.transcripts.breaks import Room
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.formats.ass import (
    EVENTS,
    FINISHED,
    STYLES,
    clock,
    color_tag,
    escape,
    swap,
)
from phraselight.transcripts.transcript import Transcript

_HEADER = """\
[Script Info]
{finished}
ScriptType: v4.00+
PlayResX: {frame.width}
PlayResY: {frame.height}
WrapStyle: 0
ScaledBorderAndShadow: yes
Kerning: yes
YCbCr Matrix: None

{styles}\
Style: Default,{font},{size:.4g},&H00{text},&H00{text},&H00{ground},&H{back}{ground},-1,0,0,0,\
100,100,0,0,{border},{outline:.3g},{shadow:.3g},2,{side},{side},{bottom},-1

{events}"""
_OVERHANG = 0.12
"""The ems by which accents, tails and italics may reach past their line."""
_SMALLEST = 0.6
"""The share of their size to which words shrink to stay on one screen."""
_PILL = 0.17
_HALO = 0.08
_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_TO_SCRIPT = bytes.maketrans(_BASE64, bytes(range(33, 97)))


@dataclass(frozen=True)
class Script:
    """An ASS script with its fonts inside, and the same as data. Lengths are the frame's pixels."""

    text: str
    screens: list[Screen]
    preset: Preset
    fonts: dict[str, bytes]


def make_script(
    transcript: Transcript,
    cues: range,
    look: Preset,
    frame: Frame,
    *,
    stretches: bool,
    punctuation: bool,
) -> Script:
    """The script for some of a transcript's cues. With `stretches`, a screen may have more than
    the look's number of words, where it reads better so."""
    language = transcript.language
    layout = _Layout(look, frame, language, stretches=stretches)
    capitals = _turkish_capitals if language in ("tr", "az") else str.upper
    cutter = Cutter(
        layout.room, capitals if look.capitals else str, punctuation, look.effect == "none"
    )
    placed = [layout.placed(screen) for screen in cutter.screens(transcript, cues)]
    events = [event for screen in placed for event in layout.events(screen)]
    if missing := list(layout.lettering.missing):
        warn(
            f'no font that captions can use has "{"".join(missing[:12])[:40]}". Install a font '
            f"with those characters, or give its folder with {spell('font_dir')}. Emoji need one "
            "in outline."
        )
    fonts = layout.lettering.files()
    text = "".join([layout.header(), *events, "\n[Fonts]\n", *map(_embedded, fonts.items())])
    return Script(text, placed, layout.look, fonts)


def _embedded(font: tuple[str, bytes]) -> str:
    """A font as ASS embeds it: base64 with an alphabet of its own."""
    name, content = font
    coded = binascii.b2a_base64(content, newline=False).translate(_TO_SCRIPT, b"=").decode()
    lines = "\n".join(coded[low : low + 80] for low in range(0, len(coded), 80))
    return f"fontname: {name.replace(' ', '')}_0.ttf\n{lines}\n\n"


class _Layout:
    def __init__(self, look: Preset, frame: Frame, language: str, *, stretches: bool) -> None:
        self.look, self.frame, self.lettering = look, frame, Lettering(look, language)
        beyond = _PILL * look.larger if look.effect == "pill" else 0.0
        edge = look.edge + look.shadow + (2 * _HALO if look.backing == "halo" else 0.0)
        left, top, right, bottom = frame.clear
        reach = max(edge, beyond) + _OVERHANG * look.larger
        # A size that was asked for gives way where even a short word would not fit.
        tallest = (bottom - top) / (2 * look.leading * look.larger + 2 * reach)
        self.em = min(look.font_size, tallest, (right - left) / 4)
        self.pad = reach * self.em
        width = (right - left - 2 * self.pad) / self.em
        # One word at a time follows the voice, however fast that is.
        has_phrases = look.words > 1
        self.room = Room(
            look.words,
            width,
            cache(self._measure),
            shortest=SHORTEST * has_phrases,
            brevity=4,
            stretches=stretches and has_phrases,
            smallest=_SMALLEST,
        )

    def header(self) -> str:
        look, is_boxed = self.look, self.look.backing == "box"
        has_edge = look.backing in ("outline", "halo")
        return _HEADER.format(
            finished=FINISHED,
            styles=STYLES,
            events=EVENTS,
            frame=self.frame,
            font=self.lettering.plain.name,
            size=self.em * look.leading,
            text=swap(look.text_color),
            ground=swap(look.outline_color),
            back="30" if is_boxed else "50",
            # Style 4 is libass's one box for a whole event. Style 3 steps at each change of size.
            border=4 if is_boxed else 1,
            outline=self.em * look.edge * has_edge,
            shadow=self.em * (look.edge if is_boxed else look.shadow),
            # Lines are broken already. A player wraps them only if it has used a wider font.
            side=int(self.frame.clear[0] / 2),
            bottom=round(self.frame.height - self.frame.clear[3]),
        )

    def placed(self, screen: Screen) -> Screen:
        screen = replace(screen, size=self.em * screen.size)
        height = self._height(screen)
        _, top, _, bottom = self.frame.clear
        wanted = self.look.position * self.frame.height + height / 2
        # An event's margin is a whole number.
        base = int(min(max(wanted, top + self.pad + height + 1), bottom - self.pad))
        return replace(screen, top=base - height)

    def events(self, screen: Screen) -> Iterator[str]:
        look, words = self.look, [word for line in screen.lines for word in line]
        margin = round(self.frame.height - screen.top - self._height(screen))
        layer = 2 * (look.backing == "labels" or look.effect == "pill")
        # A color on the wrong word misleads. The other effects only set the pace.
        is_timed = look.effect != "color" or all(word.timed for word in words)
        follows = is_timed and look.effect not in ("none", "bounce")
        # A screen may come before its first word is said.
        said = [None, *words] if follows else [None]
        times = [*(clock(word.start if word else screen.start) for word in said), clock(screen.end)]
        if look.backing == "labels":
            labels = drawing(list(self._labels(screen)), look.outline_color)
            yield _event(0, times[0], times[-1], 0, labels)
        for word, (start, end) in zip(said, pairwise(times), strict=True):
            if start == end:
                continue
            if word and look.effect == "pill":
                yield _event(
                    1, start, end, 0, drawing([self._pill(screen, word)], look.spoken_color)
                )
            yield _event(layer, start, end, margin, self._spell(screen, word))

    def _measure(self, text: str, stressed: bool) -> float:
        return self.lettering.width(text, stressed) * (self.look.larger if stressed else 1)

    def _scale(self, line: Sequence[TimedWord]) -> float:
        return self.look.larger if any(word.emphasized for word in line) else 1.0

    def _height(self, screen: Screen) -> float:
        return screen.size * self.look.leading * sum(map(self._scale, screen.lines))

    def _lines(self, screen: Screen) -> Iterator[tuple[list[TimedWord], float, float]]:
        """Each line with its left end and its top."""
        top = screen.top
        for line in screen.lines:
            yield line, (self.frame.width - screen.size * self.room.line_width(line)) / 2, top
            top += screen.size * self.look.leading * self._scale(line)

    def _labels(self, screen: Screen) -> Iterator[Box]:
        size = screen.size
        side, end = size * self.look.edge, size * self.look.edge / 3
        for line, left, top in self._lines(screen):
            bottom = top + size * self.look.leading * self._scale(line)
            right = self.frame.width - left
            yield Box(left - side, top - end, right + side, bottom + end, size * 0.28)

    def _pill(self, screen: Screen, spoken: TimedWord) -> Box:
        line, left, top = next(each for each in self._lines(screen) if spoken in each[0])
        order = left_to_right(line)
        before = order[: order.index(spoken) + 1]
        right = left + screen.size * self.room.line_width(before)
        left = right - screen.size * self._measure(spoken.text, spoken.emphasized)
        size, ascent = screen.size * self._scale([spoken]), self.lettering.ascent
        top += ascent * (screen.size * self._scale(line) - size)
        # Where no spaces part words, the pill would cover its neighbours.
        side = size * (_PILL / 4 if UNSPACED_LETTER.match(spoken.text) else _PILL)
        return Box(left - side, top, right + side, top + size * self.look.leading, size * 0.24)

    def _spell(self, screen: Screen, spoken: TimedWord | None) -> str:
        """The text of the event in which `spoken` is being said."""
        look, runs = self.look, list[tuple[str, str]]()
        for number, line in enumerate(screen.lines):
            runs += [("", "\\N")] * number
            for before, word in zip([None, *line], line, strict=False):
                if before and word.space:
                    is_inside = before.emphasized and word.emphasized
                    font = self._font_tag(self.lettering.pieces(" ", is_inside)[0])
                    runs.append((self._tags(word, spoken) + font if is_inside else "", " "))
                for piece in self.lettering.pieces(word.text, word.emphasized):
                    tags = self._tags(word, spoken) + self._font_tag(piece)
                    runs.append((tags, escape(piece.text)))
        shared = f"\\fs{screen.size * look.leading:.4g}" * (screen.size < self.em)
        shared += f"\\blur{self.em * _HALO:.3g}" * (look.backing == "halo")
        shared += _bounce(1) * (look.effect == "bounce")
        written = [f"{{{shared}}}" * bool(shared)]
        for tags, group in groupby(runs, key=lambda run: run[0]):
            text = "".join(text for _, text in group)
            written.append(f"{{{tags}}}{text}{{\\r{shared}}}" if tags else text)
        return "".join(written)

    def _font_tag(self, piece: Piece) -> str:
        if not piece.font or piece.font is self.lettering.plain:
            return ""
        return f"\\fn{piece.font.name}" + "\\i1" * piece.font.slants

    def _tags(self, word: TimedWord, spoken: TimedWord | None) -> str:
        """A word's tags while `spoken` is said. A stressed word keeps its color throughout."""
        look, tags = self.look, ""
        is_said = spoken is not None and word.start <= spoken.start
        if word.emphasized:
            percent = f"{100 * look.larger:.0f}"
            tags = color_tag(look.color) + f"\\fscx{percent}\\fscy{percent}"
            tags += "\\u1" * look.underline
            tags += _bounce(look.larger) * (look.effect == "bounce")
        elif (look.effect == "color" and word == spoken) or (look.effect == "fill" and is_said):
            tags = color_tag(look.spoken_color)
        return tags + "\\alpha&HFF&" * (look.effect == "reveal" and not is_said)


def _turkish_capitals(text: str) -> str:
    return text.replace("i", "İ").upper()


def _bounce(scale: float) -> str:
    small, full = f"{82 * scale:.0f}", f"{100 * scale:.0f}"
    return f"\\fscx{small}\\fscy{small}\\t(0,90,0.5,\\fscx{full}\\fscy{full})"


def _event(layer: int, start: str, end: str, margin: int, text: str) -> str:
    return f"Dialogue: {layer},{start},{end},Default,,0,0,{margin},,{text}\n"
