"""Texts in which the user has put **bold** on the words they stress."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from markdown_it import MarkdownIt

from phraselight.emphasis.tokens import tokenize
from phraselight.files.tables import read_table
from phraselight.text.marks import Marked, read_marks
from phraselight.training.labelled import LabelledText

log = logging.getLogger(__name__)

FILLER = "filler"

_HEADER_ROWS = 5
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_FENCED = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_PARSER = MarkdownIt("commonmark", {"html": False})


def read_marked(content: str) -> list[LabelledText]:
    """A text a line. Each repeat of a text is one vote on its words."""
    content = _FENCED.sub("", _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", content)))
    return _voted(_visible(" ".join(line.split())) for line in content.split("\n"))


def has_genres(content: str) -> bool:
    """Whether `content` is a table with the columns genre and text."""
    headers = (re.findall(r"\w+", line.lower()) for line in content.splitlines()[:_HEADER_ROWS])
    return any({"genre", "text"} <= set(names) for names in headers)


def read_lines(path: Path) -> list[tuple[str, Marked]]:
    """The genre and the marked text of each row of such a table."""
    table = read_table(path, wanted=["genre", "text"])
    rows = zip(table.texts("genre"), table.texts("text"), strict=True)
    return [
        (genre.strip().lower(), read_marks(text.strip(), loose=True))
        for genre, text in rows
        if text.strip()
    ]


def read_genres(path: Path) -> list[LabelledText]:
    """The texts of such a table. Those of the genre filler teach that nothing is to be stressed."""
    lines = read_lines(path)
    filler = dict.fromkeys(
        tuple(token for token, _ in tokenize(line.text)) for genre, line in lines if genre == FILLER
    )
    return _voted((line.text, _bold(line)) for genre, line in lines if genre != FILLER) + [
        LabelledText(tokens, (0.0,) * len(tokens), genre="filler") for tokens in filler if tokens
    ]


def _voted(lines: Iterable[tuple[str, list[bool]]]) -> list[LabelledText]:
    votes: dict[tuple[str, ...], list[list[bool]]] = {}
    for text, bold in lines:
        if pairs := tokenize(text):
            marks = [
                unit.kind != "punctuation" and any(bold[unit.start : unit.end]) for _, unit in pairs
            ]
            votes.setdefault(tuple(token for token, _ in pairs), []).append(marks)
    texts = [
        LabelledText(tokens, tuple(np.mean(marks, axis=0).tolist()), genre="marked texts")
        for tokens, marks in votes.items()
        if np.any(marks)
    ]
    if len(texts) < len(votes):
        log.info("Lines left out because they have no bold word: %d.", len(votes) - len(texts))
    return texts


def _bold(marked: Marked) -> list[bool]:
    inside = {place for span in marked.spans for place in range(*span)}
    return [place in inside for place in range(len(marked.text))]


def _visible(line: str) -> tuple[str, list[bool]]:
    """The visible text of a line of Markdown, and whether each character is bold."""
    text, bold, depth = "", [], 0
    for block in _PARSER.parse(line):
        for token in block.children or ():
            depth += {"strong_open": 1, "strong_close": -1}.get(token.type, 0)
            if token.type == "code_inline":
                text += token.content
                bold += [depth > 0] * len(token.content)
            elif token.type == "text":
                # CommonMark ignores marks such as "**Note:**this", but their author meant them.
                marked = read_marks(token.content, loose=True)
                text += marked.text
                bold += [depth > 0 or inside for inside in _bold(marked)]
    return text, bold
