"""What site generators and note-taking tools add to Markdown, which a mark would break."""

import re

from phraselight.documents.parsing.templates import template_spans
from phraselight.text.passage import flags_of

_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)[^`\r\n]++\1")
_ADDED = re.compile(
    r"""
    (?<![^\r\n]) [ \t>]*+ (?:
        -+8<-+[ \t]*+ (?=[\r\n]) (?:(?!-8<-)[\s\S])*+ -8<-+                  # a list of snippets
      | (?: import\s++(?:[\w*$,]++\s++){0,20}?(?:from\s*+)?["']              # MDX
          | export\s++(?:default|const|let|var|function|async|class|\*|_++)(?!\w)
        ) (?:[^\r\n]++(?:\r\n?|\n)?)*+
      | (?: ;?-+8<-+ | <<<[ ] | [!@\#](?i:include|import)\b | include:: | \.\.[ ]\w++::  # includes
          | ::++ | !!! | \?\?\? | ///++ | ===[!+]?[ ]" | \*\[[^\[\]]*+\]:    # blocks and tabs
          | \[!\w++\] | [\w-]++(?:[ ][\w-]++){0,2}::[ ]                      # callouts and fields
        ) [^\r\n]*+
    )
    | (?<!\S) \^[\w-]++ (?=[ \t|]*+(?![^\r\n]))                              # a block's id
    | </?[A-Za-z][\w.:-]*+ (?:\s[^<>]*+)? >                                  # a component's tag
    | \+\+[\w+-]+\+\+                                                        # keys
    """,
    re.VERBOSE,
)


def without_code(source: str, code: list[tuple[int, int]]) -> str:
    """`source` with its code blanked, where nothing opens or closes. `code` has its blocks."""
    return _CODE_SPAN.sub(lambda span: "_" * len(span[0]), _blanked(source, code, "\n"))


def dialect_flags(text: str) -> bytearray:
    """A 1 for each character of `text` that is such syntax, which may run over paragraphs."""
    tags = list(template_spans(text))
    # An expression can hold blank lines and angle brackets.
    added = (match.span() for match in _ADDED.finditer(_blanked(text, tags, "_")))
    return flags_of([*tags, *added], len(text))


def _blanked(text: str, spans: list[tuple[int, int]], filling: str) -> str:
    pieces, done = [], 0
    for low, high in spans:
        pieces += [text[done:low], filling * (high - low)]
        done = high
    return "".join([*pieces, text[done:]])
