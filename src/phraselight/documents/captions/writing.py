"""A transcript written out: as a script for video, as subtitles, or as JSON to correct."""

import html
import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

import regex

from phraselight.documents.captions import tags
from phraselight.documents.captions.screens import Room, ShownWord, screens
from phraselight.documents.captions.transcript import Transcript, spelt
from phraselight.documents.document import Choice
from phraselight.documents.options import Options
from phraselight.text.look import Look
from phraselight.text.scripts import has_right_to_left

_LINE = 42
"""The characters in a line of subtitles."""
_MOST_WORDS = 16
_EDGES = regex.compile(r"([\p{P}--[\#@%]]*+)(.*[^[\p{P}--%]\s]|)(.*)", regex.DOTALL | regex.V1)
_MARKUP = re.compile(r"[<{\\]|&(?=#?\w+;)|-(?=>)")
"""SRT has no escapes. A word joiner, which has no width, keeps these from starting anything."""
_OVERRIDE = re.compile(r"[{\\]")
"""Players turn WebVTT into ASS too."""


def write_captions(
    transcript: Transcript,
    choices: Sequence[Choice],
    target: str,
    options: Options,
    frame: tuple[int, int] | None = None,
) -> bytes:
    """`target` is "ass", "srt", "vtt" or "json". With no `choices`, only stars are marks."""
    if target == "ass":
        from phraselight.documents.captions.short_video import lay_out

        return lay_out(transcript, choices, options, frame).text.encode()
    stressed = transcript.stressed(choices)
    if target == "json":
        return _json(transcript, stressed).encode(errors="replace")
    return _subtitles(transcript, stressed, options, vtt=target == "vtt").encode(errors="replace")


def _json(transcript: Transcript, stressed: Sequence[bool]) -> str:
    """Whisper's own shape, with a word on each line."""
    segments = []
    pairs = zip(transcript.words, stressed, strict=True)
    for _, group in groupby(pairs, key=lambda pair: pair[0].cue):
        words, flags = zip(*group, strict=True)
        fields: dict[str, object] = {"start": words[0].start, "end": words[-1].end}
        fields |= {"speaker": words[0].speaker} if words[0].speaker else {}
        fields["text"] = "".join(map(spelt, words)).strip()
        lines = [f'   "{key}": {_dump(value)},' for key, value in fields.items()]
        timed = (
            _dump(
                {"word": " " * w.space + w.text, "start": w.start, "end": w.end, "emphasized": flag}
            )
            for w, flag in zip(words, flags, strict=True)
        )
        lines += ['   "words": [', "    " + ",\n    ".join(timed), "   ]"]
        segments.append("\n".join(["  {", *lines, "  }"]))
    return '{\n "segments": [\n' + ",\n".join(segments) + "\n ]\n}\n"


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _subtitles(
    transcript: Transcript, stressed: Sequence[bool], options: Options, *, vtt: bool
) -> str:
    look, blocks = options.look, ["WEBVTT"] if vtt else []
    if vtt and any(stressed) and (rule := tags.vtt_style(look)):
        tags.warn_of_style()
        blocks.append(f"STYLE\n{rule}")
    language = transcript.language(options.language)
    room = Room(options.words or _MOST_WORDS, _LINE, _columns)
    for number, screen in enumerate(screens(transcript.words, stressed, room, language), 1):
        text = "\n".join(_line(line, look, vtt=vtt) for line in screen.lines)
        timing = f"{_clock(screen.start)} --> {_clock(screen.end)}"
        if not vtt:
            blocks.append(f"{number}\n{timing.replace('.', ',')}\n{text}")
            continue
        speaker = " ".join(transcript.words[screen.lines[0][0].index].speaker.split())
        blocks.append(f"{timing}\n" + f"<v {html.escape(speaker, False)}>" * bool(speaker) + text)
    return "".join(f"{block}\n\n" for block in blocks)


def _columns(text: str, _stressed: bool) -> float:
    letters = (character for character in text if not unicodedata.combining(character))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _line(line: Sequence[ShownWord], look: Look, *, vtt: bool) -> str:
    def escape(text: str) -> str:
        return (
            _MARKUP.sub("\\g<0>\u2060", text)
            if not vtt
            else _OVERRIDE.sub("\\g<0>\u2060", html.escape(text, False))
        )

    # libass shows the parts of a right-to-left line reversed around any tag.
    can_mark = not any(has_right_to_left(word.text) for word in line)
    start, end = tags.spell(look, vtt=vtt)
    written = []
    for is_marked, group in groupby(line, key=lambda word: word.stressed and can_mark):
        text = "".join(" " * word.space + word.text for word in group)
        if is_marked and (found := _EDGES.fullmatch(text.lstrip(" "))) and found[2]:
            before, core, after = map(escape, found.groups())
            written.append(" " * text.startswith(" ") + before + start + core + end + after)
        else:
            written.append(escape(text))
    return "".join(written).lstrip(" ")


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
