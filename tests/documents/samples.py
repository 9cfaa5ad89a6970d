"""Small documents, written out or drawn at random."""

from io import BytesIO

from hypothesis import strategies as st

WORDS = ["a", "we", "stop", "Never", "learning", "don't", "50%", "$4.99", "#tag", "C++", "café"]
WORDS += ["价格", "سلام", "🎉", "snake_case", "U.S.", "12", "Dr.", "JOHN:", "www.a.org/b_c"]
PUNCTUATION = [
    " ",
    " ",
    " ",
    " ",
    ". ",
    ", ",
    "...",
    "!",
    "-",
    "(",
    ")",
    "[",
    "]",
    '"',
    "\\",
    "\xa0",
]

options = st.sampled_from(
    [
        {},
        {"share": 1.0},
        {"top": 2, "never": ["learning"]},
        {"always": ["stop", "we"]},
        {"style": "underline", "share": 0.5},
        {"color": "#123456"},
        {"density": 0.5, "color": "#123456"},
    ]
)
line_ends = st.sampled_from(["\n", "\r\n"])


def may_add_nothing(options):
    """Whether the marks in a document's random part may use up all that the options ask for."""
    return {"top", "share", "always"}.isdisjoint(options)


def soup(extra, size=14):
    """Words and punctuation mixed with a format's own syntax."""
    words = st.sampled_from(WORDS)
    piece = st.one_of(words, words.map("{} ".format), *map(st.sampled_from, (PUNCTUATION, extra)))
    return st.lists(piece, min_size=2, max_size=size).map("".join)


def saved(package):
    """The bytes of a python-docx document or a python-pptx deck."""
    package.save(stream := BytesIO())
    return stream.getvalue()


def srt(*texts, gap=0):
    return "".join(
        f"{n + 1}\n00:00:{n * (2 + gap):02},000 --> 00:00:{n * (2 + gap) + 2:02},000\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def vtt(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:00:{2 * n:02}.000 --> 00:00:{2 * n + 2:02}.000 align:start\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def ass(*texts, bold=0):
    return (
        "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n"
        "Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, "
        "BackColour, Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, "
        "BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, Encoding\n"
        f"Style: Default,Arial,20,&H00EEDDCC,&H000000FF,&H00000000,&H00000000,{bold},0,0,0,"
        "100,100,0,0,1,2,0,2,10,10,10,1\n\n[Events]\n"
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    ) + "".join(
        f"Dialogue: 0,0:00:{2 * n:02}.00,0:00:{2 * n + 2:02}.00,Default,,0,0,0,,{text}\n"
        for n, text in enumerate(texts)
    )
