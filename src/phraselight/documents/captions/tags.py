"""The tags inside an SRT or WebVTT cue: reading those that are there, and spelling ours."""

import html
import re
from collections import defaultdict
from itertools import pairwise

from phraselight.documents.captions.cue import CLOCK, STYLE_LETTERS, UNSAFE, Cue, Spoken, seconds
from phraselight.errors import warn
from phraselight.text.look import Look
from phraselight.text.passage import Passage, Styles, TextRun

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
"""The classes that WebVTT defines. Any other colour needs a STYLE block."""

_STYLES = {letter: style for style, letter in STYLE_LETTERS.items()}
_CLASSES = {name: code for code, name in VTT_COLORS.items()}
_MARKUP = re.compile(
    rf"""
      <(?P<clock>{CLOCK})>
    | <[ ]?(?P<closing>/?)(?P<name>[A-Za-z]++)(?P<rest>[^<>]*+)>
    | (?P<override>\{{(?:\\|[A-Za-z]:)[^{{}}]*+\}})
    | (?P<terminal>\x1b\[[\d;]*+m)
    | (?P<entity>&\#?\w{{1,32}};)
    | (?P<newline>[\r\n]\s*+)
    | (?P<stray><)
    """,
    re.VERBOSE,
)
_OPENS_A_TAG = re.compile(r"< {0,9}/? {0,9}[A-Za-z]")
_SWITCH = re.compile(r"\\([biu])([01])")
_CLASS_LIST = re.compile(r"\A\.\S*")
_CLASS_COLOR = re.compile(r"\Acolor-?")
_FONT_COLOR = re.compile(r"""color\s{0,9}=\s{0,9}["']?#?(\w+)""", re.IGNORECASE)


def read_cue(source: str, low: int, high: int, start: float, end: float, *, vtt: bool) -> Cue:
    """The cue whose text is `source[low:high]`."""
    runs: list[TextRun] = []
    tags = _OpenTags()
    clocks = [(0, start)]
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
            for letter, state in _SWITCH.findall(match[0]):
                tags.see(letter, "", closing=state == "0")
        elif match["newline"] or (match["name"] or "").lower() == "br":
            add("\n", *match.span(), False)
        elif match["name"]:
            tags.see(match["name"].lower(), match["rest"], closing=bool(match["closing"]))
        elif not match["terminal"]:
            # A player would take the ">" of a later mark for the end of this tag.
            if match["stray"] and (vtt or _OPENS_A_TAG.match(source, match.start())):
                markable = False
            add(html.unescape(match[0]), *match.span(), markable)
    add(source[low:high], low, high, markable)

    steps = pairwise([*clocks, (length, end)]) if len(clocks) > 1 else ()
    spoken = tuple(Spoken(a, b, since, until) for (a, since), (b, until) in steps if a < b)
    return Cue(start, end, Passage(runs).locking(UNSAFE), tags.speaker, spoken=spoken)


def spell(look: Look, *, vtt: bool) -> tuple[str, str]:
    """The tags that open and close a mark."""
    letter = STYLE_LETTERS.get(look.style)
    start, end = (f"<{letter}>", f"</{letter}>") if letter else ("", "")
    if not look.color:
        return start, end
    if vtt:
        return f"<c.{vtt_class(look)}>{start}", f"{end}</c>"
    return f'<font color="#{look.hex}">{start}', f"{end}</font>"


def vtt_style(look: Look) -> str:
    """The rule that defines the class of a colour that WebVTT has none for, or else nothing."""
    if not look.color or look.hex in VTT_COLORS:
        return ""
    return f"::cue(.{vtt_class(look)}) {{ color: #{look.hex}; }}"


def warn_of_style() -> None:
    warn(
        "this color needs a STYLE block, and some versions of ffmpeg then find no cues. "
        f"For ffmpeg, choose one of: {', '.join(VTT_COLORS.values())}."
    )


def vtt_class(look: Look) -> str:
    return VTT_COLORS.get(look.hex, f"color-{look.hex}")


class _OpenTags:
    def __init__(self) -> None:
        self._open: dict[str, list[str]] = defaultdict(list)
        self.styles: Styles = frozenset()
        self.hidden = False
        self.speaker = ""

    def see(self, name: str, rest: str, *, closing: bool) -> None:
        if name == "v" and not closing:
            self.speaker = self.speaker or html.unescape(_CLASS_LIST.sub("", rest)).strip()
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
