import zipfile
from io import BytesIO

import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml.ns import qn
from pptx.util import Pt

from phraselight import PhraselightError
from tests.documents.samples import saved

LINK_TO_NOTHING = (
    b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    b"<Relationship/></Relationships>"
)
BOX = (0, 0, Pt(200), Pt(50))


@pytest.fixture
def deck():
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "An extraordinary title"
    slide.placeholders[1].text = "We grew enormously\nCosts fell"
    return deck


def slide_of(data):
    return Presentation(BytesIO(data)).slides[0]


def bold(data):
    runs = slide_of(data).element.iter(qn("a:r"))
    return [run.text for run in runs if run.rPr is not None and run.rPr.b]


def test_a_slide_is_scored_whole_and_its_title_left_alone(mark, scorer, deck):
    assert bold(mark(saved(deck), "pptx")) == ["enormously"]
    assert scorer.seen == ["An extraordinary title We grew enormously Costs fell"]
    assert bold(mark(saved(deck), "pptx", titles=True)) == ["extraordinary"]


@pytest.mark.parametrize("options", [{}, {"share": 1}, {"color": "red", "style": "none", "top": 3}])
def test_a_second_run_changes_nothing(mark, deck, options):
    marked = mark(saved(deck), "pptx", **options)
    assert bold(marked) or b"FF0000" in slide_of(marked).part.blob
    assert mark(marked, "pptx", **options) == marked


def test_a_word_over_several_runs_keeps_font_colour_and_link(mark, deck):
    paragraph = deck.slides[0].placeholders[1].text_frame.add_paragraph()
    for text, font in [("See unbeliev", "Georgia"), ("ableness & <more>", "Verdana")]:
        run = paragraph.add_run()
        run.text, run.font.name, run.font.size = text, font, Pt(21)
        run.font.color.rgb = RGBColor(1, 2, 3)
    run.hyperlink.address, run.font.underline = "https://example.org/", True

    runs = slide_of(mark(saved(deck), "pptx")).placeholders[1].text_frame.paragraphs[-1].runs
    assert [(r.text, r.font.bold, r.font.name, r.hyperlink.address) for r in runs] == [
        ("See ", None, "Georgia", None),
        ("unbeliev", True, "Georgia", None),
        ("ableness", True, "Verdana", "https://example.org/"),
        (" & <more>", None, "Verdana", "https://example.org/"),
    ]
    assert {(run.font.size, run.font.color.rgb) for run in runs} == {(Pt(21), RGBColor(1, 2, 3))}


def test_tables_and_groups_are_marked_but_not_header_rows(mark, deck):
    shapes = deck.slides[0].shapes
    table = shapes.add_table(2, 1, *BOX).table
    table.cell(0, 0).text, table.cell(1, 0).text = "Top cell", "Low cell"
    shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*BOX).text = "In\va group"
    assert bold(mark(saved(deck), "pptx", share=1))[2:] == ["Low cell", "In", "a group"]


def test_a_paragraph_with_the_authors_emphasis_is_left_alone(mark, deck):
    run = deck.slides[0].placeholders[1].text_frame.paragraphs[0].add_run()
    run.text, run.font.italic = " again", True
    assert bold(mark(saved(deck), "pptx", share=1)) == ["Costs fell"]


def test_a_colour_replaces_a_lightened_theme_colour(mark, deck):
    color = deck.slides[0].placeholders[1].text_frame.paragraphs[0].runs[0].font.color
    color.theme_color, color.brightness = MSO_THEME_COLOR.ACCENT_1, 0.4
    body = slide_of(mark(saved(deck), "pptx", color="red")).placeholders[1]
    plain, stressed = (run.font.color for run in body.text_frame.paragraphs[0].runs)
    assert (plain.brightness, stressed.brightness, stressed.rgb) == (0.4, 0, RGBColor(255, 0, 0))


def replaced(data, part, content):
    stream = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as old, zipfile.ZipFile(stream, "w", 8) as new:
        for name in old.namelist():
            if name != part or content is not None:
                new.writestr(name, content if name == part else old.read(name))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("ppt/slides/slide1.xml", b"<a>\n<b></a>", r"damaged \(line 2"),
        ("ppt/slides/slide1.xml", None, "damaged"),
        ("_rels/.rels", LINK_TO_NOTHING, "damaged"),
        ("ppt/presentation.xml", b"<a/>", "not plain pptx"),
        ("ppt/slides/slide1.xml", 20 << 20, "over the limit"),
    ],
)
def test_a_damaged_deck_is_refused(mark, deck, tmp_path, part, content, message):
    content = bytes(content) if isinstance(content, int) else content
    with pytest.raises(PhraselightError, match=message):
        mark(replaced(saved(deck), part, content), "pptx")
    assert not (tmp_path / "out.pptx").exists()


@pytest.mark.parametrize("by_master", [True, False])
def test_a_mark_in_a_bold_title_is_italic(mark, deck, by_master):
    if by_master:
        deck.slide_master.element.xpath("//p:titleStyle/a:lvl1pPr/a:defRPr")[0].set("b", "1")
    else:
        deck.slides[0].shapes.title.text_frame.paragraphs[0].runs[0].font.bold = True
    marked = mark(saved(deck), "pptx", titles=True)
    runs = slide_of(marked).shapes.title.text_frame.paragraphs[0].runs
    assert [run.text for run in runs if run.font.italic] == ["extraordinary"]
    assert mark(marked, "pptx", titles=True) == marked
