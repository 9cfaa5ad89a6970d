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
    text, spans = read_marks("".join(f"{plain}**{bold}**" for plain, bold in pairs))
    assert text == "".join(plain + bold for plain, bold in pairs)
    assert [text[start:end] for start, end in spans] == [bold for _, bold in pairs]


def test_a_long_row_of_unclosed_marks_is_read_to_its_end():
    # At this length, a search from each opening sign to the end would not finish.
    assert len(read_marks("**a " * 200_000 + "**end**").spans) == 1
