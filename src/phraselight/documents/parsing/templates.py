"""Where a text holds code for a template engine, which a mark would break."""

import re
from collections.abc import Iterator

from phraselight.text.passage import flags_of

_DELIMITED = re.compile(
    r"""
      <%(?:(?!<%|%>).)*+%>  |  <\?(?:(?!<\?|\?>).)*+\?>     # ERB, JSP and PHP
    | %%(?:(?!%%).)*+%%     |  \*\|[^|\n]*+\|\*             # merge tags of mailing lists
    | \[\[[^\[\]]*+\]\]     |  «\w++»
    """,
    re.VERBOSE | re.DOTALL,
)
# What lies between such a tag and its closing one is not read as prose.
_OPAQUE = re.compile(
    r"""
      \{%-?\s*+(?P<end>end)?
      (?P<liquid>raw|verbatim|comment|highlight|codeblock|capture|schema|style|javascript)\b
    | \{\{<\s*+(?P<slash>/)?\s*+(?P<hugo>[\w./-]++)
    """,
    re.VERBOSE,
)


def template_flags(text: str) -> bytearray:
    """A 1 for each character of a template tag, and a 0 for any other."""
    delimited = (tag.span() for tag in _DELIMITED.finditer(text))
    return flags_of([*_braced(text), *_opaque(text), *delimited], len(text))


def template_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of template tags, in order."""
    return (match.span() for match in re.finditer(b"\1+", template_flags(text)))


def _braced(text: str) -> Iterator[tuple[int, int]]:
    opened = []
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            yield opened.pop(), brace.end()


def _opaque(text: str) -> Iterator[tuple[int, int]]:
    opened = {}
    for tag in _OPAQUE.finditer(text):
        name = tag["liquid"] or tag["hugo"]
        if not (tag["end"] or tag["slash"]):
            opened[name] = tag.start()
        elif name in opened:
            yield opened.pop(name), tag.end()
