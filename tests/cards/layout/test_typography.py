import pytest
from hypothesis import given, strategies as st

from phraselight import Emphasis, card
from phraselight.cards.layout.pieces import cut
from phraselight.cards.layout.word_breaks import INSIDE_WORD, NEVER
from phraselight.themes.theme import THEMES
from tests.cards.looking import lines, pdf_texts, unspaced

NARROW = (300, 1000)


def breaks(text, language="en"):
    """`text` as drawn, with | wherever a line may end, and = where that takes a hyphen."""
    pieces = cut(Emphasis(text, ()), language, split_from=0)
    signs = ["=" if p.hyphen else "|" if p.cost < NEVER else " " * p.spaced for p in pieces]
    return "".join(sign + piece.shown for sign, piece in zip(signs, pieces, strict=True))[1:]


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("fr", "été : -30 % sur tout !", "été :|-30 %|sur|tout\u202f!"),
        ("fr", "« Oui ? » dit-il", "«\u202fOui\u202f?\u202f»|dit-|il"),
        ("fr", 'Dis "oui"', "Dis|«\u202foui\u202f»"),
        ("de", 'nur 9,99 € "heute"', "nur|9,99 €|„heute“"),
        ("de", "über 10 000 Tassen", "über|10 000|Tassen"),
        ("en", "run 5 km for $9.99/bag", "run|5 km|for|$9.99/bag"),
        ("en", "save 25% off ten minutes", "save|25%|off|ten|minutes"),
        ("en", "wait :) what", "wait :)|what"),
        ("de", "Kaffeespezialitäten", "Kaffee=spezialitäten"),
        ("en", "wonder\u00adfulnesses", "wonder=fulnesses"),
        ("fi", "kahvilassamme", "kah=vi=las=samme"),
        ("th", "กาแฟอร่อย", "กาแฟ|อร่อย"),
    ],
)
def test_where_a_line_may_end(language, typed, expected):
    assert breaks(typed, language) == expected


@pytest.mark.parametrize("theme", THEMES)
def test_no_line_parts_a_number_from_its_sign_or_starts_with_french_punctuation(theme):
    text = "Offre d'été : **-30 %** sur tout, jusqu'à dimanche !"
    found = lines(card(text, theme=theme, size=NARROW))
    assert any("-30 %" in line for line in found)
    assert not any(line.strip()[0] in ":!%" for line in found)


@pytest.mark.parametrize("theme", THEMES)
def test_a_word_that_must_break_gets_a_hyphen_that_is_not_copied(theme):
    text = "Die **Donaudampfschifffahrtsgesellschaft** fährt heute"
    made = card(text, theme=theme, size=NARROW)
    shown = "\n".join(lines(made)).lower()
    assert "-\n" in shown and "donaudampfschifffahrtsgesellschaft" in shown.replace("-\n", "")
    assert unspaced(pdf_texts(made.to("pdf"))[0]) == unspaced(made.emphasis.text)


@pytest.mark.parametrize("theme", THEMES)
def test_a_word_that_fits_is_left_whole(theme):
    assert "-" not in "".join(lines(card("Keep **experimenting** with everything", theme=theme)))


@pytest.mark.parametrize("theme", THEMES)
def test_a_compound_breaks_at_its_joint_and_a_handle_stays_whole(theme):
    made = card("Die **Geschwindigkeitsbegrenzung** gilt ab Montag", theme=theme, size="story")
    assert [line[-6:].lower() for line in lines(made) if "-" in line] == ["keits-"]
    handle = "@thelittlecornerbakeryofamsterdam"
    assert any(handle in line.lower() for line in lines(card(f"See **{handle}**", theme=theme)))


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("zh", "本周五之前下单可享八折优惠。", "八折"),
        ("zh", "新品今天上市，欢迎来店里看看。", "上市"),
        ("ja", "明日は雨のため、イベントは中止です。", "中止"),
    ],
)
def test_a_chinese_or_japanese_word_is_broken_only_as_a_last_resort(language, text, word):
    costs = {piece.start: piece.cost for piece in cut(Emphasis(text, ()), language)}
    assert costs[text.index(word)] < INSIDE_WORD <= costs[text.index(word) + 1] < NEVER


@given(
    shape=st.sampled_from(["#{}", "@{}", "{}.de", "a@{}.com", "https://a.de/{}", "(#{})!"]),
    parts=st.lists(st.sampled_from(["kaffee", "Spezialitäten", "sonntags", "_", "24"]), min_size=1),
)
def test_a_hashtag_handle_or_address_never_takes_a_hyphen(shape, parts):
    assert "=" not in breaks(shape.format("".join(parts)), "de")


@given(st.text('ab1 !?:%€«»"-#好ก☕\u00a0\n', max_size=30), st.sampled_from(["en", "fr", "zh"]))
def test_cutting_loses_no_character(text, language):
    pieces = cut(Emphasis(text, ()), language, split_from=0)
    assert unspaced("".join(piece.text for piece in pieces)) == unspaced(text)
    assert not pieces or pieces[0].cost < NEVER


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [("tr", "indirim", "İNDİRİM"), ("el", "καφές", "ΚΑΦΕΣ"), ("en", "5µg", "5µG")],
)
def test_capitals_follow_the_language(language, typed, shown):
    assert cut(Emphasis(typed, ()), language, capitals=True)[0].shown == shown
