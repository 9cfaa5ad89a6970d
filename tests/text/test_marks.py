import pytest
from hypothesis import given, strategies as st

from phraselight.text.marks import find_marks, read_marks, remove_marks


@pytest.mark.parametrize(
    ("source", "text", "marked"),
    [
        ("Do **not** go, **New\nYork**!", "Do not go, New\nYork!", ["not", "New\nYork"]),
        ("**Note:**this", "Note:this", ["Note:"]),
        ("**open and **shut**", "**open and shut", ["shut"]),
        ("2 ** 3 ** 4", "2 ** 3 ** 4", []),
        ("f*** that s***", "f*** that s***", []),
        ("That f**king thing is sh**ty.", "That f**king thing is sh**ty.", []),
        ("m**herf**ker, б**ть, dumb a**", "m**herf**ker, б**ть, dumb a**", []),
        ("**ck this sh**ty 2**8 or 3**2", "**ck this sh**ty 2**8 or 3**2", []),
        ("f**k **that** sh**t", "f**k that sh**t", ["that"]),
        ("**Stop the f**king van**, now", "Stop the f**king van, now", ["Stop the f**king van"]),
        ("**API**s (**more**) un**done**", "APIs (more) undone", ["API", "more", "done"]),
        ("价格**很**好，**真**的", "价格很好，真的", ["很", "真"]),
        ("**서울 대학교**에 가요", "서울 대학교에 가요", ["서울 대학교"]),
    ],
)
def test_marks_hug_their_words(source, text, marked):
    found = read_marks(source)
    assert found.text == text
    assert [text[start:end] for start, end in found.spans] == marked


def test_loose_marks_need_not():
    assert read_marks("Buy ** fresh **", loose=True) == ("Buy  fresh ", [(4, 11)])


def test_other_signs_can_be_marks_too():
    source = "<b>a</b> *b* **c**"
    marks = find_marks(source, [("<b>", "</b>"), ("*", "*")])
    assert remove_marks(source, marks) == ("a b **c**", [(0, 1), (2, 3)])


@given(st.lists(st.tuples(st.text("ab é", min_size=1), st.text("abé.", min_size=1))))
def test_reading_undoes_marking(pairs):
    text, spans = read_marks("".join(f"{plain} **{bold}** " for plain, bold in pairs))
    assert text == "".join(f"{plain} {bold} " for plain, bold in pairs)
    assert [text[start:end] for start, end in spans] == [bold for _, bold in pairs]


def test_a_long_row_of_unclosed_marks_is_read_to_its_end():
    # At this length, a search from each opening sign to the end would not finish.
    assert len(read_marks("**a " * 200_000 + "**end**").spans) == 1
