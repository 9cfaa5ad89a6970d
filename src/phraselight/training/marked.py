"""Texts in which the user has put **bold** on the words they stress."""

import logging
import re

import numpy as np
from markdown_it import MarkdownIt

from phraselight.corpora.labelled import LabelledText
from phraselight.emphasis.tokens import tokenize
from phraselight.text.marks import read_marks

log = logging.getLogger(__name__)

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_FENCED = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_PARSER = MarkdownIt("commonmark", {"html": False})


def read_marked(content: str) -> list[LabelledText]:
    """A text a line. Each repeat of a text is one vote on its words."""
    content = _FENCED.sub("", _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", content)))
    votes: dict[tuple[str, ...], list[list[bool]]] = {}
    for line in content.split("\n"):
        text, bold = _visible(" ".join(line.split()))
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
                part, spans = read_marks(token.content, loose=True)
                inside = {place for span in spans for place in range(*span)}
                text += part
                bold += [depth > 0 or place in inside for place in range(len(part))]
    return text, bold
