"""Marks put into a Markdown file that otherwise stays as it is."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from markdown_it.token import Token

from phraselight.documents.conversion import Conversion, Insertion, insert
from phraselight.documents.document import Choice, Document
from phraselight.documents.parsing.commonmark import (
    DEEPEST,
    References,
    parser,
    read_inline,
    renderer,
)
from phraselight.documents.parsing.markdown_dialects import dialect_flags, without_code
from phraselight.emphasis.markup import html, markdown
from phraselight.errors import InputError, spell
from phraselight.text.look import Look
from phraselight.text.passage import Bullet, Passage, Role, Styles, TextRun, flags_of

TARGETS = ("markdown",)
OPTIONS = ()

LONGEST_PARAGRAPH = 200_000

_CODE = ("fence", "math_block", "amsmath")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")
_MARKUP = re.compile(r"[*_~`<&$\\\[]")
"""Where none of these is, a mark has nothing to clash with."""
_HIDING = re.compile(r"(?i)<style\b|<\w[^<>]*?(?:hidden|none|opacity|font-size)")
_COMMENT = re.compile(r"(?s)(?<!\S)%%(?:(?!%%).)*+%%")
"""Obsidian's. One with no space in it is a mailing list's merge tag."""
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*+(?:\r\n?|\n)(?![\r\n]).*?(?<=[\r\n])(?:\1|\.\.\.)[ \t]*+(?![^\r\n])",
    re.DOTALL,
)


@dataclass(frozen=True)
class _Block:
    """The text of a paragraph, heading or cell, less the indents and bars around it."""

    content: str
    starts: list[int]
    """Where each unbroken piece of the content starts in it."""
    places: list[int]
    """Where each of those pieces starts in the file."""
    role: Role
    bullet: Bullet

    def place(self, offset: int) -> int:
        index = bisect_right(self.starts, offset) - 1
        return self.places[index] + offset - self.starts[index]

    def own(self, flags: bytearray) -> bytes:
        """Of a flag for each character of the file, those of the content."""
        own = bytearray(len(self.content))
        ends = [*self.starts[1:], len(own)]
        for start, end, place in zip(self.starts, ends, self.places, strict=True):
            own[start:end] = flags[place : place + end - start].ljust(end - start, b"\0")
        return bytes(own)


Parsed = tuple[list[_Block], References]


def read(conversion: Conversion) -> Document[Parsed]:
    references: References = {}
    source = conversion.text.replace("\0", "\ufffd")
    if front := _FRONT_MATTER.match(source):
        source = re.sub(r"[^\r\n]", " ", front[0]) + source[front.end() :]
    lines = list(accumulate((len(line) for line in _LINE.findall(source)), initial=0))
    tokens = parser().parse(source, references)
    code = (token.map for token in tokens if token.map and token.type in _CODE)
    prose = without_code(source, [(lines[first], lines[last]) for first, last in code])
    flags, hidden = dialect_flags(prose), _hidden_flags(prose, conversion.name)
    blocks, passages = [], []
    for block in _blocks(source, lines, tokens, conversion.name):
        own = block.own(flags)
        if any(not (flag or sign.isspace()) for flag, sign in zip(own, block.content, strict=True)):
            # Headings and the header rows of tables are drawn in bold.
            bold = {"bold"} if block.role == "title" else set()
            runs = (
                run._replace(styles=run.styles | bold, role=block.role, bullet=block.bullet)
                for run in read_inline(block.content, references, own).runs
                if not (hidden and hidden[block.place(run.end - 1)])
            )
            blocks.append(block)
            passages.append(Passage(runs))
    return Document(passages, (blocks, references), has_hidden=1 in hidden)


def rendered(source: str) -> str:
    """Markdown as HTML, without its front matter."""
    front = _FRONT_MATTER.match(source)
    return str(renderer().render(source[front.end() if front else 0 :]))


def _hidden_flags(prose: str, name: str) -> bytearray:
    """A 1 for each character that HTML or a comment hides, or nothing if there is none."""
    spans = [found.span() for found in _COMMENT.finditer(prose) if len(found[0].split()) > 1]
    if _HIDING.search(prose):
        from phraselight.documents.formats.html import hidden_spans

        spans += hidden_spans(prose, name)
    return flags_of(spans, len(prose) if spans else 0)


def write(document: Document[Parsed], choices: list[Choice], conversion: Conversion) -> bytes:
    blocks, references = document.body
    return conversion.spliced(
        Insertion(block.place(offset), text)
        for block, choice in zip(blocks, choices, strict=True)
        for offset, text in _marks(block.content, choice, conversion.options.look, references)
    )


def _blocks(source: str, lines: list[int], tokens: list[Token], name: str) -> Iterator[_Block]:
    cursor, bullets = 0, list[Bullet]([""])
    for index, token in enumerate(tokens):
        if token.tag in ("ul", "ol"):
            inner: list[Bullet] = ["dot" if token.tag == "ul" else "number"]
            bullets = bullets + inner if token.nesting > 0 else bullets[:-1]
        # Past its limit the parser skips the rest of the file without a word.
        if token.level > 2 * DEEPEST and token.map and token.type.startswith(("list", "block")):
            raise InputError(
                f"{name}, line {token.map[0] + 1}: nested past the limit of {DEEPEST} levels. "
                f"Flatten it, or give {spell('source_format', 'text')}."
            )
        if token.type != "inline" or not token.map:
            continue
        row, tag = token.map[0], tokens[index - 1].tag
        if len(token.content) > LONGEST_PARAGRAPH:
            raise InputError(
                f"{name}, line {row + 1}: a paragraph is over the limit of {LONGEST_PARAGRAPH:,} "
                f"characters. Part it with blank lines, or give {spell('source_format', 'text')}."
            )
        starts, places = [], []
        if tag in ("td", "th"):
            cursor = max(cursor, lines[row])
            # A bar in a cell has lost its backslash.
            for piece in re.finditer(r"[^|]+", token.content):
                starts.append(piece.start())
                places.append(source.find(piece[0], cursor, lines[row + 1]))
                cursor = max(cursor, places[-1] + len(piece[0]))
        else:
            for piece in re.finditer(r"\S.*", token.content):
                # The parser drops lines that hold only unusual spaces.
                while (place := source.rfind(piece[0], lines[row], lines[row + 1])) < 0:
                    if row + 1 >= token.map[1]:
                        break
                    row += 1
                starts.append(piece.start())
                places.append(place)
                row = min(row + 1, token.map[1] - 1)
        if places and min(places) >= 0:
            role: Role = "body" if tag in ("p", "td") else "title"
            yield _Block(token.content, starts, places, role, bullets[-1])


def _marks(content: str, choice: Choice, look: Look, references: References) -> list[Insertion]:
    """Stars if the parser reads them as meant, or else HTML, or else nothing."""
    if not (marks := choice.marks(look)):
        return []
    is_plain = not _MARKUP.search(content)
    for with_stars in (True, False):
        insertions = []
        for run, missing in marks:
            start, end = html.tags(missing)
            if with_stars:
                before, after = content[run.start - 1 : run.start], content[run.end : run.end + 1]
                start, end = markdown.marks(content[run.start : run.end], missing, before, after)
            insertions += [Insertion(run.start, start), Insertion(run.end, end)]
        if is_plain:
            return insertions
        passage, marked = (
            read_inline(text, references).without_stars()
            for text in (content, insert(content, insertions))
        )
        if marked.text == passage.text and _styles(marked, []) == _styles(passage, marks):
            return insertions
    return []


def _styles(passage: Passage, marks: list[tuple[TextRun, Look]]) -> list[Styles]:
    """The styles of each visible character, once `marks` are in."""
    added = {at: look.style for run, look in marks for at in range(run.start, run.end)}
    styles = []
    for run in passage.runs:
        own = run.styles & {"bold", "italic", "underline"}
        for at, character in enumerate(run.text, run.start):
            if not character.isspace():
                style = added.get(at if at < run.end else run.end - 1, "none")
                styles.append(own if style == "none" else own | {style})
    return styles
