"""How ASS spells colours, times and text."""

FINISHED = "; Emphasis set by Phraselight"
"""A comment in the scripts that we lay out. Their events no longer hold whole sentences."""

# A word joiner, which has no width, keeps a backslash from starting a code such as "\N".
_ESCAPES = str.maketrans({"\\": "\\\u2060", "{": "\\{", "}": "\\}"})


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def color_tag(rgb: str) -> str:
    """The tag for RRGGBB, or for the style's own colour if that is empty."""
    return f"\\c&H{swap(rgb)}&" if rgb else "\\c"


def swap(color: str) -> str:
    """ASS writes blue first."""
    color = color.removeprefix("#").upper()
    return color[4:6] + color[2:4] + color[:2]


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(100 * seconds), 6000)
    return f"{minutes // 60}:{minutes % 60:02}:{rest // 100:02}.{rest % 100:02}"
