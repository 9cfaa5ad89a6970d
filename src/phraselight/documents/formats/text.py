"""Plain text with a text per line, marked as it streams past."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from phraselight.documents.conversion import LARGEST_DOCUMENT, Conversion
from phraselight.documents.document import Choice, Document
from phraselight.emphasis.emphasizer import LONGEST_TEXT
from phraselight.emphasis.markup.html import PAGE
from phraselight.emphasis.markup.markdown import from_markdown
from phraselight.errors import InputError, spell, warn
from phraselight.files.decoding import encodable, name_of, read_blocks
from phraselight.files.replacing import is_quick
from phraselight.text.look import Look
from phraselight.text.passage import Passage

TARGETS = ("markdown", "ansi", "html")
OPTIONS = ("heatmap",)

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_LOOKS_LIKE = {
    r"\d:\d\d[,.]\d+ *--> *\d|^\[Script Info\]": ("captions", "srt, vtt or ass", "timings"),
    r"^\s*<speak[\s>]": ("SSML", "ssml", "tags"),
    r"(?i)^\s*<(?:!doctype html|html[\s>])": ("a web page", "html", "tags"),
}
_INDENT = re.compile("^&#(?:32|9);")
_BATCH = 2048
_CONTEXT = 20
"""The lines that are remembered, so that a quiz or an interview is known across batches."""


@dataclass(frozen=True)
class Lines:
    """Some texts, what ended each, and how they were saved."""

    texts: Sequence[str]
    ends: Sequence[str]
    encoding: str = "utf-8"
    mark: bytes = b""
    last: bool = False


def read(conversion: Conversion) -> Iterator[Document[Lines]]:
    conversion.options.markup(conversion.target)
    parts = read_lines(conversion.source, conversion.options.encoding)
    is_whole = conversion.options.density is not None or is_quick(conversion.source)
    before: list[Passage] = []
    for index, lines in enumerate([_joined(parts, conversion.name)] if is_whole else parts):
        yield (document := replace(as_document(lines), first=not index, before=before))
        before = [*before, *document.passages[-_CONTEXT:]][-_CONTEXT:]


def _joined(parts: Iterator[Lines], name: str) -> Lines:
    """All the lines as one part, since a density is a share of the whole."""
    texts: list[str] = []
    ends: list[str] = []
    mark, size = b"", 0
    for part in parts:
        texts += part.texts
        ends += part.ends
        mark, size = mark or part.mark, size + len(part.texts) + sum(map(len, part.texts))
        if size > LARGEST_DOCUMENT:
            raise InputError(
                f"{name} is over the limit of {LARGEST_DOCUMENT:,} characters for one document. "
                f"Split it, or leave out {spell('density')}.",
                option="density",
            )
    return Lines(texts, ends, part.encoding, mark, last=True)


def as_document(lines: Lines) -> Document[Lines]:
    # An indent that an earlier run has escaped is not a word.
    passages = [Passage.of(text).locking(_INDENT) for text in lines.texts]
    return Document(passages, lines, separate=True, last=lines.last)


def read_lines(path: Path, encoding: str | None) -> Iterator[Lines]:
    """Whole lines as soon as they arrive, so that a program at the end of a pipe gets answers."""
    held: list[str] = []
    mark, count, size = b"", 0, 0
    for block in read_blocks(path, encoding=encoding):
        mark, encoding = mark or block.mark, block.encoding
        # A "\r" at the very end may be half of "\r\n".
        cut = max(block.text.rfind("\n"), block.text.rfind("\r", 0, -1)) + 1
        if size + len(_LINE_END.split(block.text, maxsplit=1)[0]) > LONGEST_TEXT:
            raise InputError(
                f"{name_of(path)}, line {count + 1}: over the limit of {LONGEST_TEXT:,} "
                "characters. Put each text on a line of its own."
            )
        if cut:
            pieces = _LINE_END.split("".join([*held, block.text[:cut]]))
            if not count:
                _warn_of_other_format(path, pieces[:20])
            for start in range(0, len(pieces) - 1, 2 * _BATCH):
                batch = pieces[start : min(start + 2 * _BATCH, len(pieces) - 1)]
                yield Lines(batch[::2], batch[1::2], encoding, mark)
                mark = b""
            held, count, size = [], count + len(pieces) // 2, 0
        held.append(block.text[cut:])
        size += len(held[-1])
    pieces = _LINE_END.split("".join(held))
    if not count:
        _warn_of_other_format(path, pieces[:20])
    texts, ends = pieces[::2], [*pieces[1::2], ""]
    if not texts[-1]:
        del texts[-1], ends[-1]
    yield Lines(texts, ends, encoding or "utf-8", mark, last=True)


def write(document: Document[Lines], choices: list[Choice], conversion: Conversion) -> bytes:
    lines, output, target = document.body, conversion.output, conversion.target
    markup = conversion.options.markup(target)
    is_page = target == "html" and output and output.suffix.lower() in (".html", ".htm")
    head, tail = PAGE if is_page else ("", "")
    bodies = [markup.body(choice.shown) for choice in choices]
    if target == "markdown" and not conversion.options.heatmap:
        bodies = [
            line if _is_marked(line, choice, conversion.options.look) else body
            for line, choice, body in zip(lines.texts, choices, bodies, strict=True)
        ]
    ends = lines.ends if output else [end or "\n" for end in lines.ends]
    text = "".join(body + end for body, end in zip(bodies, ends, strict=True))
    # Bytes that are not UTF-8 go out as they came in, unless the text changes its form.
    if output and target == "markdown":
        return lines.mark + text.encode(lines.encoding, "surrogateescape")
    text = (head if document.first else "") + text + (tail if document.last else "")
    return (text if target == "markdown" else encodable(text)).encode("utf-8", "surrogateescape")


def _is_marked(line: str, choice: Choice, look: Look) -> bool:
    """Whether a line is Markdown as we write it, which writing it again would escape."""
    found = from_markdown(line, look)
    if found is None or (choice.added.spans and found.text == choice.passage.text):
        return False
    return bool(found.spans or not choice.added.spans)


def _warn_of_other_format(path: Path, lines: list[str]) -> None:
    for sign, (kind, formats, kept) in _LOOKS_LIKE.items():
        if any(re.search(sign, line[:1000]) for line in lines):
            warn(
                f"{name_of(path)} looks like {kind}, but is read as a text per line. "
                f"Give {spell('source_format', formats)} to keep its {kept}."
            )
