"""Marks for a terminal."""

import os

from phraselight.emphasis.spans import StressedText, rewritten
from phraselight.text.look import Look

RESET = "\x1b[0m"

_STYLES = {"bold": ["1"], "italic": ["3"], "underline": ["4"], "none": []}
# The terminal's own magenta, which its theme keeps readable on a light or a dark ground.
_ACCENT = "35"
_CONTROLS = {
    **{code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n\r"},
    **dict.fromkeys(range(0x7F, 0xA0), 0xFFFD),
}


def to_ansi(emphasis: StressedText, look: Look) -> str:
    codes = opener(look), RESET
    return rewritten(emphasis.text, emphasis.spans, lambda s: escape(s.text).join(codes), escape)


def opener(look: Look, *, colored: bool = True) -> str:
    codes = list(_STYLES[look.style])
    if colored and look.color:
        codes.append("38;2;{};{};{}".format(*look.color))
    elif colored and color_wanted():
        codes.append(_ACCENT)
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def color_wanted() -> bool:
    return not os.environ.get("NO_COLOR")


def escape(text: str) -> str:
    """Control characters as pictures, so that a terminal shows them and does not obey them."""
    return text.translate(_CONTROLS)
