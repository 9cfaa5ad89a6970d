"""ASS and SSA scripts: reading their events, and how they spell colors, times and text."""

import re
from collections.abc import Iterator, Sequence

from phraselight.errors import InputError, spell
from phraselight.text.look import Look
from phraselight.text.passage import LINE, Passage, Styles, TextRun
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.formats import markup
from phraselight.transcripts.formats.markup import CLOCK, JOINER, STYLE_LETTERS, UNSAFE, seconds
from phraselight.transcripts.reading.block import Block, Timing, voice

FINISHED = "; Emphasis set by Phraselight"
"""A comment in the scripts that we lay out. Their events no longer hold whole sentences."""

STYLES = """\
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, \
Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, \
Alignment, MarginL, MarginR, MarginV, Encoding
"""
EVENTS = """\
[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""

State = dict[str, str]
"""The values of the tags that change how text looks, by the tags' names."""

_PLAIN_HEADER = f"""\
[Script Info]
ScriptType: v4.00+
PlayResX: 1920
PlayResY: 1080
ScaledBorderAndShadow: yes

{STYLES}Style: Default,Arial,60,&H00FFFFFF,&H00FFFFFF,&H00000000,&H80000000,0,0,0,0,100,100,0,0,\
1,3,0,2,120,120,60,-1

{EVENTS}"""
_ESCAPES = str.maketrans({"\\": f"\\{JOINER}", "{": "\\{", "}": "\\}"})
_EVENT_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_CLOCK = re.compile(CLOCK)
_MARKUP = re.compile(r"\\[Nnh{}\u2060]|\{(?P<block>[^}]*+)(?P<closed>\}?)")
_CODES = {"\\N": "\n", "\\n": " ", "\\h": "\u00a0", "\\{": "{", "\\}": "}", f"\\{JOINER}": "\\"}
_TAG = re.compile(
    r"\\(?:(?P<moving>t\([^)]*+)|r(?P<reset>[^\\]*+)|[kK][fo]?(?P<beat>\d{1,9})"
    r"|(?P<name>1?c|fscx|fscy|fs|[biup])(?![a-z])(?P<value>[^\\]*+))"
)
_MOVES_LOOK = re.compile(r"\\1?c(?![a-z])")


def parse(source: str, name: str) -> list[Block]:
    """The events by their starts, as they may be listed in any order."""
    styles: dict[str, State] = {}
    blocks = []
    for number, kind, fields, end in _records(source, name):
        if kind == "style":
            styles[_style_name(fields.get("name", ""))] = _style(fields)
            continue
        times = [fields.get(key, "").strip() for key in ("start", "end")]
        if "text" not in fields or not all(map(_CLOCK.fullmatch, times)):
            raise InputError(
                f"{name}, line {number}: cannot read this Dialogue. It needs every field of the "
                "Format line, with times such as 0:00:01.00 and the text last."
            )
        blocks.append(_block(fields, end - len(fields["text"]), styles, *map(seconds, times)))
    return sorted(blocks, key=lambda block: block.start)


def write(cues: list[Cue], look: Look) -> str:
    """An event for each cue, in one plain style."""
    speller, events = markup.Speller(cues, look, tags, escape), []
    for cue in cues:
        text = markup.position_tag(cue) + "\\N".join(map(speller.spell, cue.lines))
        # A cue of under a hundredth would vanish.
        times = f"{clock(cue.start)},{clock(max(cue.end, cue.start + 0.01))}"
        events.append(
            f"Dialogue: 0,{times},Default,{cue.speaker.replace(',', ';')},0,0,0,,{text}\n"
        )
    return "".join([_PLAIN_HEADER, *events])


def is_finished(source: str) -> bool:
    return FINISHED in source[:1000]


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def color_tag(rgb: str) -> str:
    """The tag for RRGGBB, or for the style's own color if that is empty."""
    return f"\\c&H{swap(rgb)}&" if rgb else "\\c"


def swap(color: str) -> str:
    """ASS writes blue first."""
    color = color.removeprefix("#").upper()
    return color[4:6] + color[2:4] + color[:2]


def clock(seconds: float) -> str:
    return markup.clock(seconds, hours=1, decimals=2)


def tags(letters: Sequence[str], color: str, before: str = "") -> tuple[str, str]:
    """The blocks that open a look, and that put back the color `before` it or the style's own."""
    start, end = ("".join(f"\\{letter}{state}" for letter in letters) for state in "10")
    if color:
        start, end = start + color_tag(color), end + color_tag(before)
    return (f"{{{start}}}", f"{{{end}}}") if start else ("", "")


def _records(source: str, name: str) -> Iterator[tuple[int, str, dict[str, str], int]]:
    """Each Style and Dialogue: its line's number, its kind, its fields, and where it ends."""
    section, has_events = "", False
    formats = {"events": _EVENT_FIELDS.split(",")}
    for number, line in enumerate(LINE.finditer(source), 1):
        kind, _, rest = line[1].partition(":")
        kind = kind.strip().lower()
        if kind.startswith("[") and kind.endswith("]"):
            section = kind[1:-1]
            has_events |= section == "events"
        elif section == "fonts":
            continue
        elif kind == "format":
            formats[section] = [field.strip().lower() for field in rest.split(",")]
        elif kind == "dialogue" or (kind == "style" and section in formats):
            names = formats["events" if kind == "dialogue" else section]
            fields = dict(zip(names, rest.split(",", len(names) - 1), strict=False))
            if names[-1] != "text":
                fields.pop("text", None)
            has_events |= kind == "dialogue"
            yield number, kind, fields, line.end(1)
    if not has_events and source.strip():
        raise InputError(
            f"{name}, line {number}: the script ends with no [Events]. "
            f"If it is another format, name that with {spell('source_format')}."
        )


def _style_name(field: str) -> str:
    """Players take "*Default" for "Default", where it is defined and where it is used."""
    return field.strip().lstrip("*")


def _style(fields: dict[str, str]) -> State:
    state = {letter: fields.get(style, "0").strip() for style, letter in STYLE_LETTERS.items()}
    color = fields.get("primarycolour", "").strip()
    # SSA writes colours as decimal numbers.
    state["c"] = f"{int(color):X}" if re.fullmatch("[0-9]{1,10}", color) else color
    return state


def _block(
    fields: dict[str, str], offset: int, styles: dict[str, State], start: float, end: float
) -> Block:
    text, style = fields["text"], _style_name(fields.get("style", ""))
    own = base = styles.get(style) or styles.get("Default", {})
    state, runs, beats = dict(base), list[TextRun](), list[tuple[int, float]]()
    done, length, markable, look = 0, 0, True, _styles_of(state)

    def add(shown: str, low: int, high: int, markable: bool) -> None:
        nonlocal length
        # After \p1 the text is the outline of a drawing.
        if state.get("p", "0") in ("", "0"):
            runs.append(TextRun(shown, offset + low, offset + high, look, markable))
            length += len(shown)

    for match in _MARKUP.finditer(text):
        add(text[done : match.start()], done, match.start(), markable)
        done = match.end()
        if not match["closed"]:
            add(_CODES.get(match[0], match[0]), *match.span(), False)
            continue
        for tag in _TAG.finditer(match["block"]):
            if tag["moving"]:
                markable = markable and not _MOVES_LOOK.search(tag["moving"])
            elif tag["beat"]:
                beats.append((length, int(tag["beat"]) / 100))
            elif tag["name"]:
                key = tag["name"].lstrip("1")
                state[key] = tag["value"].strip() or base.get(key, "")
            else:
                base = styles.get(tag["reset"].strip(), own)
                state = {**base, "p": state.get("p", "0")}
        look = _styles_of(state)
    add(text[done:], done, len(text), markable)
    return Block(
        start,
        end,
        Passage(runs).locking(UNSAFE),
        voices=voice(fields.get("name", "").strip()),
        track=f"{fields.get('layer', '').strip()},{style}",
        timings=tuple(_sung(beats, length, start)),
        base=_styles_of(own),
        settings=markup.TOP if markup.AT_THE_TOP.search(text) else "",
    )


def _sung(beats: list[tuple[int, float]], length: int, clock: float) -> Iterator[Timing]:
    for index, (low, duration) in enumerate(beats, 1):
        high = beats[index][0] if index < len(beats) else length
        if low < high:
            yield Timing(low, high, clock, clock + duration)
        clock += duration


def _styles_of(state: State) -> Styles:
    styles = {f"{key}:{state[key]}" for key in ("fs", "fscx", "fscy") if state.get(key)}
    styles -= {"fscx:100", "fscy:100"}
    for style, letter in STYLE_LETTERS.items():
        if state.get(letter) in ("1", "-1", "600", "700", "800", "900"):
            styles.add(style)
    if color := re.fullmatch("&?H?([0-9A-F]{1,8})&?", state.get("c", "").upper()):
        styles.add(f"color:{swap(color[1].zfill(6)[-6:])}")
    return frozenset(styles)
