"""ASS and SSA scripts, and the override tags that mark a word in them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from phraselight.documents.captions.cue import (
    CLOCK,
    STYLE_LETTERS,
    UNSAFE,
    Cue,
    Spoken,
    seconds,
)
from phraselight.documents.captions.overrides import FINISHED, color_tag, swap
from phraselight.documents.captions.sentences import sentences
from phraselight.documents.captions.speech import speech_of
from phraselight.documents.captions.transcript import Transcript, to_lay_out
from phraselight.documents.captions.writing import write_captions
from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.errors import InputError, warn
from phraselight.text.look import Look
from phraselight.text.passage import LINE, Passage, Styles, TextRun
from phraselight.text.scripts import has_right_to_left

TARGETS = ("ass",)
OPTIONS = ()

State = dict[str, str]
"""The values of the tags that change how text looks, by the tags' names."""

_GOLD = (255, 212, 0)
_EVENT_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_CLOCK = re.compile(CLOCK)
_MARKUP = re.compile(r"\\[Nnh{}]|\{(?P<block>[^}]*+)(?P<closed>\}?)")
_CODES = {"\\N": "\n", "\\n": " ", "\\h": "\u00a0", "\\{": "{", "\\}": "}"}
_TAG = re.compile(
    r"\\(?:(?P<moving>t\([^)]*+)|r(?P<reset>[^\\]*+)|[kK][fo]?(?P<beat>\d{1,9})"
    r"|(?P<name>1?c|fscx|fscy|fs|[biup])(?![a-z])(?P<value>[^\\]*+))"
)
_MOVES_LOOK = re.compile(r"\\1?c(?![a-z])")


def cues(conversion: Conversion) -> list[Cue]:
    """Events may be listed in any order."""
    return sorted(read_cues(conversion.text, conversion.name), key=lambda cue: cue.start)


def read(conversion: Conversion) -> Document[Any]:
    found, options = cues(conversion), conversion.options
    finished = is_finished(conversion.text)
    if conversion.is_export or (options.lays_out and not finished):
        return to_lay_out(found, conversion.name)
    if not finished:
        return Document(list(sentences(speech_of(found))), found)
    if options.lays_out or options.style or options.color:
        warn(
            f"{conversion.name} is laid out already, and stays as it is. For another look, start "
            "again from the captions or the transcript."
        )
    return Document([], [])


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    options = conversion.options
    if isinstance(document.body, Transcript):
        return write_captions(document.body, choices, "ass", options)
    # Many ASS styles are bold throughout, where bold alone would show nothing.
    wanted = options.look if options.style or options.color else Look("bold", _GOLD)
    shown = [cue.passage for cue in document.body if cue.passage.runs]
    shown.sort(key=lambda passage: passage.runs[0].start)
    starts = [passage.runs[0].start for passage in shown]
    reversed_cues = [has_right_to_left(passage.text) for passage in shown]
    insertions = []
    for run, look in marks_in_order(choices, wanted):
        right_to_left = reversed_cues[bisect_right(starts, run.start) - 1]
        start, end = _spell(look, run, right_to_left=right_to_left)
        insertions += [Insertion(run.start, start), Insertion(run.end, end)]
    return conversion.spliced(insertions)


def read_cues(source: str, name: str) -> list[Cue]:
    styles: dict[str, State] = {}
    cues = []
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
        cues.append(_read_cue(fields, end - len(fields["text"]), styles, *map(seconds, times)))
    return cues


def _spell(look: Look, run: TextRun, *, right_to_left: bool) -> tuple[str, str]:
    """The blocks that open a mark, and that put back what `run` looked like."""
    letter = STYLE_LETTERS.get(look.style)
    start, end = (f"\\{letter}1", f"\\{letter}0") if letter else ("", "")
    if look.color:
        before = "".join(item[6:] for item in run.styles if item.startswith("color:"))
        start, end = start + color_tag(look.hex), end + color_tag(before)
    if right_to_left:
        # Otherwise libass lays out the stretches between tags from left to right.
        start += "\\fe-1"
    return f"{{{start}}}", f"{{{end}}}"


def is_finished(source: str) -> bool:
    return FINISHED in source[:1000]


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
            "If it is another format, name that with --from."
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


def _read_cue(
    fields: dict[str, str], offset: int, styles: dict[str, State], start: float, end: float
) -> Cue:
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
    return Cue(
        start,
        end,
        Passage(runs).locking(UNSAFE),
        speaker=fields.get("name", "").strip(),
        track=f"{fields.get('layer', '').strip()},{style}",
        spoken=tuple(_sung(beats, length, start)),
    )


def _sung(beats: list[tuple[int, float]], length: int, clock: float) -> Iterator[Spoken]:
    for index, (low, duration) in enumerate(beats, 1):
        high = beats[index][0] if index < len(beats) else length
        if low < high:
            yield Spoken(low, high, clock, clock + duration)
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
