"""Plain text as CommonMark, with marks that a parser reads as marks and text that stays text."""

import re
import unicodedata

from phraselight.emphasis.markup.html import tags
from phraselight.emphasis.spans import Span, StressedText, Word, rewritten
from phraselight.text.look import Look
from phraselight.text.marks import find_marks, remove_marks

_STARS = {"bold": "**", "italic": "*"}

# Only what a parser would take for markup is escaped, so most texts come through unchanged.
_INLINE = re.compile(
    r"""
      [*`]
    | \\(?![^\W_]|[ ])
    | (?<![^\W_])_ | _(?![^\W_])
    | <(?![ ])
    | &(?=\#?\w{1,32};)
    | \](?=[(:])
    | ~(?=~) | (?<=~)~
    """,
    re.VERBOSE,
)
_BLOCK = re.compile(
    r"""
    (?<![^\r\n])
    (?: (?P<indent>[ ]{0,3}\t|[ ]{4})(?=[ \t]*+[^\r\n])
      | [ ]{0,3} (?: (?=> | (?:\#{1,6}|[-+])(?![^ \t\r\n]) | [-=][-= \t]*+(?![^\r\n]))
                   | [0-9]{1,9}(?=[.)](?![^ \t\r\n])) )
    )
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(32|9);")


def to_markdown(emphasis: StressedText, look: Look) -> str:
    text = emphasis.text

    def mark(span: Span) -> str:
        before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
        return escape(span.text).join(marks(span.text, look, before, after))

    return escape_blocks(rewritten(text, emphasis.spans, mark, escape))


def from_markdown(line: str, look: Look) -> StressedText | None:
    """The result that `to_markdown` writes as exactly `line`, if it has any marks or escapes."""
    source = _ESCAPE.sub(lambda match: match[1] or chr(int(match[2])), line)
    # An escaped star is no mark, so marks are looked for with a dot in each escape's place.
    found = find_marks(_ESCAPE.sub(".", line), {tags(look), marks("a", look, "", "")})
    text, spans = remove_marks(source, found)
    if text == line:
        return None
    emphasis = StressedText(text, tuple(Word(text[a:b], a, b, 1.0, True) for a, b in spans))
    return emphasis if to_markdown(emphasis, look) == line else None


def marks(text: str, look: Look, before: str, after: str) -> tuple[str, str]:
    """What opens and closes a mark on `text`, given the characters on either side of it."""
    stars = None if look.color else _STARS.get(look.style)
    if stars and _flanks(text[0], before) and _flanks(text[-1], after):
        return stars, stars
    return tags(look)


def escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def escape_blocks(text: str) -> str:
    """Keep the start of each line from making a heading, a list, a quotation or code."""
    return _BLOCK.sub(
        lambda match: (
            f"&#{ord(match[0][0])};{match[0][1:]}" if match["indent"] else f"{match[0]}\\"
        ),
        text,
    )


def _flanks(inner: str, outer: str) -> bool:
    """CommonMark ignores stars that have a symbol on the inside and a letter on the outside."""
    if unicodedata.category(inner)[0] in "LNM" or outer in "\t\r\n":
        return True
    kind = unicodedata.category(outer)
    return kind == "Zs" or kind[0] == "P" or (kind[0] == "S" and outer.isascii())
