import re

import pytest
from hypothesis import given

from phraselight import PhraselightError
from phraselight.documents.parsing.html_tree import DEEPEST
from tests.documents.samples import line_ends, may_add_nothing, options, soup

PAGE = """<!doctype html>
<html><head><title>Spring news</title>
<style>body { color: darkslategray; }</style></head>
<body><p class="intro">Our garden opens on <a href="/visit">Saturday</a> with free tours.</p>
</body></html>
"""
OURS = re.compile(r'</?(?:u|strong)(?: style="color:#123456")?>')
TAGS = ["<p>", "</p>", "<li>", "<td>", "<table>", "<br>", "<i>", "</i>", "<a href=x>", "</a>", "<"]
TAGS += ["<!--", "-->", "<script>", "</script>", "<pre>", "</pre>", "<h2>", "</h2>", "<svg>", "&"]
TAGS += ["&amp;", "&eacute", "&#8217;", "<![CDATA[", "]]>", "</>", '<img alt="', '">', "\n", "\r"]
TAGS += ["{{", "}}", "<textarea>", "<o:p>", "<?php", "?>", "\0", "<title>", "<select>"]


def test_a_page_gains_marks_in_its_prose_and_nothing_else(mark):
    assert mark(PAGE, "html") == PAGE.replace("garden", "<strong>garden</strong>")


@pytest.mark.parametrize(
    "kept",
    [
        "<script>if (a < b) { go('wonderful things') }</script>",
        "<style>p::after { content: 'wonderful things' }</style>",
        "<!-- wonderful things --><!--[if mso]><p>wonderful things</p><![endif]-->",
        '<img alt="wonderful > things" src=a.png>',
        "<pre>wonderful <span>things</span></pre>",
        "<p><code>wonderful things</code> <a href=x>wonderful things</a></p>",
        "<textarea>wonderful things</textarea><select><option>wonderful things</select>",
        "<svg><text>wonderful things</text></svg><math><mi>wonderful things</mi></math>",
        '<div style="DISPLAY: none">wonderful things</div><p hidden>wonderful things</p>',
        "<h1>wonderful things</h2><table><tr><th>wonderful things</table>",
        "<nav><p>wonderful things</p></nav><button>wonderful things</button>",
        "<p>{{ wonderful | things }} {% if a > things %} *|WONDERFUL|* %%things%% ${things}</p>",
        '<p><?php echo "a > wonderful things" ?> <%= wonderful things %></p>',
        "<p>{% raw %}</p><p>wonderful things</p><p>{% endraw %}</p>",
    ],
)
def test_what_is_not_prose_is_left_alone(mark, kept):
    assert mark(f"{kept}<p>We won", "html", share=1.0) == f"{kept}<p><strong>We won</strong>"


@pytest.mark.parametrize(
    ("source", "marked"),
    [
        ("<p>A caf&eacute;s &amp; b", "<p>A <strong>caf&eacute;s</strong> &amp; b"),
        (
            "<P>A\r\n  won<SPAN>der</SPAN>",
            "<P>A\r\n  <strong>won</strong><SPAN><strong>der</strong></SPAN>",
        ),
        ("<tr><th>A title<td>We won", "<tr><th>A title<td>We <strong>won</strong>"),
        ("<p hidden>A secret<p>We won", "<p hidden>A secret<p>We <strong>won</strong>"),
        ("<a name=top>We won", "<a name=top>We <strong>won</strong>"),
        ("<font color=red>We won</font>", "<font color=red>We <strong>won</strong></font>"),
        (
            '<b style="font-weight:normal">We won',
            '<b style="font-weight:normal">We <strong>won</strong>',
        ),
        ("<b>Hi</b>.<br><br>We won", "<b>Hi</b>.<br><br>We <strong>won</strong>"),
        (
            'We won <a href=x style="color:red">a',
            'We <strong>won</strong> <a href=x style="color:red">a',
        ),
    ],
)
def test_markup_as_people_write_it(mark, source, marked):
    assert mark(source, "html", top=1).replace("<strong>Hi</strong>", "Hi") == marked


@pytest.mark.parametrize(
    "own", ["<b>not</b>", "<em>not</em>", '<span style="font-weight: 700">not</span>', "**not**"]
)
def test_the_authors_emphasis_wins(mark, own):
    source = f"<p>Do {own} exceed two tablets.</p>"
    assert mark(source, "html") == source


def test_headings_are_marked_on_request(mark):
    assert mark("<h1>We won</h1>", "html", titles=True, top=1) == "<h1>We <em>won</em></h1>"


def test_a_page_keeps_its_encoding(mark):
    page = '<meta charset="windows-1252"><p>Un café très agréable'.encode("cp1252")
    marked = mark(page, "html", encoding="cp1252", top=1)
    assert marked == page.replace(b"agr\xe9able", b"<strong>agr\xe9able</strong>")


def test_deep_nesting_is_refused_but_tags_left_open_are_not(mark):
    with pytest.raises(PhraselightError, match=f"line 2: nested past the limit of {DEEPEST}"):
        mark("\n" + "<div>" * (DEEPEST + 1), "html")
    assert "<strong>" in mark("<ul>" + "<li><p><font size=2>So we won it" * 2 * DEEPEST, "html")


def test_a_tag_that_never_ends_holds_the_rest_of_the_page(mark):
    # At this length, a search from each "<" to the end would take minutes.
    rest = "<a wonderful " * 30_000
    assert mark(f"<p>We won {rest}", "html") == f"<p>We <strong>won</strong> {rest}"


def shown(page):
    """The text, and every element but our marks, as a browser would build them."""
    tree = pytest.importorskip("turbohtml").parse(page)
    elements = [(e.tag, dict(e.attrs)) for e in tree.select("*") if e.tag not in ("strong", "u")]
    return tree.select("html")[0].text, elements


@given(soup(TAGS, size=30), line_ends, options)
def test_marks_come_out_byte_for_byte_and_go_in_once(mark, text, end, options):
    content = f"<p>We stop for extraordinary things.</p>\n{text}".replace("\n", end)
    marked = mark(content, "html", encoding="utf-8", **options)
    assert marked != content or may_add_nothing(options)
    assert OURS.sub("", marked) == content
    assert mark(marked, "html", encoding="utf-8", **options) == marked
    assert shown(marked) == shown(content)


@pytest.mark.parametrize(
    "box",
    ['<div style="display:flex">', "<style>.a { display: inline-grid }</style><div class=a>"],
)
def test_text_that_is_an_item_of_a_flex_box_or_a_grid_stays_one_item(mark, box):
    source = f"{box}Extraordinary things<p>We won</p></div>"
    assert mark(source, "html", top=1) == source.replace("won", "<strong>won</strong>")


def test_a_heading_that_a_sheet_makes_light_gets_bold(mark):
    source = "<style>h1 { font-weight: 300 }</style><h1>We won</h1>"
    assert mark(source, "html", titles=True) == source.replace("won", "<strong>won</strong>")


def test_xhtml_closes_its_own_tags_and_has_cdata(mark):
    source = '<html><head><title/><script src="a.js"/></head><p>We won <![CDATA[<3]]></p></html>'
    assert mark(source, "xhtml") == source.replace("won", "<strong>won</strong>")
    assert "&lt;3" in mark(source, "xhtml", "ssml")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("suffix", "head", "tail"),
    [
        ("html", "<!-- <meta charset=koi8-r> --><meta charset='ISO-8859-15'>", ""),
        ("html", '<meta http-equiv="Content-Type" content="text/html; charset=iso8859-15">', ""),
        ("ssml", '<?xml version="1.0" encoding="iso-8859-15"?><speak>', "</speak>"),
    ],
)
def test_a_declared_charset_wins(mark, suffix, head, tail):
    source = f"{head}Soup for €4{tail}".encode("iso8859-15")
    assert "€4" in mark(source, suffix, "json").decode()
