"""A mark must not mislead by its place, in whichever format the text is."""

import json

import docx
import pytest

from phraselight import emphasize
from tests.documents.samples import saved, srt
from tests.documents.test_export import deck, stressed

QUESTION = "Which planet is nearest?"
OPTIONS = ["Venus is the nearest one", "Mercury is the nearest one"]


def letter(lines, style=None):
    package = docx.Document()
    for index, line in enumerate(lines):
        package.add_paragraph(line, style=style if index else None)
    return saved(package)


SAVED = {
    "txt": "\n".join,
    "md": "\n\n".join,
    "markdown": "\n".join,
    "html": lambda lines: "".join(f"<p>{line}" for line in lines),
    "htm": "<br>".join,
    "ssml": lambda lines: "<speak>{}</speak>".format("".join(f"<p>{line}</p>" for line in lines)),
    "docx": letter,
    "pptx": lambda lines: deck(*lines),
}


@pytest.fixture
def marked(mark):
    """Every word that can be stressed is asked for, so what is missing was spared."""

    def call(content, suffix, **options):
        content = content.encode() if isinstance(content, str) else content
        lines = mark(content, suffix, "json", **(options or {"share": 1.0})).splitlines()
        return " ".join(word for line in lines for word in stressed(json.loads(line)))

    return call


@pytest.mark.parametrize("suffix", SAVED)
@pytest.mark.parametrize("signs", ["A. |B. ", "(a) |(b) ", "- |- ", "1) |2) ", "☐ |☐ "])
def test_no_answer_of_a_quiz_is_stressed(marked, suffix, signs):
    lines = [QUESTION, *map(str.__add__, signs.split("|"), OPTIONS)]
    assert marked(SAVED[suffix](lines), suffix) == "Which planet is nearest"


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("docx", letter([QUESTION, *OPTIONS], "List Bullet")),
        ("docx", letter([QUESTION, *OPTIONS], "List Number")),
        ("pptx", deck(QUESTION, *OPTIONS)),
        ("html", "<p>{}<table><tr><td>A<td>{}<tr><td>B<td>{}</table>".format(QUESTION, *OPTIONS)),
        ("html", "<p>{}<ul><li>{}<li>{}</ul>".format(QUESTION, *OPTIONS)),
        ("md", "1. {}\n   - {}\n   - {}\n\nAnswer: Mercury".format(QUESTION, *OPTIONS)),
        ("txt", "{} A) {} B) {}".format(QUESTION, *OPTIONS)),
    ],
    ids=lambda value: value if len(value) < 5 else "",
)
def test_nor_where_the_format_draws_the_bullets(marked, suffix, content):
    assert marked(content, suffix) == "Which planet is nearest"


def test_nor_in_a_stream_that_arrives_a_line_at_a_time(marked, monkeypatch):
    monkeypatch.setattr("phraselight.documents.formats.text._BATCH", 1)
    monkeypatch.setattr("phraselight.documents.formats.text.is_quick", lambda _: False)
    assert marked("{}\nA. {}\nB. {}".format(QUESTION, *OPTIONS), "txt") == "Which planet is nearest"


def test_nor_true_or_false(marked):
    assert marked("True or false? Ice floats.", "md") == "Ice floats"
    assert marked("True or false? Ice floats.\n\nAnswer: True.", "md") == "Ice floats"
    assert "melts" in marked("Why?\n\nAnswer: It melts in the sun.", "md")


def test_other_lists_and_initials_are_marked_as_usual(marked):
    assert "Mercury" in marked("Facts:\n\n- {}\n- {}".format(*OPTIONS), "md")
    assert "Smith" in marked("J. Smith won\n\nR. Jones lost", "md")
    assert "Warning" in marked("Warning: it is hot\n\nNote: it is on\n\nWarning: go", "md")


def test_the_user_can_still_ask_for_an_answer(marked):
    source = "\n\n".join([QUESTION, "A. Venus", "B. Mercury"])
    assert marked(source, "md", top=0, always=["mercury"]) == "Mercury"
    assert marked(source, "md", density=0, always=["mercury"]) == "Mercury"


@pytest.mark.parametrize("suffix", [*SAVED, "srt"])
def test_no_speakers_label_is_stressed(marked, suffix):
    lines = ["Okafor: Go on.", "MODERATOR: We won.", "Dr. Lindqvist (host): Good news."]
    content = srt(*lines) if suffix == "srt" else SAVED[suffix](lines)
    assert marked(content, suffix) == "Go on We won Good news"


@pytest.mark.parametrize("options", [{}, {"top": 2}, {"share": 0.5}, {"density": 0.4}])
@pytest.mark.parametrize("always", [(), ("Host",)])
def test_a_text_by_itself_gets_the_marks_of_a_files_line(mark, model, options, always):
    line = "Host: We never sell figs, pears and strawberries in New York"
    alone = model.emphasize(line, always=always, **options).to("markdown")
    assert mark(line, "txt", always=always, **options) == alone
    assert alone.startswith("**Host**") == bool(always)


def test_a_name_in_capitals_before_a_dash_is_a_label(marked):
    assert marked("HOST – Go on.\n\nJOÃO – We won.", "md") == "Go on We won"


def test_a_speakers_label_in_bold_does_not_keep_marks_out_of_the_speech(mark):
    source = "**Marta:** We opened\n\n**Host:** Go on\n"
    assert mark(source, "md") == source.replace("opened", "**opened**")


def test_a_speech_that_is_marked_from_end_to_end_gains_nothing_on_a_second_run(mark):
    once = mark("Host: Go on", "md", share=1.0)
    assert mark(once, "md", share=1.0) == once == "Host: **Go on**"


@pytest.mark.parametrize("suffix", ["md", "pptx", "docx"])
def test_short_bullets_are_equals(marked, suffix):
    lines = ["Our fruit", "- Red apples", "- Green pears", "- Ripe plums"]
    assert "Green" not in marked(SAVED[suffix](lines), suffix)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("We sell figs, pears and strawberries.", "figs pears strawberries"),
        ("Get a pineapple, a fig, or a plum for us.", "pineapple fig plum"),
        ("Work hard, dream big, stay determined.", "hard big determined"),
        ("We sell figs, nuts, oats, kale, limes and strawberries.", "sell"),
        ("We demonstrated nets, red tape and old wool.", "demonstrated"),
        ("In May, sales and exports rose.", "exports"),
        ("Wir haben Obst, Brot und Schokolade.", "Obst Brot Schokolade"),
    ],
)
def test_the_items_of_a_list_in_a_sentence_are_all_stressed_or_none(marked, text, wanted):
    assert marked(text, "txt", top=1) == wanted


def test_a_text_given_to_emphasize_follows_the_same_rules():
    result = emphasize("Host: Pick one.\nA. Venus\nB. Mercury", share=1.0)
    assert [span.text for span in result.spans] == ["Pick one"]


@pytest.mark.parametrize("suffix", SAVED)
@pytest.mark.parametrize(
    "name", ["Dr. Aldersley", "Prof. Aldersley", "DR. ALDERSLEY", "dr. aldersley", "Rev. Aldersley"]
)
def test_a_title_stays_with_its_name(marked, suffix, name):
    assert marked(SAVED[suffix]([f"{name} is in", f"so ask {name}"]), suffix, top=1).startswith(
        name.replace(".", "")
    )
