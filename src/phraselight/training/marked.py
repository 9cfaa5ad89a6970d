"""Texts in which the user has put **bold** on the words they stress."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from markdown_it import MarkdownIt

from phraselight.emphasis.tokens import tokenize
from phraselight.files.tables import read_table
from phraselight.text.marks import Marked, read_marks
from phraselight.text.words import Unit
from phraselight.training.labelled import LabelledText, voted_links

log = logging.getLogger(__name__)

FILLER = "filler"

_HEADER_ROWS = 5
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_FENCED = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_PARSER = MarkdownIt("commonmark", {"html": False})


def read_marked(content: str) -> list[LabelledText]:
    """A text a line. Each repeat of a text is one vote on its words."""
    content = _FENCED.sub("", _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", content)))
    return from_marks(_visible(" ".join(line.split())) for line in content.split("\n"))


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
    return from_marks(line for genre, line in lines if genre != FILLER) + [
        LabelledText(tokens, (0.0,) * len(tokens), genre="filler") for tokens in filler if tokens
    ]


def from_marks(lines: Iterable[Marked]) -> list[LabelledText]:
    """Each repeat of a text is one vote on its words. A text with no mark at all is left out."""
    votes: dict[tuple[str, ...], list[str]] = {}
    for line in lines:
        if pairs := tokenize(line.text):
            tags = _tags(line, [unit for _, unit in pairs])
            votes.setdefault(tuple(token for token, _ in pairs), []).append(tags)
    texts = []
    for tokens, repeats in votes.items():
        tags_by_token = ["".join(tags) for tags in zip(*repeats, strict=True)]
        shares = tuple(1 - tags.count("O") / len(tags) for tags in tags_by_token)
        if any(shares):
            links = voted_links(tags_by_token)
            texts.append(LabelledText(tokens, shares, genre="marked texts", links=links))
    if len(texts) < len(votes):
        log.info("Lines left out because they have no bold word: %d.", len(votes) - len(texts))
    return texts


def _tags(line: Marked, units: Iterable[Unit]) -> str:
    """A BIO tag for each unit. Punctuation is outside every mark."""
    mark_at = {place: span for span in line.spans for place in range(*span)}
    tags, before = [], None
    for unit in units:
        marks = filter(None, map(mark_at.get, range(unit.start, unit.end)))
        mark = None if unit.kind == "punctuation" else next(marks, None)
        tags.append("O" if mark is None else "I" if mark == before else "B")
        before = mark
    return "".join(tags)


def _visible(line: str) -> Marked:
    """The visible text of a line of Markdown, with its bold parts."""
    text, spans, opened = "", [], []
    for block in _PARSER.parse(line):
        for token in block.children or ():
            if token.type == "strong_open":
                opened.append(len(text))
            elif token.type == "strong_close":
                spans.append((opened.pop(), len(text)))
            elif token.type == "code_inline":
                text += token.content
            elif token.type == "text":
                # CommonMark ignores marks such as "**Note:**this", but their author meant them.
                part = read_marks(token.content, loose=True)
                spans += [(len(text) + start, len(text) + end) for start, end in part.spans]
                text += part.text
    return Marked(text, spans)
