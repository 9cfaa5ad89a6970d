import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st
from PIL import Image

from phraselight import card
from phraselight.cards.designer import Designer
from phraselight.cards.options import CardOptions
from phraselight.cards.sizes import SIZES
from phraselight.errors import InputError
from phraselight.themes.theme import THEMES
from tests.cards.looking import SIXTY, lines, pdf_texts, pixels, runs, scene, unspaced

MARGIN = 0.05
# The shapes of the named sizes, drawn small.
SHAPES = [(400, 400), (360, 640), (640, 360), (720, 378), (372, 526)]
AWKWARD = [
    *["#let", "$5", "<b>", "@name", "\\", "\\n", "a\\b", "#panic()", "]", "//", "/*", "`x`", "_"],
    *["don't", '"so"', "fjord", "jiffy", "ÅÉÎ", "Straße", "gypsy,", "—", "well-known", "...", "Ж"],
    "#ThisHashtagGoesOnForLongerThanAnyLineCould",
    "https://example.com/a/long/path?with=query&and=more",
    "W" * 30,
]
plain_words = st.text("abcdefgijlmpqtwyAJMQTW0189.,!?'()", min_size=1, max_size=11)
words = st.tuples(plain_words | st.sampled_from(AWKWARD), st.sampled_from([False] * 4 + [True]))
texts = st.integers(1, 60).flatmap(lambda count: st.lists(words, min_size=count, max_size=count))


@pytest.fixture(scope="module")
def black(tmp_path_factory):
    path = tmp_path_factory.mktemp("photos") / "black.png"
    Image.new("RGB", (8, 8)).save(path)
    return path


def ink(made):
    picture = pixels(made)
    return (np.abs(picture - picture[0, 0]) > 2).any(axis=2)


@pytest.mark.parametrize("theme", THEMES)
@settings(max_examples=3)
@given(words=texts, size=st.sampled_from(SHAPES), by=st.sampled_from(["", "#by <i>$me</i>"]))
@example(words=[(word, word == "@name") for word in AWKWARD], size=SHAPES[0], by="")
@example(words=[("fjordj", True)], size=SHAPES[3], by="")
def test_any_text_stays_inside_the_margins_and_comes_back_out(theme, black, words, size, by):
    typed = " ".join(word for word, _ in words)
    marked = " ".join(f"**{word}**" if mark and "*" not in word else word for word, mark in words)
    background = black if theme == "photo" else None
    try:
        made = card(marked, theme=theme, size=size, by=by, background=background)
    except InputError:
        assert len(typed) > 500
        return
    found, margin = ink(made), int(MARGIN * min(size))
    assert found.sum() == found[margin:-margin, margin:-margin].sum() > 0
    assert unspaced(pdf_texts(made.to("pdf"))[0]) == unspaced(typed + by)


@pytest.mark.parametrize("theme", THEMES)
def test_the_pdf_keeps_the_spaces_letter_case_and_quotes(theme):
    made = card('It\'s "**#let** x = $5" to <b>@name</b> in C:\\new', theme=theme, size=SHAPES[0])
    assert pdf_texts(made.to("pdf"))[0].split() == made.emphasis.text.split()


@pytest.mark.parametrize("size", SIZES)
def test_sixty_words_fit_every_theme_in_every_size(size):
    assert len(SIXTY.split()) == 60
    design = Designer().design(
        SIXTY, CardOptions(theme="all", size=size, by="From our annual letter")
    )
    for laid_out in design.scenes:
        sizes = [run.size for run in laid_out.runs() if run.text.strip()]
        assert min(sizes) > 0.025 * SIZES[size].short


@pytest.mark.parametrize("theme", ["poster", "editorial", "keynote"])
def test_lines_never_touch(theme):
    made = card("gypsy jpqy\n**ÅÉÎÔ Ñgj**\nÅÉÎÔ Åy\nÅÉÎÔ", theme=theme, size=(600, 600))
    inked = ink(made).any(axis=1)
    # The accents of a line may make a band of their own, so look between each pair of baselines.
    baselines = [round(line.y) for line in scene(made).lines]
    sizes = [max(run.size for run in runs(line)) for line in scene(made).lines]
    for index in range(3):
        caps_top = round(baselines[index + 1] - 0.9 * sizes[index + 1])
        assert not inked[baselines[index] : caps_top].all()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", ["square", "story", "link"])
def test_no_small_word_is_alone_on_the_last_line(theme, size):
    for text in ["Whatever you **imagined** yesterday, try it", "Simply **extraordinary** to"]:
        last = Designer().design(text, CardOptions(theme=theme, size=size)).scenes[0].lines[-1]
        assert " " in "".join(run.text for run in runs(last))


def test_lines_break_where_the_sense_does():
    made = card("Plant it in spring. Water it **daily**.", theme="marker", size="slide")
    assert lines(made) == ["Plant it in spring.", "Water it daily."]


def test_the_lines_of_a_paragraph_are_balanced():
    widths = [line.width for line in scene(card(SIXTY, theme="editorial")).lines]
    assert min(widths[:-1]) > 0.7 * max(widths)


def test_the_users_line_breaks_are_kept():
    assert lines(card("one\r\n**two** and\nthree", theme="marker")) == ["one", "two and", "three"]


def test_a_poster_fills_the_width_and_sets_the_stressed_word_largest():
    poster = scene(card("Life is defined more by its **risks**."))
    widths = [line.width for line in poster.lines]
    assert min(widths) > 0.96 * max(widths) > 800
    assert max(poster.runs(), key=lambda run: run.size).shown == "RISKS."


def test_an_address_keeps_its_letter_case_in_capitals():
    made = card("**see** example.com/AbC #GoodNews")
    assert unspaced("".join(lines(made))) == "SEEexample.com/AbC#GoodNews"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\"It's 'fine', 2\" **x**", "“It’s ‘fine’, 2” x"),
        ("5'10\" in the '90s **x**", "5'10\" in the ’90s x"),
    ],
)
def test_quotes_curl_but_feet_and_inches_do_not(typed, shown):
    assert " ".join(lines(card(typed, theme="marker"))) == shown


@pytest.mark.parametrize(
    ("text", "size"), [("**so** " + "wordy " * 330, "250x250"), ("**a**\n" * 80, "square")]
)
def test_too_much_text_is_an_error(text, size):
    with pytest.raises(InputError, match=r"too long to be read on a \d+x\d+ card.*Shorten"):
        card(text, size=size, theme="labels")


@pytest.mark.parametrize("theme", THEMES)
def test_a_long_hashtag_is_broken_between_its_words_to_stay_large(theme):
    made = card("Join **#NeverStopLearningSomethingNewEveryDay**", theme=theme)
    assert min(run.size for run in scene(made).runs() if run.text.strip()) > 45
    assert len(lines(made)) > 2
    assert all(line[0] == "#" or line[0].isupper() for line in lines(made))


def test_pasted_no_break_spaces_change_nothing():
    assert lines(card(SIXTY.replace(" ", "\u00a0"))) == lines(card(SIXTY))
