"""Sentences of software manuals in HTML, with their authors' bold and italics."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from phraselight.text.marks import Marked, read_marks

MANUALS = (
    "postgresql-doc-15/html",
    "python-django-doc/html",
    "python-sklearn-doc/html",
    "python-sqlalchemy-doc/html",
)
"""Below /usr/share/doc. Each starts with the name of its Debian package."""

_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.!?]) (?=[A-Z*])")
_PROSE = re.compile(r"[A-Z][A-Za-z0-9 ,.;:!?'’\"“”()%$/—–-]+[.!?:]")
_PLAIN_MARK = re.compile(r"[A-Za-z][a-z'’-]+(?: [A-Za-z'’-]+){0,3}")
_PARAMETER = re.compile(r"replaceable|parameter|citetitle|foreignphrase|gui")


def read_manual(folder: Path) -> list[Marked]:
    """The distinct sentences of plain prose, marked or not. Labels and code are left out."""
    sentences: dict[str, Marked] = {}
    for page in sorted(folder.rglob("*.html")):
        for paragraph in _paragraphs(page):
            for marked in map(read_marks, _SENTENCE_END.split(paragraph)):
                if _is_prose(marked):
                    sentences.setdefault(marked.text, marked)
    return list(sentences.values())


def _is_prose(sentence: Marked) -> bool:
    text, spans = sentence
    return (
        6 <= len(text.split()) <= 28
        and _PROSE.fullmatch(text) is not None
        and all(start and _PLAIN_MARK.fullmatch(text, start, end) for start, end in spans)
    )


def _paragraphs(page: Path) -> Iterator[str]:
    parser = _Paragraphs()
    parser.feed(page.read_text("utf-8", "replace"))
    return (" ".join(text.split()) for text in parser.paragraphs)


class _Paragraphs(HTMLParser):
    """Collects paragraphs, with ** round stressed words, and ` at code."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._inside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kind = dict(attrs).get("class") or ""
        if tag == "p":
            self.paragraphs.append("")
            self._inside = True
        elif tag in ("code", "pre") or _PARAMETER.search(kind):
            self.handle_data("`")
        elif tag in ("em", "strong"):
            self.handle_data("**")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("em", "strong"):
            self.handle_data("**")
        elif tag == "p":
            self._inside = False

    def handle_data(self, data: str) -> None:
        if self._inside:
            self.paragraphs[-1] += data
