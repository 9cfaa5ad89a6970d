import re
import zipfile
from io import BytesIO

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from hypothesis import given, settings, strategies as st
from PIL import Image

from phraselight import PhraselightError
from phraselight.documents.parsing import office
from tests.documents.samples import may_add_nothing, options, saved, soup

CHANGE = 'w:id="9" w:author="Editor" w:date="2026-01-01T00:00:00Z"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def letter(*blocks, prepare=None):
    package = docx.Document()
    package.styles.add_style("Source Code", WD_STYLE_TYPE.PARAGRAPH)
    for block in parse_xml(f"<w:body {nsdecls('w', 'r')}>{''.join(blocks)}</w:body>"):
        package.element.body.sectPr.addprevious(block)
    if prepare:
        prepare(package)
    return saved(package)


def runs_of(data):
    return list(docx.Document(BytesIO(data)).element.body.iter(qn("w:r")))


def strong(data, style="Strong"):
    return [each.text for each in runs_of(data) if each.style == style]


def unmarked(data):
    """Each character and other content, with what holds it and its formatting less our marks."""
    found = []
    for each in runs_of(data):
        looks = sorted((p.tag, p.get(qn("w:val"))) for p in each.iterfind(f"{qn('w:rPr')}/*"))
        looks = [look for look in looks if look[1] not in ("Strong", "123456", "single")]
        path = [parent.tag for parent in each.iterancestors()]
        for child in each.iterchildren():
            if child.tag != qn("w:rPr"):
                signs = child.text or "" if child.tag == qn("w:t") else [child.tag]
                found += [(sign, looks, path) for sign in signs]
    return found


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_word_that_spans_runs_gets_the_strong_style_and_keeps_its_look(mark):
    source = letter(paragraph(run("A wonder", '<w:sz w:val="30"/>'), run("ful day")))
    marked = mark(source, "docx")
    assert strong(marked) == ["wonder", "ful"]
    assert unmarked(marked) == unmarked(source)


def test_tables_lists_links_comments_changes_and_pictures_survive(mark):
    def prepare(package):
        package.add_paragraph("A splendid list", style="List Bullet")
        package.add_table(1, 1).cell(0, 0).text = "A splendid cell"
        noted = package.add_paragraph().add_run("A splendid remark")
        package.add_comment(noted, text="A splendid comment")
        Image.new("RGB", (4, 4)).save(picture := BytesIO(), "png")
        noted.add_picture(picture)
        noted.add_text(" so on")

    source = letter(
        paragraph(
            run("A "),
            f"<w:del {CHANGE}><w:r><w:delText>extraordinary</w:delText></w:r></w:del>",
            f"<w:ins {CHANGE}>{run('splendid one')}</w:ins>",
            f'<w:hyperlink w:anchor="top">{run(" extraordinary")}</w:hyperlink>',
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
        ),
        prepare=prepare,
    )
    marked = mark(source, "docx", top=1)
    assert strong(marked) == ["splendid"] * 4
    assert unmarked(marked) == unmarked(source)
    before, after = parts(source), parts(marked)
    assert before.keys() == after.keys()
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]


WORDS = run("wonderful things")


@pytest.mark.parametrize(
    "kept",
    [
        paragraph(WORDS, style="Heading2"),
        paragraph(WORDS, style="Title"),
        f'<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>{WORDS}</w:p>',
        paragraph(WORDS, style="SourceCode"),
        paragraph(run("wonderful", '<w:rFonts w:ascii="Consolas"/>')),
        paragraph(field("begin"), field("separate"), WORDS) + paragraph(WORDS, field("end")),
        paragraph(f'<w:fldSimple w:instr="TITLE">{WORDS}</w:fldSimple>'),
        paragraph(
            f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{WORDS}</w:sdtContent></w:sdt>"
        ),
        paragraph(run("wonderful things", "<w:vanish/>")),
        paragraph(run("wonderful things", f"<w:rPrChange {CHANGE}><w:rPr/></w:rPrChange>")),
        paragraph(run("{{ wonder"), run("ful.things }}")),
        paragraph(run("Do "), run("not", "<w:i/>"), run(" exceed it")),
        paragraph(run("Do **not** exceed it")),
        paragraph(run("wonderful things", "<w:b/>")),
    ],
)
def test_headings_fields_code_and_the_authors_emphasis_are_left_alone(mark, kept):
    source = letter(kept, paragraph(run("We have won again")))
    assert strong(mark(source, "docx", share=1.0)) == ["We have won again"]


def test_a_screenplay_is_not_code(mark):
    source = letter(paragraph(run("We won", '<w:rFonts w:ascii="Courier New"/>')))
    assert strong(mark(source, "docx")) == ["won"]


def test_cells_that_a_table_style_makes_bold_are_headings(mark):
    def prepare(package):
        table = package.add_table(2, 2, style="Light List")
        for index, cell in enumerate(table._cells):
            cell.text = f"a cell{index}"

    assert strong(mark(letter(prepare=prepare), "docx", top=1)) == ["cell3"]


def test_the_strong_style_is_made_if_absent_and_found_under_a_foreign_id(mark):
    words = paragraph(run("We won"))
    marked = mark(letter(words, prepare=lambda package: package.styles["Strong"].delete()), "docx")
    assert docx.Document(BytesIO(marked)).styles["Strong"].font.bold
    assert strong(marked) == ["won"]
    german = letter(words, prepare=lambda p: setattr(p.styles["Strong"], "style_id", "Fett"))
    assert strong(mark(german, "docx"), "Fett") == ["won"]


@pytest.mark.parametrize(
    ("properties", "style", "bold"),
    [('<w:b w:val="0"/>', "Strong", None), ('<w:rStyle w:val="QuoteChar"/>', "QuoteChar", True)],
)
def test_a_mark_shows_whatever_the_run_had(mark, properties, style, bold):
    marked = docx.Document(BytesIO(mark(letter(paragraph(run("We won", properties))), "docx")))
    last = marked.paragraphs[0].runs[-1]
    assert (last.text, last.element.style, last.bold) == ("won", style, bold)


def test_other_looks(mark):
    marked = mark(letter(paragraph(run("We won"))), "docx", style="italic", color="red")
    assert strong(marked, "Emphasis") == ["won"]
    assert str(docx.Document(BytesIO(marked)).paragraphs[0].runs[1].font.color.rgb) == "FF0000"


def rezipped(data, change):
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in parts(data).items():
            archive.writestr(name, change(content) if name == "word/document.xml" else content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml[:-30], r"damaged \(line \d"),
        (lambda xml: re.sub(b"<w:body>", b"<w:body>" + b"<w:sdt>" * 300, xml), "nested past"),
        (lambda xml: xml.replace(b"<w:body>", b"<w:body>" + b" " * (1 << 20)), "limit of 1 MB"),
    ],
)
def test_a_damaged_or_oversized_file_is_refused(mark, monkeypatch, change, message):
    monkeypatch.setattr(office, "LARGEST_XML", 1 << 20)
    with pytest.raises(PhraselightError, match=message):
        mark(rezipped(letter(), change), "docx")


LOOKS = ["", "", '<w:sz w:val="30"/>', '<w:lang w:val="de-DE"/>', "<w:i/>"]
OTHERS = [
    "<w:r><w:t>a</w:t><w:tab/><w:t>stop</w:t><w:br/></w:r>",
    '<w:proofErr w:type="spellEnd"/>',
]
OTHERS += [f"<w:ins {CHANGE}>{WORDS}</w:ins>", field("begin") + WORDS + field("end")]
runs = st.builds(run, soup(["&amp;"], size=4), st.sampled_from(LOOKS)) | st.sampled_from(OTHERS)


@given(st.lists(st.lists(runs, max_size=4), max_size=3), options)
@settings(max_examples=25)
def test_marks_come_out_cleanly_and_go_in_once(mark, paragraphs, options):
    sure = paragraph(run("We stop for extraordinary things."))
    source = letter(sure, *(paragraph(*each) for each in paragraphs))
    marked = mark(source, "docx", **options)
    assert marked != source or may_add_nothing(options)
    assert unmarked(marked) == unmarked(source)
    assert mark(marked, "docx", **options) == marked


def test_right_to_left_text_gets_the_bold_that_it_needs(mark):
    def prepare(package):
        package.styles["Strong"].font.cs_bold = None

    source = letter(paragraph(run("אסור להשאיר", "<w:rtl/>")), prepare=prepare)
    marked = mark(source, "docx", language="he")
    last = docx.Document(BytesIO(marked)).paragraphs[0].runs[-1]
    assert (last.style.name, last.font.cs_bold) == ("Strong", True)
    assert mark(marked, "docx", language="he") == marked


def test_a_mark_in_a_bold_heading_is_italic_and_goes_in_once(mark):
    marked = mark(letter(paragraph(run("We won"), style="Heading1")), "docx", titles=True)
    assert (strong(marked), strong(marked, "Emphasis")) == ([], ["won"])
    assert mark(marked, "docx", titles=True) == marked


def test_a_bold_paragraph_among_plain_ones_stands_out_already(mark):
    source = letter(paragraph(run("A splendid day", "<w:b/>")), paragraph(run("so we go " * 3)))
    assert mark(source, "docx", density=0.1) == source
    assert strong(mark(source, "docx", top=1), "Emphasis") == ["splendid"]


def link(target):
    entry = f'<Relationship Id="rId99" Type="http://a.example/image" Target="{target}"/>'
    return b"</Relationships>", f"{entry}</Relationships>".encode()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        link("../NULL"),
        link("#_top"),
        (b'w:type="paragraph" w:default="1"', b""),
        (b'Target="styles.xml"', b'Target="/Word/Styles.xml"'),
        (b'Target="styles.xml"', b'Target="gone.xml"'),
        (
            b"schemas.openxmlformats.org/wordprocessingml/2006",
            b"purl.oclc.org/ooxml/wordprocessingml",
        ),
    ],
)
def test_files_that_word_opens_are_marked_and_otherwise_kept(mark, old, new):
    table = f"<w:tbl><w:tr><w:tc>{paragraph(run('We won'))}</w:tc></w:tr></w:tbl>"
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in parts(letter(table)).items():
            archive.writestr(name, content.replace(old, new))
    before, after = parts(stream.getvalue()), parts(mark(stream.getvalue(), "docx"))
    assert before != parts(letter(table))
    (body, marked) = (each.pop("word/document.xml") for each in (before, after))
    assert re.search(rb'(w:val="Strong"/>|<w:bCs/>)</w:rPr><w:t [^>]*>won<', marked)
    assert (new in marked, after) == (new in body, before)
