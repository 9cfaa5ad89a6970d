import base64
import dataclasses
import io
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from phraselight import Emphasis, Word, card, emphasize
from phraselight.cards.layout.painting import byline_palette, palette
from phraselight.emphasis.selection import Scored
from phraselight.errors import InputError, OutputError, UsageError
from phraselight.text.colors import contrast
from phraselight.text.words import find_words
from phraselight.themes.theme import THEMES
from tests.cards.looking import lines, pdf_texts, pixels, runs, scene, share_of

SMALL = (300, 300)


def scored(*words):
    text, found = "", []
    for word, score, emphasized in words:
        found.append(Word(word, len(text), len(text) + len(word), score, emphasized))
        text += word + " "
    return Emphasis(text.strip(), tuple(found))


def test_the_model_chooses_when_nothing_is_marked():
    made = card("Life is defined more by its risks.", size=SMALL)
    best = max(emphasize(made.emphasis.text).words, key=lambda word: word.score)
    assert best in made.emphasis.words and best.emphasized
    assert share_of(made, THEMES["poster"].accent) > 0.01


def test_marks_replace_the_models_choice():
    emphasis = card("Life **is** defined more **by its** risks.").emphasis
    assert emphasis.text == "Life is defined more by its risks."
    assert [span.text for span in emphasis.spans] == ["is", "by its"]


@pytest.mark.parametrize("text", ["2 ** 3 ** 4", "f*** this s***", "**open", "****"])
def test_stars_that_are_not_marks_stay(text):
    assert card(text).emphasis.text == text


def stressed(emphasis):
    return [word.text for word in emphasis.words if word.emphasized]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("red. green. blue. pink. grey. teal. gold. rose. lime", ["rose", "lime"]),
        ("red. green. blue. pink. grey. teal. gold. 5 km", ["5", "km"]),
    ],
)
def test_a_card_keeps_only_the_best_of_many_stressed_words(monkeypatch, text, kept):
    rising = Scored(text, list(find_words(text)), [0.9 + index / 100 for index in range(9)])
    monkeypatch.setattr("phraselight.documents.draft.score_many", lambda *_: [rising])
    assert stressed(card(text).emphasis) == kept


@pytest.mark.parametrize(
    "choice", [{"top": 0}, {"top": 4}, {"top": 1, "always": ["by its"]}, {"never": "risks"}]
)
def test_words_are_chosen_as_emphasize_chooses_them(choice):
    text = "Life is defined more by its risks."
    assert stressed(card(text, **choice).emphasis) == stressed(emphasize(text, **choice))
    assert stressed(card(text, **choice).emphasis) != stressed(card(text).emphasis)


def test_the_authors_marks_win_and_only_always_adds_to_them():
    made = card("Life **is** defined more by its risks.", top=4, always="more", never="is")
    assert made.emphasis.text == "Life is defined more by its risks."
    assert stressed(made.emphasis) == ["is", "more"]


def test_an_emphasis_is_set_with_exactly_its_words():
    many = scored(*[(f"w{index}", 0.5, index != 4) for index in range(9)])
    assert card(many).emphasis == many
    with pytest.raises(UsageError, match="chosen already"):
        card(many, top=1)


@pytest.mark.parametrize("theme", THEMES)
def test_a_subline_lies_between_the_text_and_the_attribution_and_is_smaller(theme):
    made = card("**SALE**", subline="3 May, **$9**", by="Shop", theme=theme)
    assert lines(made) == ["SALE", "3 May, $9", "Shop"]
    text, subline, by = scene(made).lines
    assert text.y < subline.y < by.y
    assert runs(text)[0].size > runs(subline)[0].size > runs(by)[0].size
    assert runs(subline)[-1].face.weight > runs(subline)[0].face.weight


@pytest.mark.parametrize("theme", ["poster", "photo"])
@pytest.mark.parametrize(("kind", "name"), [("jpg", "JPEG"), ("jpeg", "JPEG"), ("webp", "WEBP")])
def test_jpeg_and_webp_show_what_the_png_does(theme, kind, name):
    made = card("Same **again**", theme=theme, size=SMALL)
    picture = Image.open(io.BytesIO(made.to(kind)))
    assert picture.format == name
    assert abs(pixels(made) - np.asarray(picture.convert("RGB"))).mean() < 2


@pytest.mark.parametrize("theme", ["poster", "photo"])
def test_a_card_pickles(theme):
    made = card("Same **again**", theme=theme, size=SMALL)
    copy = pickle.loads(pickle.dumps(made))
    assert (copy.emphasis, copy.to("png")) == (made.emphasis, made.to("png"))


def test_scores_drive_size_weight_and_color():
    emphasis = scored(("Good", 0.6, True), ("and", 0.1, False), ("better", 0.9, True))
    found = {run.text.strip(): run for run in scene(card(emphasis, theme="keynote")).runs()}
    assert found["and"].size < found["Good"].size < found["better"].size
    assert found["and"].face.weight < found["Good"].face.weight
    assert found["and"].color != found["Good"].color


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
@pytest.mark.parametrize("theme", ["poster", "photo"])
def test_the_same_input_gives_the_same_bytes(kind, theme):
    first, second = (card("Same **again**", theme=theme, size=SMALL).to(kind) for _ in range(2))
    assert first == second


def test_the_file_name_chooses_the_format(tmp_path):
    made = card("<script>**&**</script>", size="300X200")
    for name in ("a.PNG", "a.svg", "new/a.pdf"):
        made.save(tmp_path / name)
    assert Image.open(tmp_path / "a.PNG").size == (made.width, made.height) == (300, 200)
    tags = {node.tag.rpartition("}")[2] for node in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert "path" in tags and "script" not in tags
    assert len(PdfReader(tmp_path / "new/a.pdf").pages) == 1


def test_an_a4_pdf_is_a4():
    box = PdfReader(io.BytesIO(card("**Print**", size="A4").to("pdf"))).pages[0].mediabox
    assert [round(side / 72 * 25.4) for side in (box.width, box.height)] == [210, 297]


def test_the_attribution_follows_the_text():
    assert lines(card("**Begin**", by="Field notes", theme="marker")) == ["Begin", "Field notes"]


def test_a_sheet_shows_every_theme_by_name():
    text = pdf_texts(card("**Begin**", theme="all", size=SMALL).to("pdf"))[0]
    assert text.count("Begin") == len(THEMES) >= 6
    assert all(name in text for name in THEMES)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_built_in_colors_can_be_read(theme):
    for colors in (palette(theme, on_photo=False), byline_palette(theme, on_photo=False)):
        assert contrast(colors.plain, colors.plain_mark or theme.background) >= 4.5
        assert contrast(colors.stressed, colors.stressed_mark or theme.background) >= 3


def test_a_card_displays_itself_in_a_notebook():
    data, metadata = card("**Hello**", size=(1000, 600))._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).size == (1000, 600)
    assert metadata["image/png"] == {"width": 800, "height": 480}


def test_a_card_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        card("**Hello**").width = 1


@pytest.mark.parametrize(
    "text", ["\u200d **a** \ufe0f", "**a**\x00b\tc\u00ad \u00ad", "**a** \xa0"]
)
@pytest.mark.parametrize("theme", ["poster", "labels"])
def test_invisible_characters_do_no_harm(text, theme):
    assert share_of(card(text, theme=theme, size=SMALL), THEMES[theme].accent) > 0.005


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        (" \n\u200b", {}, InputError, "empty"),
        ("x" * 2001, {}, InputError, "limit of 2,000"),
        ("a\udc80", {}, InputError, "U\\+DC80"),
        ("**a**", {"by": "x" * 201}, InputError, "limit of 200"),
        ("**a**", {"subline": "x" * 201}, InputError, "subline has 201"),
        (None, {}, UsageError, "not NoneType"),
        ("a", {"by": 5}, UsageError, "not int"),
        ("a", {"size": "huge"}, UsageError, "square, story"),
        ("a", {"size": (99, 500)}, UsageError, "between 100 and 6,000"),
        ("a", {"size": "6001x500"}, UsageError, "between 100 and 6,000"),
        ("a", {"theme": "fancy"}, UsageError, "poster, editorial"),
    ],
)
def test_a_wrong_call_names_its_cause(text, options, error, message):
    with pytest.raises(error, match=message):
        card(text, **options)


def test_a_failed_save_leaves_nothing(tmp_path):
    made = card("**Hello**", size=SMALL)
    (tmp_path / "taken.png").mkdir()
    with pytest.raises(OutputError):
        made.save(tmp_path / "taken.png")
    for name in ("card.gif", "card"):
        with pytest.raises(UsageError, match="svg"):
            made.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["taken.png"]
