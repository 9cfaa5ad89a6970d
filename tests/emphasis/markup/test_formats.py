import html
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, strategies as st
from markdown_it import MarkdownIt

from phraselight import Emphasis, PhraselightError, Word
from phraselight.emphasis.markup.markdown import from_markdown
from phraselight.emphasis.markup.ssml import ENGINES
from phraselight.text.look import Look
from phraselight.text.words import find_units

PIECES = [*"*_<>&`[]()\\#-+=!~|:.\"' \t\n", "\r\n", "    ", "1.", "&amp;", "<b>", "](", "\xa0", "“"]
PIECES += ["go", "stop ", "50%", "$5", "#tag", "C++", "U.S.", "价", "سلام", "🎉", "e\u0301", "a_b"]


def result(text, stressed=(), picks=None):
    units = [unit for unit in find_units(text) if unit.kind != "punctuation"]
    words = []
    for index, unit in enumerate(units):
        chosen = unit.text in stressed if picks is None else bool(picks >> index % 16 & 1)
        words.append(Word(unit.text, unit.start, unit.end, 0.9 if chosen else 0.2, chosen))
    return Emphasis(text, tuple(words))


def results(piece):
    texts = st.lists(piece, max_size=16).map("".join)
    return st.builds(result, texts, picks=st.integers(0, 2**16 - 1))


tricky = results(st.sampled_from(PIECES))
anything = results(st.sampled_from(PIECES) | st.characters(exclude_categories=()))


@given(tricky)
@example(result("价$5价 a*50%b", {"$5", "50%"}))
@example(result("    go\n\n\tgo\n1. go\n===\n> go\n[go]: a\n<go>", {"go"}))
def test_commonmark_reads_each_mark_as_bold_and_all_else_as_text(emphasis):
    page = MarkdownIt().render(emphasis.to("markdown"))
    bold = [html.unescape(span) for span in re.findall("<strong>(.*?)</strong>", page)]
    assert bold == [span.text for span in emphasis.spans]
    shown = html.unescape(re.sub("</?(?:strong|p)>|<br />", "", page))
    assert shown.split() == emphasis.text.split()


@given(anything)
def test_taking_out_markdown_marks_and_escapes_restores_the_text(emphasis):
    def undo(match):
        return match[1] or html.unescape(match[2] or "")

    marks = r"\\([!-/:-@\[-`{-~])|(&#32;|&#9;)|\*\*|</?strong>"
    assert re.sub(marks, undo, emphasis.to("markdown")) == emphasis.text


@given(tricky, st.sampled_from([{}, {"style": "italic"}, {"color": "gold"}]))
@example(result("*go* **stop**", {"go", "stop"}), {})
def test_our_own_markdown_is_read_back(emphasis, options):
    line = emphasis.to("markdown", **options)
    found = from_markdown(line, Look.of(**options))
    if line == emphasis.text:
        assert found is None
    else:
        assert (found.text, found.spans) == (emphasis.text, emphasis.spans)


def test_everyday_text_needs_no_escapes_in_markdown():
    text = "Tom & Co: 50% off [today] at www.a.org/b_c, C:\\New, #sale, $4.99, 3 < 4!"
    assert result(text, {"off"}).to("markdown") == text.replace("off", "**off**")


@given(anything)
def test_taking_out_html_marks_restores_the_text(emphasis):
    bare, removed = re.subn("</?strong>", "", emphasis.to("html"))
    assert removed == 2 * len(emphasis.spans)
    assert "<" not in bare
    assert html.unescape(bare) == emphasis.text


@given(tricky)
def test_taking_out_ansi_marks_restores_the_text(emphasis):
    bare, removed = re.subn("\x1b\\[[0-9;]+m", "", emphasis.to("ansi"))
    assert (bare, removed) == (emphasis.text, 2 * len(emphasis.spans))


def test_a_terminal_shows_control_characters_and_does_not_obey_them():
    assert result("go\x1b[2J\x07").to("ansi") == "go␛[2J␇"


@given(anything)
def test_json_is_one_line_whose_offsets_find_the_words(emphasis):
    (line,) = emphasis.to("json").encode().decode().splitlines()
    record = json.loads(line)
    assert [list(word) for word in record["words"]] == [
        ["text", "start", "end", "score", "emphasized"]
    ] * len(emphasis.words)
    assert [emphasis.text[word["start"] : word["end"]] for word in record["words"]] == [
        word.text for word in emphasis.words
    ]


@given(anything, st.sampled_from(list(ENGINES)))
def test_ssml_is_well_formed_with_an_element_for_each_span(emphasis, engine):
    root = ElementTree.fromstring(emphasis.to("ssml", engine=engine))
    marks = [node for node in root.iter() if node.tag.endswith(("emphasis", "prosody"))]
    assert len(marks) == len(emphasis.spans)


@given(tricky)
def test_ssml_says_exactly_the_text(emphasis):
    said = "".join(ElementTree.fromstring(emphasis.to("ssml")).itertext())
    assert said == emphasis.text.replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"engine": "polly"}, '<speak>We <emphasis level="moderate">go!&quot;</emphasis></speak>'),
        ({"engine": "polly-neural"}, '<prosody volume="+4dB" rate="85%">go!&quot;</prosody>'),
        ({"engine": "azure"}, '<voice name="en-US-JennyNeural">We <prosody rate="-20%">go!'),
        ({"engine": "azure", "voice": "en-US-GuyNeural"}, "We <emphasis"),
        ({"engine": "azure", "voice": "en-GB-SoniaNeural"}, 'xml:lang="en-GB"'),
    ],
)
def test_each_voice_gets_a_tag_it_takes_with_the_closing_punctuation_inside(options, expected):
    assert expected in result('We go!"', {"go"}).to("ssml", **options)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Bring your friends", {}, 'xml:lang="en-US"'),
        ("Wir backen jeden Morgen", {}, 'xml:lang="de"'),
        ("Wir backen jeden Morgen", {"engine": "azure"}, '"de-DE"><voice name="de-DE-Katja'),
    ],
)
def test_ssml_follows_the_language_of_the_text(text, options, expected):
    assert expected in result(text).to("ssml", **options)


@pytest.mark.parametrize(
    ("format", "options", "expected"),
    [
        ("markdown", {"style": "italic"}, "We *go*."),
        ("markdown", {"style": "underline"}, "We <u>go</u>."),
        ("html", {"color": "gold"}, 'We <strong style="color:#FFD700">go</strong>.'),
        ("html", {"style": "none", "color": "f80"}, 'We <span style="color:#FF8800">go</span>.'),
        ("ansi", {"color": "#010203"}, "We \x1b[1;38;2;1;2;3mgo\x1b[0m."),
        ("markdown", {"heatmap": True}, "We (0.20) **go** (0.90)."),
    ],
)
def test_options_choose_the_look(format, options, expected):
    assert result("We go.", {"go"}).to(format, **options) == expected


def test_a_heatmap_shades_every_word_by_its_score(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    emphasis = result("We <go>", {"go"})
    page = emphasis.to("html", heatmap=True)
    assert re.findall(r"rgba\(255,140,0,([\d.]+)\)", page) == ["0.20", "0.90"]
    assert re.sub("<[^>]*>", "", page) == "We &lt;go&gt;"
    pale, deep = re.findall(r"48;2;255;\d+;(\d+)m", emphasis.to("ansi", heatmap=True))
    assert int(pale) > int(deep)


def test_no_color_leaves_only_bold(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    emphasis = result("We go", {"go"})
    assert emphasis.to("ansi") == "We \x1b[1mgo\x1b[0m"
    assert emphasis.to("ansi", heatmap=True) == "We (0.20) \x1b[1mgo\x1b[0m (0.90)"


def test_a_notebook_shows_the_marked_text():
    assert "&lt;We&gt; <strong>go</strong>" in result("<We> go", {"go"})._repr_html_()


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("pdf", {}, "Choose one of: ansi, markdown"),
        ("html", {"color": 'red"><b'}, "there is no color"),
        ("html", {"color": "rgb(300,0,0)"}, "there is no color"),
        ("html", {"style": "loud"}, "Choose one of: bold"),
        ("html", {"style": "none"}, "Give `color`"),
        ("json", {"heatmap": True}, "a heatmap cannot be json"),
        ("html", {"engine": "polly"}, "are for ssml"),
        ("ssml", {"engine": "radio"}, "Choose one of: w3c"),
        ("ssml", {"voice": "en-US-GuyNeural"}, "Give `engine=.azure.`"),
    ],
)
def test_a_wrong_option_is_named_with_its_cure(format, options, message):
    with pytest.raises(PhraselightError, match=message):
        result("go").to(format, **options)
