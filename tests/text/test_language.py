import subprocess
import sys

import pytest
from hypothesis import given, strategies as st

from phraselight.errors import UsageError
from phraselight.text.language import (
    detect_language,
    language_code,
    language_tag,
    passage_languages,
)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Nur heute 20 % Rabatt"),
        ("de", "ALLES MUSS RAUS"),
        ("es", "Envío gratis"),
        ("es", "No es reembolsable"),
        ("fr", "Ce n’est pas remboursable"),
        ("it", "Non mollare mai"),
        ("pt", "Não é reembolsável"),
        ("nl", "Vandaag is de winkel gesloten"),
        ("pl", "Darmowa dostawa"),
        ("tr", "Bugün kargo ücretsiz"),
        ("ru", "Купите новый iPhone"),
        ("uk", "Свіжий хліб щоранку"),
        ("zh", "iPhone 全场五折"),
        ("ja", "返金できません"),
        ("ko", "오늘만 무료 배송"),
        ("th", "สินค้าลดราคา"),
        ("ar", "خصم كبير اليوم فقط"),
    ],
)
def test_a_short_line_is_enough(language, text):
    assert detect_language([text]) == language


@pytest.mark.parametrize(
    "text",
    [
        *["Just do it", "No pain, no gain", "Taco Tuesday", "Vegan pizza", "Um, so, like, yeah."],
        *["Meet José García", "Angela Merkel", "Los Angeles Lakers", "Beyoncé live in Berlin"],
        *["Agenda", "50% ...", "", "Happy π day", "The word 你好 means hello to a friend"],
        "Visit https://example.de/das-ist-ein-sehr-langer-deutscher-pfad soon",
    ],
)
def test_english_slogans_and_names_stay_english(text):
    assert detect_language([text]) == "en"


def test_a_list_has_the_language_of_most_of_it():
    german = ["Laufschuhe", "Regenjacke", "Wanderstiefel", "Nike Air Max", "Rucksack klein"]
    assert detect_language(iter(german)) == "de"
    assert detect_language(["running shoes", "sauerkraut", "rain jacket", "hiking boots"]) == "en"


def test_a_long_document_is_not_judged_by_its_start():
    texts = ["All rights are reserved."] * 150 + ["Wir sind gleich da."] * 900
    assert detect_language(texts) == "de"


@given(st.lists(st.text(st.characters(exclude_categories=()))))
def test_any_texts_get_a_real_code(texts):
    language = detect_language(texts)
    assert language_code(language) == language


def test_plain_english_loads_neither_detector_nor_segmenter():
    code = (
        "import sys; from phraselight.text import language, words; "
        "language.detect_language(['Bring your friends']); list(words.find_units('Café 🎉')); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"fasttext", "icu4py", "rjieba"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("given", "code", "tag"),
    [("DE", "de", "de"), ("pt_br", "pt", "pt-BR"), (" zh-hant-tw", "zh", "zh-Hant-TW")],
)
def test_a_code_may_have_any_case_and_a_region(given, code, tag):
    assert (language_code(given), language_tag(given)) == (code, tag)


@pytest.mark.parametrize("code", ["", "German", "jp", "deu", 'en"><x', 7])
def test_anything_else_is_refused_with_examples(code):
    with pytest.raises(UsageError, match="such as en, de"):
        language_code(code)


GERMAN = "Wir backen jeden Morgen frisches Brot für das ganze Viertel."
ENGLISH = "We bake fresh bread for the whole street every morning."


def test_a_document_has_one_language_despite_a_stray_line():
    assert set(passage_languages([GERMAN] * 20 + ["Agenda", "Just do it", ENGLISH])) == {"de"}


def test_a_clearly_mixed_document_has_a_language_for_each_passage():
    assert passage_languages([GERMAN, ENGLISH] * 3) == ["de", "en"] * 3
    assert passage_languages([ENGLISH] * 30 + ["全场五折"]) == ["en"] * 30 + ["zh"]
