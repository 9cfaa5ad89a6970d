"""Marks put into a script for a speech engine, which keeps the tags that it has."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple
from xml.parsers import expat

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document, joined
from phraselight.documents.parsing.templates import template_spans
from phraselight.emphasis.markup.ssml import CLOSING, ENGINES, profile
from phraselight.errors import InputError
from phraselight.text.passage import STARRED, Passage, Styles, TextRun, gap
from phraselight.text.sentences import sentence_spans

TARGETS = ("ssml",)
OPTIONS = ("engine", "voice")

DEEPEST = 100
"""Elements within elements."""

_BLOCKS = {"speak", "voice", "p", "s", "par", "seq", "media"}
# The standard lets most others hold nothing but text.
_HOLDING_MARKS = {*_BLOCKS, "lang", "prosody", "express-as", "domain", "effect", "emotion", "style"}
_UNSPOKEN = {"audio", "desc", "metadata", "backgroundaudio"}
_STRESS = {opening for opening, _ in ENGINES.values()}


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class _Element:
    """An open element, with what it and those round it make of their text."""

    styles: Styles = frozenset()
    is_spoken: bool = True
    markable: bool = True
    voice: str | None = None
    is_nested: bool = False
    """Whether it is in a paragraph, a sentence or a <prosody>, where Azure takes no <emphasis>."""


def read(conversion: Conversion) -> Document["_Script"]:
    profile(conversion.options.engine, conversion.options.voice)
    script = _Script(conversion.text, conversion.name)
    return Document(script.passages, script)


def write(document: Document["_Script"], choices: list[Choice], conversion: Conversion) -> bytes:
    script, source, engine = document.body, conversion.text, conversion.options.engine
    edits = []
    runs = [run for choice in choices for run in choice.runs if STARRED not in run.styles]
    # An engine would read an author's stars aloud, so those become marks too.
    for passage in script.passages:
        for start, low, high, end in passage.stars():
            signs = passage.cut(start, low) + passage.cut(high, end)
            edits += [_Edit(sign.start, sign.end, "") for sign in signs]
            runs += joined(passage.cut(low, high))
    runs.sort(key=lambda run: run.start)
    limits = [run.start for run in runs[1:]] + [len(source)] * bool(runs)
    stars = {edit.start: edit.end for edit in edits}
    for run, limit in zip(runs, limits, strict=True):
        element = script.element_at(run.start)
        voice = (conversion.options.voice or element.voice) if engine == "azure" else None
        opening, closing = profile(engine, None if element.is_nested else voice).marks
        end = stars.get(run.end, run.end)
        end = found.end() if (found := CLOSING.match(source, end, max(end, limit))) else end
        edits += [_Edit(run.start, run.start, opening), _Edit(end, end, closing)]
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [source[done : edit.start], edit.text]
        done = edit.end
    return conversion.encoded("".join([*pieces, source[done:]]))


class _Script:
    """A passage for each paragraph, in which each sentence is a part."""

    def __init__(self, source: str, name: str) -> None:
        self.passages: list[Passage] = []
        self._name = name
        self._data = source.encode(errors="replace")
        self._source = source
        self._byte = self._offset = 0
        self._runs: list[TextRun] = []
        self._open = [_Element()]
        self._texts: list[tuple[int, _Element]] = []
        # Engines take prefixes such as "amazon:" undeclared, so namespaces are not looked at.
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartCdataSectionHandler = lambda: self._start("cdata", {})
        parser.EndCdataSectionHandler = lambda: self._end("cdata")
        parser.EntityDeclHandler = lambda *_: self._refuse("it declares an entity. Spell it out.")
        try:
            parser.Parse(self._data, True)
        except expat.ExpatError as error:
            self._refuse(
                f"not valid SSML ({expat.ErrorString(error.code)}). It needs one <speak> round "
                "everything, every tag closed, and &amp; and &lt; for & and <."
            )

    def element_at(self, offset: int) -> _Element:
        return self._texts[bisect_right(self._texts, offset, key=lambda text: text[0]) - 1][1]

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name, outer = tag.rpartition(":")[2], self._open[-1]
        if len(self._open) == 1 and name != "speak":
            self._refuse(f"SSML starts with <speak>, not <{tag[:40]}>.")
        if len(self._open) > DEEPEST:
            self._refuse(f"nested past the limit of {DEEPEST} elements. Flatten it.")
        spelt = "<{}>".format(" ".join([tag, *(f'{k}="{v}"' for k, v in attributes.items())]))
        is_stress = spelt in _STRESS or (
            name == "emphasis" and attributes.get("level") not in ("none", "reduced")
        )
        styles = {STARRED} if is_stress else {spelt} if name == "prosody" else set()
        self._open.append(
            replace(
                outer,
                styles=outer.styles | styles,
                is_spoken=outer.is_spoken and name not in _UNSPOKEN,
                markable=outer.markable and name in _HOLDING_MARKS and not is_stress,
                voice=attributes.get("name") if name == "voice" else outer.voice,
                is_nested=outer.is_nested or name in ("p", "s", "prosody"),
            )
        )
        if name in _BLOCKS:
            self._end_passage()
        elif name in ("break", "audio"):
            self._runs.append(gap())

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag.rpartition(":")[2] in _BLOCKS:
            self._end_passage()

    def _text(self, text: str) -> None:
        byte, element = self._parser.CurrentByteIndex, self._open[-1]
        self._offset += len(self._data[self._byte : byte].decode())
        self._byte, start = byte, self._offset
        is_reference = self._source[start] == "&" and element.markable
        end = self._source.index(";", start) + 1 if is_reference else start + len(text)
        if element.is_spoken:
            self._runs.append(TextRun(text, start, end, element.styles, element.markable))
            self._texts.append((start, element))

    def _end_passage(self) -> None:
        whole, self._runs = Passage(self._runs), []
        if whole.text.strip():
            passage = Passage(
                run._replace(part=part)
                for part, span in enumerate(sentence_spans(whole.text))
                for run in whole.cut(*span)
            )
            self.passages.append(passage.locking_spans(template_spans(passage.text)))

    def _refuse(self, reason: str) -> None:
        raise InputError(f"{self._name}, line {self._parser.CurrentLineNumber}: {reason}")
