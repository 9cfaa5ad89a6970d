"""Captions laid out anew for short video: an ASS script with a few large words at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from phraselight.documents.captions.cue import Cue
from phraselight.documents.captions.screens import TimedWord, screens
from phraselight.documents.captions.sentences import sentences
from phraselight.documents.document import Choice, Document
from phraselight.documents.options import Options
from phraselight.documents.passage import Passage, TextRun
from phraselight.themes.presets import Preset, preset_named

FINISHED = "; Emphasis set by Phraselight"
"""A comment in the scripts that we lay out. Their events no longer hold whole sentences."""

_HEADER = """\
[Script Info]
{finished}
ScriptType: v4.00+
PlayResX: 1080
PlayResY: 1920
WrapStyle: 0
ScaledBorderAndShadow: yes
YCbCr Matrix: None

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, \
Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, \
Alignment, MarginL, MarginR, MarginV, Encoding
Style: Default,Arial,{size},&H00FFFFFF,&H00FFFFFF,&H00000000,&H40000000,-1,0,0,0,100,100,0,0,\
{border},2,70,70,{margin},-1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""
_STYLE_TAGS = {"italic": "\\i1", "underline": "\\u1"}
# A word joiner, which has no width, keeps a backslash from starting a code such as "\N".
_ESCAPES = str.maketrans({"\\": "\\\u2060", "{": "\\{", "}": "\\}"})
_SPACE = re.compile(r"[\x00-\x20\x85\u2028\u2029\ud800-\udfff]+")
_HELD = 70
"""A screen stays through a silence of up to this many hundredths of a second."""


def to_lay_out(cues: list[Cue]) -> Document[list[Cue]]:
    """A document with each word once, which no longer knows its places in the source."""
    cues = list(_end_to_end(_without_repeats(sorted(cues, key=lambda cue: cue.start))))
    return Document(list(sentences(cues)), cues)


def lay_out(cues: list[Cue], choices: list[Choice], options: Options) -> bytes:
    """The script for the cues of `to_lay_out`."""
    preset = preset_named(options.preset)
    preset = replace(preset, stressed=options.look.hex or preset.stressed)
    stressed = bytearray(sum(len(cue.passage.text) for cue in cues))
    for choice in choices:
        for run in (*choice.runs, *choice.authored):
            stressed[run.start : run.end] = b"\1" * (run.end - run.start)

    lines = [_HEADER.format(finished=FINISHED, **vars(preset))]
    for cue, following in zip_longest(cues, cues[1:]):
        text, offset = cue.passage.text, cue.passage.runs[0].start
        flags = stressed[offset : offset + len(text)]
        for start, end, screen, lit in _moments(cue, following, preset):
            shown = _spell(text, flags, screen, lit, preset, options.look.style)
            lines.append(f"Dialogue: 0,{_clock(start)},{_clock(end)},Default,,0,0,0,,{shown}\n")
    return "".join(lines).encode()


def color_tag(rgb: str) -> str:
    """The tag for RRGGBB, or for the style's own colour if that is empty."""
    return f"\\c&H{swap(rgb)}&" if rgb else "\\c"


def swap(color: str) -> str:
    """ASS writes blue first."""
    return color[4:6] + color[2:4] + color[:2]


def _without_repeats(cues: list[Cue]) -> Iterator[Cue]:
    """Layers show one text twice, and rolling captions show each line again above the next."""
    rolling = any(cue.spoken for cue in cues)
    last, last_line = None, ""
    for cue in cues:
        text = cue.passage.text
        if last and (cue.start, cue.end, text) == (last.start, last.end, last.passage.text):
            continue
        first_line, line_end, _ = text.partition("\n")
        flash = cue.end - cue.start < 0.05
        if rolling and first_line.strip() == last_line and (line_end or flash):
            cut = len(first_line + line_end)
            spoken = [
                word._replace(low=max(0, word.low - cut), high=word.high - cut)
                for word in cue.spoken
                if word.high > cut
            ]
            passage = Passage(cue.passage.cut(cut, len(text)))
            cue = replace(cue, passage=passage, spoken=tuple(spoken))
        if cue.passage.text.strip():
            last, last_line = cue, text.strip().rpartition("\n")[2].strip()
            yield cue


def _end_to_end(cues: Iterator[Cue]) -> Iterator[Cue]:
    """The cues with their runs placed as if their visible texts, in a row, were the source."""
    offset = 0
    for cue in cues:
        runs = []
        for run in cue.passage.runs:
            runs.append(TextRun(run.text, offset, offset + len(run.text), run.styles))
            offset += len(run.text)
        yield replace(cue, passage=Passage(runs))


def _moments(
    cue: Cue, following: Cue | None, preset: Preset
) -> Iterator[tuple[int, int, list[TimedWord], TimedWord | None]]:
    """Each thing to show: from when to when, in hundredths, which words, and which is lit."""
    moments: list[tuple[list[TimedWord], TimedWord | None]] = []
    for screen in screens(cue, preset.words, preset.width):
        moments += [(screen, word) for word in screen] if cue.spoken else [(screen, None)]
    starts = [round(100 * (lit or screen[0]).start) for screen, lit in moments]
    clock = 0
    for index, (screen, lit) in enumerate(moments):
        start, end = max(clock, starts[index]), round(100 * (lit or screen[-1]).end)
        if index + 1 < len(moments):
            end = starts[index + 1] if starts[index + 1] - end <= _HELD else end
        elif following and 0 < end - round(100 * following.start) <= 25:
            # Two events at once are stacked, so a slight overlap would make the text jump.
            end = round(100 * following.start)
        clock = max(end, start + 1)
        yield start, clock, screen, lit


def _spell(
    text: str,
    flags: bytearray,
    screen: list[TimedWord],
    lit: TimedWord | None,
    preset: Preset,
    style: str,
) -> str:
    def state(index: int) -> tuple[int, bool]:
        return flags[index], lit is not None and lit.low <= index < lit.high

    written = []
    for (stressed, spoken), group in groupby(range(screen[0].low, screen[-1].high), key=state):
        shown = _SPACE.sub(" ", "".join(text[index] for index in group)).translate(_ESCAPES)
        tags = color_tag(preset.spoken if spoken else preset.stressed)
        if stressed:
            tags += f"\\fscx{preset.larger}\\fscy{preset.larger}{_STYLE_TAGS.get(style, '')}"
        written.append(f"{{{tags}}}{shown}{{\\r}}" if stressed or spoken else shown)
    return "".join(written)


def _clock(hundredths: int) -> str:
    minutes, rest = divmod(hundredths, 6000)
    return f"{minutes // 60}:{minutes % 60:02}:{rest // 100:02}.{rest % 100:02}"
