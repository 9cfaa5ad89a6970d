import pytest
from hypothesis import given, strategies as st

from phraselight.text.words import find_units


def words(text):
    return [unit.text for unit in find_units(text) if unit.kind != "punctuation"]


@pytest.mark.parametrize(
    "word",
    [
        *["don't", "don’t", "rock'n'roll", "well-known", "R&D", "snake_case", "U.S.A."],
        *["50%", "$4.99", "4,99€", "1,000,000", "10:30", "24/7", "30°", "C++", "C#"],
        *["#hashtag", "@handle", "me@example.com", "https://example.com/a_b?c=1&d=2#e"],
        *["www.example.com/", "cafe\u0301", "co\u00adoperate", "SHOUTING", "мир", "नमस्ते", "你好"],
        *["🎉", "👍🏽", "👨‍👩‍👧‍👦", "🇯🇵", "❤️", "🏳️‍🌈", "1️⃣"],
    ],
)
@pytest.mark.parametrize("frame", ["{}", "(“{}”), ", "¿{}?\r\n", "'{}'—"])
def test_a_typed_form_is_one_word_without_its_punctuation(word, frame):
    assert words(frame.format(word)) == [word]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one\ntwo\tthree\u00a0four", ["one", "two", "three", "four"]),
        ("wait...what--now—go", ["wait", "what", "now", "go"]),
        ("yes,no and/or", ["yes", "no", "and", "or"]),
        ("party🎉🎉time", ["party", "🎉", "🎉", "time"]),
        ("See https://example.com.", ["See", "https://example.com"]),
        ("iPhone很好", ["iPhone", "很", "好"]),
        ("全场五折，骑自行车", ["全场", "五折", "骑", "自行车"]),
        ("不要放棄夢想", ["不要", "放棄", "夢想"]),
        ("この商品は返金できません。", ["この", "商品", "は", "返金", "できません"]),
        ("𠮷の残業がゼロ", ["𠮷", "の", "残業", "が", "ゼロ"]),
        ("สินค้านี้ไม่ดี", ["สินค้า", "นี้", "ไม่", "ดี"]),
        ("• -- ... © \x00", []),
    ],
)
def test_words_part_where_a_reader_parts_them(text, expected):
    assert words(text) == expected


@given(st.text(st.characters() | st.sampled_from("ab1 .'-#$%\u0301\u200d👍🏽我們𠮷でアーกี้\u3099")))
def test_units_are_slices_in_order_that_miss_no_letter(text):
    done = 0
    for unit in find_units(text):
        assert done <= unit.start < unit.end
        assert text[unit.start : unit.end] == unit.text
        assert not any(map(str.isalnum, text[done : unit.start]))
        done = unit.end
    assert not any(map(str.isalnum, text[done:]))
