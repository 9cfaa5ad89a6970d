import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from phraselight.text import lexicon
from phraselight.text.bonds import Bonds, find_ties
from phraselight.text.marks import read_marks
from phraselight.text.words import find_words

FILES = sorted(Path(lexicon.__file__).with_name("lexicons").glob("*.toml"))


def unit(marked, language="en", breaks=None, **options):
    """The words that come with the one in **stars**, as they stand in the text."""
    text, [(start, _)] = read_marks(marked)
    words = find_words(text)
    index = next(index for index, word in enumerate(words) if word.end > start)
    found = Bonds(text, words, language, breaks).unit(index, **options)
    return text[words[min(found)].start : words[max(found)].end] if found else ""


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "Tickets are not **refundable**", "not refundable"),
        ("en", "It is no longer **free** to park", "no longer free"),
        ("en", "It isn’t very **good**", "isn’t very good"),
        ("en", "You don't need a **card** for it", "don't need a card"),
        ("en", "Baked WITHOUT **SUGAR**", "WITHOUT SUGAR"),
        ("en", "It is not without **risk**", "not without risk"),
        ("en", "All of it is **gluten** free", "gluten free"),
        ("en", "Tickets are not\n**refundable**", "not\nrefundable"),
        ("en", "Our sugar **free** lemonade", "sugar free"),
        ("en", "Enjoy **free** lemonade", "free"),
        ("en", "It is **not** refundable", "not"),
        ("en", "Made without sugar or **salt**", "without sugar or salt"),
        ("en", "You don't need to **pay** today", "don't need to pay"),
        ("en", "I don't think it's **safe**", "don't think it's safe"),
        ("en", "It's not, you know, **cheap**", "not, you know, cheap"),
        ("en", "Never, ever **share** it", "Never, ever share"),
        ("en", "No, um, it is **free**", "free"),
        ("en", "No, it is **free**", "free"),
        ("en", "Not cheap but **good**", "good"),
        ("en", "Never stop **learning**", "learning"),
        ("en", "Why not\n**Doors** open at six", "Doors"),
        ("de", "Tickets sind nicht **erstattbar**", "nicht erstattbar"),
        ("de", "Das **funktioniert** nicht.", "funktioniert nicht"),
        ("fr", "Ce n’est plus **gratuit**", "plus gratuit"),
        ("fr", "Ça ne **marche** pas", "marche pas"),
        ("es", "Pan sin **gluten**", "sin gluten"),
        ("ru", "Билеты не **возвращаются**", "не возвращаются"),
        ("tr", "Bu **ücretsiz** değil", "ücretsiz değil"),
        ("zh", "门票不能**退款**", "不能退款"),
        ("ja", "**返金**できません", "返金できません"),
        ("th", "กาแฟไม่**หวาน**", "ไม่หวาน"),
        ("sv", "Det är inte **gratis**", "inte gratis"),
    ],
)
def test_a_word_brings_its_negation(language, marked, expected):
    assert unit(marked, language) == expected


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "Now -**30** % on boots", "-30 %"),
        ("en", "Only € **5** today", "€ 5"),
        ("en", "We raised $5 **million** there", "$5 million"),
        ("en", "Pay USD **30** now", "USD 30"),
        ("en", "Bake for twenty five **minutes** or so", "twenty five minutes"),
        ("en", "It took **two** and a half hours", "two and a half hours"),
        ("en", "Up to **120** km/h here", "120 km/h"),
        ("en", "It fell to -**5** °C overnight", "-5 °C"),
        ("en", "Get **20%** off boots", "20% off"),
        ("en", "Ends on May **3** at noon", "May 3"),
        ("en", "One **two** three four", "two"),
        ("en", "Those **3** may go", "3"),
        ("en", "Room **5**, minutes away", "5"),
        ("de", "Nur **20** Prozent Rabatt", "20 Prozent"),
        ("fr", "Seulement **1** 000 € ici", "1 000 €"),
        ("ru", "Всего **500** рублей сегодня", "500 рублей"),
        ("zh", "只要**99**元。", "99元"),
        ("ja", "本日は**500**円です", "500円"),
    ],
)
def test_a_number_keeps_its_unit_sign_and_currency(language, marked, expected):
    assert unit(marked, language) == expected


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "We met Grace **Hopper** there", "Grace Hopper"),
        ("en", "Kelly **Okafor** joins us", "Kelly Okafor"),
        ("en", "Ask the **Bank** of England", "Bank of England"),
        ("en", "Thanks to Dr. **Okafor** for this", "Dr. Okafor"),
        ("en", "The new **iPhone** 15 Pro is here", "iPhone 15 Pro"),
        ("en", "we flew to new **york** last year", "new york"),
        ("en", "FREE DELIVERY IN **NEW** YORK TODAY", "NEW YORK"),
        ("en", "Meet Priya **Okafor** in San Luis Obispo", "Priya Okafor"),
        ("en", "Visit **Paris** in spring", "Paris"),
        ("en", "We saw **Paris**, London and Rome", "Paris"),
        ("en", "Ten Simple Ways To **Save** More Money", "Save"),
        ("de", "Heute spricht Angela **Merkel** dort", "Angela Merkel"),
        ("de", "Trink eine Tasse **Kaffee** mit uns", "Kaffee"),
        ("ru", "Это написал Лев **Толстой** давно", "Лев Толстой"),
    ],
)
def test_a_name_stays_whole(language, marked, expected):
    assert unit(marked, language) == expected


def test_known_breaks_decide_whether_a_line_runs_on():
    assert unit("We hired Acme\n**Labs** today", breaks=()) == "Acme\nLabs"
    assert unit("no fees\n**fast** delivery", breaks={2}) == "fast"


def test_a_unit_is_dropped_for_a_word_that_it_needs_but_not_for_one_in_between():
    assert unit("not very **good**", barred={0}) == ""
    words = find_words("not very good")
    assert Bonds("not very good", words, "en").unit(2, {1}) == {0, 2}


def test_a_hesitation_inside_a_unit_is_not_stressed():
    text = "not, you know, cheap"
    assert Bonds(text, find_words(text), "en").unit(3) == {0, 3}


def test_ties_are_ranges_of_characters():
    text = "Now -30 % in New York, but not for long. Room 5."
    ties = [(text[start:end], kind) for start, end, kind in find_ties(text, "en")]
    assert ties == [("-30 %", "amount"), ("New York", "name"), ("not for long", "negation")]


def test_a_long_row_of_negations_makes_no_long_unit():
    text = "not " * 5000
    assert len(Bonds(text, find_words(text), "en").unit(4000)) < 100


PIECES = "not ne pas 5 km - % € Van de of New York . , \n ' ・ 不 三 元 ない May Dr free".split(" ")


@given(
    st.lists(st.sampled_from([*PIECES, " ", " ", " "]) | st.text(max_size=2)).map("".join),
    st.sampled_from([path.stem for path in FILES]),
)
def test_any_text_has_units_that_hold_all_they_need(text, language):
    words = find_words(text)
    bonds = Bonds(text, words, language)
    assert all(text[word.start : word.end] == word.text for word in words)
    for index in range(len(words)):
        found = bonds.unit(index)
        assert index in found
        assert all(bonds.needs(other) <= found <= set(range(len(words))) for other in found)
    assert all(0 <= start < end <= len(text) for start, end, _ in find_ties(text, language))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_list_has_known_fields_and_is_spelt_as_words_are_looked_up(path):
    lists = tomllib.loads(path.read_text("utf-8"))
    assert lists.keys() <= {field.name for field in fields(lexicon.Lexicon)}
    entries = [word for words in lists.values() if words is not True for word in words.split()]
    assert [entry for entry in entries if entry != lexicon.fold(entry)] == []


def test_function_words_follow_the_language():
    assert {"mit", "für"} <= lexicon.function_words("de-AT") - lexicon.function_words("en")
    assert lexicon.function_words("zu") == frozenset()
