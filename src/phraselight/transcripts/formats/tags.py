"""The tags inside an SRT or WebVTT cue: reading those that are there, and spelling ours."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from phraselight.errors import warn
from phraselight.text.passage import Passage, Styles, TextRun
from phraselight.transcripts.formats.markup import (
    AT_THE_TOP,
    CLOCK,
    JOINER,
    STYLE_LETTERS,
    TOP,
    UNSAFE,
    seconds,
)
from phraselight.transcripts.reading.block import Block, Timing

VTT_COLORS = {
    "FFFFFF": "white",
    "00FF00": "lime",
    "00FFFF": "cyan",
    "FF0000": "red",
    "FFFF00": "yellow",
    "FF00FF": "magenta",
    "0000FF": "blue",
    "000000": "black",
}
"""The classes that WebVTT defines. Any other color needs a STYLE block."""

_STYLES = {letter: style for style, letter in STYLE_LETTERS.items()}
_TAGS = frozenset("b i u s c v br font ruby rt rp lang span div p em strong sub sup".split())
"""SRT has no escape for "<", so anything else in angle brackets is text: "Press <Enter>"."""
_CLASSES = {name: code for code, name in VTT_COLORS.items()}
_MARKUP = re.compile(
    rf"""
      <(?P<clock>{CLOCK})>
    | <[ ]?(?P<closing>/?)(?P<name>[A-Za-z]++)(?P<rest>[^<>]*+)>
    | (?P<override>\{{(?:\\|[A-Za-z]:)[^{{}}]*+\}})
    | (?P<terminal>\x1b\[[\d;]*+m)
    | (?P<entity>&\#?\w{{1,32}};)
    | (?P<newline>[\r\n]\s*+)
    | (?P<escaped>(?:[<{{\\&]|-(?=\u2060>))\u2060)
    | (?P<stray><)
    """,
    re.VERBOSE,
)
_OPENS_A_TAG = re.compile(r"< {0,9}/? {0,9}[A-Za-z]")
_SWITCH = re.compile(r"\\([biu])([01])")
_OUR_CLASS = re.compile(r"<c\.color-([0-9A-F]{6})>")
_CLASS_LIST = re.compile(r"\A\.\S*")
_CLASS_COLOR = re.compile(r"\Acolor-?")
_FONT_COLOR = re.compile(r"""color\s{0,9}=\s{0,9}["']?#?(\w+)""", re.IGNORECASE)


def read_block(
    source: str, low: int, high: int, start: float, end: float, settings: str, *, vtt: bool
) -> Block:
    """The block whose text is `source[low:high]`."""
    runs: list[TextRun] = []
    tags = _OpenTags()
    clocks, voices = [(0, start)], []
    length, markable = 0, True

    def add(text: str, low: int, high: int, markable: bool) -> None:
        nonlocal length
        if not tags.hidden:
            runs.append(TextRun(text, low, high, tags.styles, markable))
            length += len(text)

    for match in _MARKUP.finditer(source, low, high):
        add(source[low : match.start()], low, match.start(), markable)
        low = match.end()
        if match["clock"]:
            clocks.append((length, seconds(match["clock"])))
        elif match["override"]:
            settings = TOP if AT_THE_TOP.search(match[0]) else settings
            for letter, state in _SWITCH.findall(match[0]):
                tags.see(letter, "", closing=state == "0")
        elif match["newline"] or (match["name"] or "").lower() == "br":
            add("\n", *match.span(), False)
        elif match["escaped"]:
            add(match[0][0], *match.span(), False)
        elif match["name"] == "v" and not match["closing"]:
            name = html.unescape(_CLASS_LIST.sub("", match["rest"]))
            voices.append((length, name.replace(JOINER, "").strip()))
        elif match["name"] and (vtt or match["name"].lower() in _TAGS):
            tags.see(match["name"].lower(), match["rest"], closing=bool(match["closing"]))
        elif not match["terminal"]:
            # A player would take the ">" of a later mark for the end of this tag.
            if match["stray"] and (vtt or _OPENS_A_TAG.match(source, match.start())):
                markable = False
            add(html.unescape(match[0]), *match.span(), markable and not match["name"])
    add(source[low:high], low, high, markable)

    steps = pairwise([*clocks, (length, end)]) if len(clocks) > 1 else ()
    timings = tuple(Timing(a, b, since, until) for (a, since), (b, until) in steps if a < b)
    passage = Passage(runs).locking(UNSAFE)
    return Block(start, end, passage, tuple(voices), timings, settings=settings)


def spell(letters: Sequence[str], color: str, *, vtt: bool) -> tuple[str, str]:
    """The tags that open and close some styles, and a color as RRGGBB or nothing."""
    start = "".join(f"<{letter}>" for letter in letters)
    end = "".join(f"</{letter}>" for letter in reversed(letters))
    if not color:
        return start, end
    if vtt:
        return f"<c.{VTT_COLORS.get(color, f'color-{color}')}>{start}", f"{end}</c>"
    return f'<font color="#{color}">{start}', f"{end}</font>"


def vtt_style(tagged: str, source: str = "") -> list[str]:
    """The lines of a STYLE block for the colors in `tagged` that WebVTT and `source` lack."""
    colors = sorted(set(_OUR_CLASS.findall(tagged)))
    rules = (f"::cue(.color-{color}) {{ color: #{color}; }}" for color in colors)
    if not (missing := [rule for rule in rules if rule not in source]):
        return []
    warn(
        "this color needs a STYLE block, and some versions of ffmpeg then find no cues. "
        f"For ffmpeg, choose one of: {', '.join(VTT_COLORS.values())}."
    )
    return ["STYLE", *missing]


class _OpenTags:
    def __init__(self) -> None:
        self._open: dict[str, list[str]] = defaultdict(list)
        self.styles: Styles = frozenset()
        self.hidden = False

    def see(self, name: str, rest: str, *, closing: bool) -> None:
        if name not in (*_STYLES, "font", "c", "rt"):
            return
        stack = self._open[name]
        if closing:
            del stack[-1:]
        else:
            stack.append(_effect(name, rest) or "".join(stack[-1:]))
        self.styles = frozenset(stack[-1] for stack in self._open.values() if stack and stack[-1])
        # Ruby text spells out the word under it, and is not part of the sentence.
        self.hidden = bool(self._open["rt"])


def _effect(name: str, rest: str) -> str:
    if name == "font":
        color = _FONT_COLOR.search(rest)
        return f"color:{color[1].upper()}" if color else ""
    if name == "c":
        classes = ".".join(each for each in rest.strip(". ").split(".") if each[:3] != "bg_")
        return classes and f"color:{_CLASSES.get(classes) or _CLASS_COLOR.sub('', classes).upper()}"
    return _STYLES.get(name, "")
