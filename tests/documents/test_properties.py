"""What holds for any document: marks come out cleanly, go in once, and other readers agree."""

import re
from html.parser import HTMLParser
from itertools import accumulate

import pysubs2
import pytest
from hypothesis import given, strategies as st
from markdown_it import MarkdownIt

from phraselight import PhraselightError
from tests.documents.samples import ass, line_ends, may_add_nothing, options, soup, srt, vtt

pytestmark = pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")

SRT_TAGS = ["<i>", "</i>", '<font face="Serif">', "{\\an8}", "\n- x", "&amp;", "<", ">", "{", "}"]
VTT_TAGS = ["<i>", "</i>", "<v Guide>", "<lang en>", "<00:00:01.000>", "\nx", "&lt;", "&nbsp;"]
ASS_TAGS = ["{\\i1}", "{\\i0}", "{\\k20}", "{\\r}", "{note}", "\\N", "\\h", "{", "}", "\\{", ","]
MARKDOWN = ["_", "`", "<br>", "<a>", "</a>", "[x](y)", "![z](w)", "&amp;", "\\_", "$", "~~", "|"]
MARKDOWN += [
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n1. ",
    "\n# ",
    "\n    ",
    "\n```\n",
    "\t",
    "\n-|-\n",
    "<",
]

OUR_TAGS = re.compile(
    r'</?[buc]>|<font color="#123456">|</font>|<c\.color-123456>|STYLE\s+::cue.*?\}\r?\n\r?\n'
    r"|\{(?:\\[bu][01]|\\c&H[0-9A-F]{6}&|\\fe-1)+\}"
)
OUR_MARKDOWN = re.compile(r'\*\*|</?(?:u|strong)(?: style="color:#123456")?>')

SURE = "We stop for extraordinary things."
"""Whatever follows it, this sentence gains a mark from options that choose for each passage."""

CAPTIONS = {"srt": (srt, SRT_TAGS), "vtt": (vtt, VTT_TAGS), "ass": (ass, ASS_TAGS)}


@st.composite
def captions(draw, suffix):
    write, tags = CAPTIONS[suffix]
    texts = draw(st.lists(soup(tags).map("So {}".format), min_size=1, max_size=4))
    return write(SURE, *texts).replace("\n", draw(line_ends))


def as_read(content, suffix):
    events = pysubs2.SSAFile.from_string(content, format_=suffix)
    return [(event.start, event.end, event.plaintext) for event in events]


@pytest.mark.parametrize("suffix", CAPTIONS)
@given(data=st.data(), options=options)
def test_caption_marks_come_out_cleanly_and_go_in_once(mark, suffix, data, options):
    content = data.draw(captions(suffix))
    marked = mark(content, suffix, **options)
    assert marked != content or may_add_nothing(options)
    assert OUR_TAGS.sub("", marked) == content
    assert mark(marked, suffix, **options) == marked
    assert as_read(marked, suffix) == as_read(content, suffix)


@pytest.mark.parametrize("suffix", CAPTIONS)
@given(data=st.data(), preset=st.sampled_from(["pop", "clean", "boxed"]))
def test_short_video_events_are_readable_in_order_and_final(mark, suffix, data, preset):
    laid_out = mark(data.draw(captions(suffix)), suffix, "ass", preset=preset)
    events = pysubs2.SSAFile.from_string(laid_out)
    assert len(events) == laid_out.count("\nDialogue:") > 0
    assert all(event.start < event.end for event in events)
    assert mark(laid_out, "ass") == mark(laid_out, "ass", preset=preset) == laid_out


class Page(HTMLParser):
    """What a CommonMark parser makes of a text: all but the marks, and how many of those."""

    def __init__(self, markdown):
        super().__init__()
        self.rest, self.marks = "", 0
        self.feed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))

    def handle_starttag(self, tag, attrs):
        if tag in ("strong", "u"):
            self.marks += 1
        else:
            self.rest += f"<{tag} {attrs}>"

    def handle_data(self, data):
        self.rest += data


@given(soup(MARKDOWN, size=30), line_ends, options)
def test_markdown_marks_are_read_as_marks_come_out_cleanly_and_go_in_once(mark, text, end, options):
    content = f"{SURE}\n\n{text}".replace("\n", end)
    marked = mark(content, "md", **options)
    assert marked != content or may_add_nothing(options)
    assert OUR_MARKDOWN.sub("", marked) == content
    assert mark(marked, "md", **options) == marked
    before, after = Page(content), Page(marked)
    assert after.rest == before.rest
    assert after.marks - before.marks == len(OUR_MARKDOWN.findall(marked)) // 2


@given(soup(["*", "_", "<", "\n", "\r\n", "\r", "`", "\n    ", "\n1. ", "&amp;"], size=20), options)
def test_plain_text_is_marked_once(mark, text, options):
    text = f"{SURE}\n{text}"
    marked = mark(text, "txt", **options)
    assert OUR_MARKDOWN.search(marked.splitlines()[0])
    assert re.findall(r"\r\n?|\n", marked) == re.findall(r"\r\n?|\n", text)
    assert mark(marked, "txt", **options) == marked


@given(soup(["\n", "\r\n", "\r"]).filter(lambda text: not set(text) & set("\\]")), options)
def test_plain_text_marks_come_out_cleanly(mark, text, options):
    marked = OUR_MARKDOWN.sub("", mark(text, "txt", **options))
    assert marked.replace("\\", "").replace("&#32;", " ") == text


SOUND = {
    "srt": srt("<i>Never stop</i>\nlearning.", "[rain] It &amp; <font color=red>pours</font>"),
    "vtt": vtt("<v Guide>Never <00:00:01.000><c>stop</c>", "learning.") + "NOTE the end\n",
    "ass": ass("{\\k20}Never {\\k30\\c&HFF&}stop\\Nlearning", "{\\p1}m 0 0{\\p0\\rDefault}Go on"),
    "json": '{"text": "a b", "words": [{"word": "a", "start": 0, "end": 1}], "segments": '
    '[{"start": 0, "end": 2, "text": " a 12 b", "words": '
    '[{"word": "a", "start": 0, "end": 1}, {"word": "12"}]}]}',
    "md": "---\na: b\n---\n> - *Never* [stop][x] `a` $b$ <b>now</b>\n\n"
    "|a|b|\n|-|-|\n|c \\| d|e f|\n\n[x]: y",
}
JUNK = [
    *'\0\r\n\t :,.<>{}[]\\"|-9²٣\ufeff\x85',
    "",
    "null",
    "[]",
    "1e999",
    "-1",
    "\\ud800",
    "9" * 5000,
]


@pytest.mark.parametrize("suffix", SOUND)
@given(
    edits=st.lists(
        st.tuples(st.integers(0, 120), st.integers(0, 6), st.sampled_from(JUNK)), max_size=5
    ),
    restyle=st.booleans(),
)
def test_a_damaged_file_is_marked_or_refused_but_never_crashes(mark, suffix, edits, restyle):
    content = SOUND[suffix]
    for (_, length, junk), back in zip(edits, accumulate(edit[0] for edit in edits), strict=True):
        place = -back % len(content)
        content = content[:place] + junk + content[place + length :]
    into = "ass" if suffix == "json" or (restyle and suffix != "md") else suffix
    try:
        marked = mark(content, suffix, into, preset="pop" if restyle and into == "ass" else None)
    except PhraselightError as error:
        assert f"in.{suffix}" in str(error)
    else:
        assert mark(marked, into) == marked
