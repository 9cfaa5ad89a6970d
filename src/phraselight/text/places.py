"""Places where a mark would mislead: a quiz's answers, speakers' labels and a list of equals."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import regex

from phraselight.text.lexicon import fold, lexicon
from phraselight.text.passage import Bullet, Passage, flags_of, gap
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.sentences import TITLES
from phraselight.text.words import Unit

_SIGN = r"[-*+•◦▪‣–]\s"
_BOX = r"\[[ xX]?\]|\([ xX]?\)|[☐☑☒□○◯●]"
_MARKER = rf"""(?x)\s*+ (?P<sign>{_SIGN}\s*+)? (?:
        (?P<number> [(（]?(?:\d{{1,3}}|i{{2,3}}|iv|vi{{0,3}})(?:[.)]\s|[）．、]) | [①-⑳] )
      | (?:(?:Option|Choice)\s)? [(\[（]? (?P<letter>\p{{L}}) (?:[.:\]]\s|\s[-–]\s|[)）．、])
      | (?P<dot>{_BOX})
    )?"""
_NAME = r"\p{Lu}[\p{L}\p{M}\d.'’\-]{0,24}+"
_CLOCK = r"[\[(]?\d{1,2}(?::\d\d){1,2}[\])]?"
_LABEL = rf"""(?x)\s*+ (?:(?:{_SIGN}|—|>>|{_CLOCK})\s*+)?
    (?P<name> {_NAME} (?:[ _](?:{_NAME}|\#?\d{{1,3}}|de|da|van|von)){{0,3}}
            | [\p{{Lo}}\p{{M}}]{{1,12}}+ (?:[ ][\p{{Lo}}\p{{M}}]{{1,12}}+)? )
    (?:[ ]?(?:\([^()]{{0,40}}\)|{_CLOCK}))?
    (?: [ \u00a0\u202f]?:(?!\S) | ： | (?<=^\s*\p{{Lu}}{{3,}})[ ][–—][ ] )"""
_QUESTION = r"""(?x)[?？؟]["'”’)]*+\s*+(?:[(\[][^()\[\]]{0,40}[)\]]\s*+)?\Z | ___
    | \A\W*+(?:\d+\W++)?(?i:q\d|question\W\d|(?:choose|select|pick|tick|circle|which|true.or)\b)
    """
_INLINE_OPTIONS = r"(?<!\S)\(?(?:A[.)]\s.{1,200}?\s\(?B|a\)\s.{1,200}?\s\(?b)[.)]\s"
_EITHER = r"(?i)\b(?:true|yes)(?: or | ?/ ?)(?:false|no)\b(?=\s*(?:[?:)]|\Z))"
_ROLES = frozenset(
    """
    q a speaker interviewer interviewee respondent participant moderator facilitator host guest
    narrator presenter reporter caller agent operator chair teacher student audience
    """.split()
)
_SIGNALS = frozenset("attention caution danger important new note reminder tip warning".split())
"""These go before a colon too, and are worth stressing."""
_KEYS = ("answer", "correct answer", "solution")
_LONGEST_OPTION = 15
"""In words. After a question, a list of longer items is its explanation."""
_LONGEST_EQUAL = 3
_SIGN_OF_ANY = re.compile(r"[\n:：)–—]|B\.|or (?:[Ff]alse|[Nn]o\b)|OR (?:FALSE|NO)|/")
"""A text by itself that has none of these has no such place."""

# Compiling takes longer than marking a line, and most lines need none of the patterns.
_compiled = cache(regex.compile)


class Spared(NamedTuple):
    """Spans of a passage's text that a draft does not stress."""

    spans: list[tuple[int, int]]
    speakers: list[tuple[int, int]]
    """Those that name a speaker. If they are bold, that is layout and not emphasis."""


class _Line(NamedTuple):
    passage: int
    start: int
    text: str
    bullet: Bullet
    letter: str
    """The letter that is typed before it, if any."""
    body: int
    """Where that or a typed bullet ends."""

    @property
    def size(self) -> int:
        """About how many words it has."""
        return len(self.text[self.body :].split()) + len(UNSPACED_LETTER.findall(self.text)) // 2

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)


def spared_spans(passages: Sequence[Passage], before: Sequence[Passage] = ()) -> dict[int, Spared]:
    """What is spared in each passage that has such a place. `before` are read for context."""
    if len(passages) == 1 and not before and not _SIGN_OF_ANY.search(passages[0].text):
        return {}
    numbered = enumerate([*before, *passages], -len(before))
    lines = [line for index, passage in numbered for line in _lines(index, passage)]
    lines = list(_with_lone_letters(lines))
    found: dict[int, Spared] = {}

    def of(line: _Line) -> Spared:
        return found.setdefault(line.passage, Spared([], []))

    for line in [*_items(lines), *_short_keys(lines)]:
        of(line).spans.append(line.span)
    suspects = [line for line in lines if _SIGN_OF_ANY.search(line.text)]
    for line in suspects:
        if options := _compiled(_INLINE_OPTIONS).search(line.text):
            of(line).spans.append((line.start + options.start(), line.span[1]))
        elif options := _compiled(_EITHER).search(line.text):
            of(line).spans.append((line.start + options.start(), line.start + options.end()))
    labels = [(line, label) for line in suspects if (label := _compiled(_LABEL).match(line.text))]
    labels = [(line, label) for line, label in labels if fold(label["name"]) not in _SIGNALS]
    names = {fold(label["name"]) for _, label in labels}
    is_dialogue = 1 < len(names) < len(labels) or any(map(_is_speaker, names))
    for line, label in labels if is_dialogue or len(labels) > max(1, len(lines) / 3) else ():
        of(line).spans.append((line.start, line.start + label.end()))
        of(line).speakers.extend(of(line).spans[-1:] * is_dialogue)
    return {index: spared for index, spared in found.items() if index >= 0}


def spared_words(text: str, words: Sequence[Unit]) -> set[int]:
    """The same for one text by itself, as the indices of its words."""
    if not _SIGN_OF_ANY.search(text):
        return set()
    spared = spared_spans([Passage.of(text)]).get(0)
    return words_in(spared.spans, words) if spared else set()


def words_in(spans: list[tuple[int, int]], words: Sequence[Unit]) -> set[int]:
    flags = flags_of(spans, words[-1].end if words else 0)
    return {index for index, word in enumerate(words) if flags[word.start]}


def _is_speaker(name: str) -> bool:
    first, *others = re.split(r"[ ._]+", name.rstrip("."))
    # "New", "North" and "Mount" start names too, but nobody is called just that.
    is_given = first in lexicon("any").name_start and not others and len(first) > 3
    return first.rstrip("0123456789") in _ROLES or first in TITLES or is_given


def _lines(index: int, passage: Passage) -> Iterator[_Line]:
    """A passage's paragraphs, and those of its lines that start with a bullet or a label."""
    text, starts = passage.text, [0]
    for after in (found.end() for found in re.finditer(r"\n", text)):
        is_break = passage.cut(after - 1, after) == [gap("\n")] or text[after : after + 1] == "\n"
        if is_break or _marker(text, after)[0] or _compiled(_LABEL).match(text, after):
            starts.append(after)
    for start, end in pairwise([*starts, len(text)]):
        if (line := text[start:end]).strip():
            bullet, letter, body = _marker(line, 0)
            if not letter:
                first = end - len(line.lstrip())
                bullet = passage.cut(first, first + 1)[0].bullet or bullet
            yield _Line(index, start, line, bullet, letter, body)


def _with_lone_letters(lines: list[_Line]) -> Iterator[_Line]:
    """In a table, an option's letter is in one cell and its text in the next."""
    before = ""
    for line in lines:
        own = line.text.strip("(.) \n")
        own = own.lower() if len(own) == 1 and own.isascii() and own.isalpha() else ""
        yield line._replace(bullet="letter", letter=own or before) if own or before else line
        before = own


def _marker(text: str, start: int) -> tuple[Bullet, str, int]:
    """The kind of bullet that is typed at `start`, its letter, and where it ends."""
    found = _compiled(_MARKER).match(text, start)
    assert found
    kind: Bullet = "dot" if found["sign"] or found["dot"] else ""
    kind = "letter" if found["letter"] else "number" if found["number"] else kind
    return kind, (found["letter"] or "").lower(), found.end()


def _items(lines: list[_Line]) -> Iterator[_Line]:
    """The lines of each list that is a quiz's options, or whose items are short and equal."""
    kinds = [
        "" if line.bullet in ("dot", "number") and _asks(line) else line.bullet for line in lines
    ]
    start = 0
    for kind, group in groupby(kinds):
        stop = start + len(list(group))
        items, before = lines[start:stop], lines[max(0, start - 1) : start]
        start = stop
        if not kind:
            continue
        letters = {ord(item.letter) for item in items if item.letter}
        # "J. Smith" and "R. Jones" are names.
        is_lettered = kind == "letter" and (not letters or any(n + 1 in letters for n in letters))
        # The other options may be yet to come, in a stream.
        is_list = len(items) > 1 or (
            stop == len(lines) and not _compiled(_LABEL).match(items[0].text)
        )
        is_short = median(item.size for item in items) <= _LONGEST_OPTION
        if is_lettered or (is_list and is_short and any(map(_asks, before))):
            yield from items
            yield from (key for key in lines[stop : stop + 1] if _is_key(key))
        elif len(items) >= 3 and all(item.size <= _LONGEST_EQUAL for item in items):
            yield from items


def _short_keys(lines: list[_Line]) -> Iterator[_Line]:
    """Such as "Answer: False", after a question that has no list of options."""
    for question, line in pairwise(lines):
        if _is_key(line) and line.size <= 1 + _LONGEST_EQUAL and _asks(question):
            yield line


def _asks(line: _Line) -> bool:
    is_stem = line.bullet == "number" and line.text.rstrip().endswith((":", "…", "..."))
    return is_stem or _compiled(_QUESTION).search(line.text) is not None


def _is_key(line: _Line) -> bool:
    return line.text.partition(":")[0].strip().lower() in _KEYS
