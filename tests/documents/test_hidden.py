"""What an author has hidden is in no export, and what they can see again is."""

import json

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx import Presentation
from pptx.oxml import parse_xml as parse_drawing
from pptx.oxml.ns import nsdecls as drawing_names

from tests.documents.samples import saved
from tests.documents.test_word import letter, paragraph, run

SHOWN = ["We won"]


@pytest.fixture
def read(mark, caplog):
    def call(content, suffix):
        content = content.encode() if isinstance(content, str) else content
        with caplog.at_level("INFO", "phraselight"):
            lines = mark(content, suffix, "json").splitlines()
        assert "hidden" in caplog.text
        return [json.loads(line)["text"] for line in lines]

    return call


def with_styles(package):
    for kind, name, content in [
        ("paragraph", "Note", "<w:rPr><w:vanish/></w:rPr>"),
        ("paragraph", "Aside", '<w:basedOn w:val="Note"/>'),
        ("character", "Key", "<w:rPr><w:vanish/></w:rPr>"),
        ("table", "Draft", "<w:rPr><w:vanish/></w:rPr>"),
    ]:
        style = f'<w:style {nsdecls("w")} w:type="{kind}" w:styleId="{name}">{content}</w:style>'
        package.styles.element.append(parse_xml(style))


SECRET = paragraph(run("secret"))
CELL = f"<w:tc>{SECRET}</w:tc>"
BOX = f"<w:txbxContent>{SECRET}</w:txbxContent>"


@pytest.mark.parametrize(
    "hidden",
    [
        paragraph(run("secret", "<w:vanish/>")),
        paragraph(run("secret"), style="Note"),
        paragraph(run("secret"), style="Aside"),
        paragraph(run("secret", '<w:rStyle w:val="Key"/>')),
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Draft"/></w:tblPr><w:tr>{CELL}</w:tr></w:tbl>',
        f"<w:tbl><w:tr><w:trPr><w:hidden/></w:trPr>{CELL}</w:tr></w:tbl>",
        paragraph(
            f'<w:r><w:drawing><wp:anchor {nsdecls("wp")}><wp:docPr id="1" name="a" hidden="1"/>'
            f"{BOX}</wp:anchor></w:drawing></w:r>"
        ),
        paragraph(
            '<w:r><w:pict><v:shape xmlns:v="urn:schemas-microsoft-com:vml" '
            f'style="visibility:hidden">{BOX}</v:shape></w:pict></w:r>'
        ),
    ],
)
def test_word(read, hidden):
    shown_again = paragraph(run("We won", '<w:vanish w:val="0"/>'), style="Note")
    assert read(letter(hidden, shown_again, prepare=with_styles), "docx") == SHOWN


def test_slides(read, mark):
    deck, box = Presentation(), (0, 0, 99, 99)
    first, second = (deck.slides.add_slide(deck.slide_layouts[6]) for _ in range(2))
    first.element.set("show", "0")
    first.shapes.add_textbox(*box).text = "secret slide"
    shape, group = second.shapes.add_textbox(*box), second.shapes.add_group_shape()
    table = second.shapes.add_table(1, 1, *box)
    shape.text = group.shapes.add_textbox(*box).text = table.table.cell(0, 0).text = "secret shape"
    for each in (shape, group, table):
        each.element.xpath(".//p:cNvPr")[0].set("hidden", "true")
    line = second.shapes.add_textbox(*box).text_frame.paragraphs[0]
    line.add_run().text, clear = "We won", line.add_run()
    clear.text = " secret ink"
    clear.font._element.append(parse_drawing(f"<a:noFill {drawing_names('a')}/>"))
    assert read(saved(deck), "pptx") == SHOWN
    assert read(mark(saved(deck), "pptx"), "pptx") == SHOWN


@pytest.mark.parametrize(
    "page",
    [
        "<style>.note, #a { display: none }</style><div class='x note'><p>secret</div><p>We won",
        "<p>We won<ul><li>secret</ul><style>@media all { ul > li { visibility: hidden } }</style>",
        "<style>p { display: none } p.on { display: block }</style><p>secret<p class=on>We won",
        "<style>i { display: none !important }</style>We won<i style='display:inline'>secret</i>",
        "<style>@media (max-width: 9em) { p { display: none } }</style><p>We won<i hidden>secret",
        "<div style='visibility:hidden'>secret<p style='visibility:visible'>We won</div>",
        "<td style='font-size:0'>secret<p style='font-size:14px'>We won",
        "<div style='max-height:0;overflow:hidden'>secret</div><i style='opacity:0'>no</i>We won",
        "<div style='color:transparent'>secret<p style='color:rgb(9,9,0)'>We won</div>",
        "<p style='color:rgba(0,0,0,0)'>secret<p style='color:#fff0'>secret<p>We won",
        "<p style='color:rgb(0 0 0/0%)'>secret<p style='color:#0000;background-clip:text'>We won",
        "<dialog>secret</dialog><p class=d-none>secret<p class='hidden md:block'>We won",
        "<body style='display:none'><p hidden>secret<p>We won",
    ],
)
def test_web_pages(read, page):
    assert read(page, "html") == SHOWN


def test_html_inside_markdown(read, mark):
    source = "`<i hidden>`\n\n<div hidden>\n\nA secret\n\n</div>\n\nWe won<i hidden> secretly</i>"
    assert read(source, "md")[1:] == SHOWN
    assert mark(source, "md") == source.replace("won", "**won**")


def test_a_shape_that_is_parked_beside_its_slide_is_left_out(read):
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    for text, left, top in [("secret", -900, 0), ("secret", 0, 9**9), ("We won", -400, 0)]:
        shapes.add_textbox(left, top, 500, 500).text_frame.text = text
    assert read(saved(deck), "pptx") == SHOWN


def test_a_note_takers_comment_is_left_out(read):
    assert read("We %%a secret%% won\n\n%%\nmore\n\nof it\n%%", "md") == SHOWN
