"""Any document as JSON or SSML, and the author's stars in each."""

import json
from io import BytesIO
from xml.etree import ElementTree

import docx
import pptx
import pytest

from phraselight import PhraselightError, PhraselightWarning
from phraselight.documents.formats import FORMATS
from tests.documents.samples import ass, saved, srt, vtt


def letter(text):
    package = docx.Document()
    package.add_paragraph(text)
    return saved(package)


def deck(*bullets, title=""):
    package = pptx.Presentation()
    slide = package.slides.add_slide(package.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(bullets)
    return saved(package)


SAVED = {
    "txt": "{}\n".format,
    "md": "{}\n".format,
    "html": "<title>A page</title><p>\n  {}\n</p>".format,
    "ssml": "<speak>{}</speak>".format,
    "srt": srt,
    "vtt": vtt,
    "sbv": "0:00:00.000,0:00:02.000\n{}\n".format,
    "ass": ass,
    "json": lambda text: json.dumps({"segments": [{"start": 0, "end": 2, "text": text}]}),
    "csv": "line\n{}\n".format,
    "docx": letter,
    "pptx": deck,
}


@pytest.fixture
def export(mark):
    def call(content, suffix, into, **options):
        content = content.encode() if isinstance(content, str) else content
        column = {"column": "line"} if suffix == "csv" else {}
        result = mark(content, suffix, into, **column, **options)
        if into == "ssml":
            return ElementTree.parse(BytesIO(result)).getroot()
        return [json.loads(line) for line in result.splitlines()]

    return call


def stressed(text):
    return [text["text"][w["start"] : w["end"]] for w in text["words"] if w["emphasized"]]


def test_every_format_is_tried_here():
    assert all(any(ending[1:] in SAVED for ending in endings) for endings in FORMATS.values())


@pytest.mark.parametrize("suffix", SAVED)
@pytest.mark.parametrize(
    ("typed", "word"),
    [("Do take the wonderful pill.", "wonderful"), ("Do take **the** wonderful pill.", "the")],
)
def test_every_format_goes_to_json_and_ssml_and_stars_win(export, suffix, typed, word):
    (text,) = export(SAVED[suffix](typed), suffix, "json")
    assert (text["text"], stressed(text)) == ("Do take the wonderful pill.", [word])
    speech = export(SAVED[suffix](typed), suffix, "ssml")
    assert "".join(speech.itertext()).strip() == "Do take the wonderful pill."
    assert [mark.text for mark in speech.findall(".//{*}emphasis")] == [word]


def test_the_authors_marks_win_over_top_but_always_adds_to_them(mark):
    assert mark("Do **not** exceed it\n", "txt", top=2) == "Do **not** exceed it\n"
    assert mark("Do **not** exceed it\n", "txt", always=["it"]) == "Do **not** exceed **it**\n"
    assert mark("Do **not** take 2*3\n", "txt") == "Do **not** take 2\\*3\n"
    assert mark("line\nDo **not** exceed it\n", "csv", column="line").count("Do **not** ex") == 2


def test_stars_that_are_escaped_or_in_code_are_text(export):
    (text,) = export(r"A \*\*b\*\* `**c**` wonderful", "md", "json")
    assert (text["text"], stressed(text)) == ("A **b** **c** wonderful", ["wonderful"])


@pytest.mark.parametrize("typed", ["A f**king sh**ty day", "Oh f*ck, sh*t", "So 2*3 and 4*5"])
def test_stars_inside_words_are_text_in_markdown_too(export, mark, typed):
    (text,) = export(f"{typed} wonderful", "md", "json", top=1)
    assert (text["text"], stressed(text)) == (f"{typed} wonderful", ["wonderful"])
    assert mark(f"{typed} wonderful", "md", top=1) == f"{typed} **wonderful**"


@pytest.mark.parametrize("typed", ["Our **two API**s", "So un*believ*able", "A **b**c**d** day"])
def test_markdown_may_still_mark_a_part_of_a_word(export, typed):
    assert export(typed, "md", "json")[0]["text"] == typed.replace("*", "")


def test_titles_are_spoken_but_not_stressed_and_each_bullet_is_a_text(export):
    texts = export(deck("We won", "Go on", title="Extraordinary news"), "pptx", "json", top=1)
    assert [(text["role"], text["text"], stressed(text)) for text in texts] == [
        ("title", "Extraordinary news", []),
        ("body", "We won", ["won"]),
        ("body", "Go on", []),
    ]
    speech = export("# Big news\n\n```\ncode\n```\n\n--8<-- 'a.md'\n\nWe\nwon", "md", "ssml")
    assert ["".join(paragraph.itertext()) for paragraph in speech] == ["Big news", "We won"]


def test_a_table_gives_a_text_for_every_row(export):
    texts = export("n,line\n1,We won\n2,\n3,We won\n", "csv", "json")
    assert [text["text"] for text in texts] == ["We won", "", "We won"]


def test_an_engine_is_for_ssml_only(export, mark):
    assert (
        export(srt("We won"), "srt", "ssml", engine="polly-neural").find(".//prosody").text == "won"
    )
    with pytest.raises(PhraselightError, match="`engine` is for SSML"):
        mark(srt("We won"), "srt", engine="polly")


@pytest.mark.parametrize(("text", "cure"), [("<speak>Hi</speak>", "ssml"), ("<html>\n", "html")])
def test_markup_read_as_plain_text_gets_a_warning(mark, text, cure):
    with pytest.warns(PhraselightWarning, match=f"source_format='{cure}'"):
        mark(text, "txt")


def test_a_captions_headings_and_remarks_are_exported_but_take_no_mark(mark):
    said = ["Warning:", "it is hot.", "(Lid not included)", "It costs ten (before tax), so go."]
    source = srt(" ".join(said[:2]), said[2], f"[laughs] {said[3]}")
    texts = [json.loads(line) for line in mark(source, "srt", "json", share=1.0).splitlines()]
    assert [text["text"] for text in texts] == said
    assert [" ".join(stressed(text)) for text in texts] == [
        "",
        "it is hot",
        "",
        "It costs ten so go",
    ]
