"""Marks for a web page."""

import html

from phraselight.emphasis.spans import StressedText, rewritten
from phraselight.text.look import Look

PAGE = (
    '<!doctype html>\n<meta charset="utf-8">\n<title>Phraselight</title>\n'
    '<body style="font:1.25rem/1.6 system-ui,sans-serif;margin:2rem">\n'
    '<div style="white-space:pre-wrap;unicode-bidi:plaintext">',
    "</div>\n",
)
"""What goes before and after marked lines to make a whole page of them."""

STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic", "u": "underline"}
STYLES |= {"mark": "highlight"}
"""The style that each element gives its text."""

_ELEMENTS = {"bold": "strong", "italic": "em", "underline": "u", "none": "span"}


def to_html(emphasis: StressedText, look: Look) -> str:
    pair = tags(look)
    return rewritten(emphasis.text, emphasis.spans, lambda s: escape(s.text).join(pair), escape)


def tags(look: Look) -> tuple[str, str]:
    element = _ELEMENTS[look.style]
    color = f' style="color:#{look.hex}"' if look.color else ""
    return f"<{element}{color}>", f"</{element}>"


def escape(text: str) -> str:
    return html.escape(text, quote=False)
