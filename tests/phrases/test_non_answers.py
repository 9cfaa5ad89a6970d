import pytest

from phraselight import group
from phraselight.phrases.clustering.non_answers import non_answers
from tests.phrases.lists import ANSWERS, named, rows


@pytest.mark.parametrize(
    ("language", "empty", "answers"),
    [
        (
            "en",
            "N.A.|Don’t know!|not sure, sorry|nothing at all|--|x|keine Ahnung",
            "no parking|time|no time|not right|5|👍|:(|not sure it is safe|nose|Nic",
        ),
        # None of these is listed.
        (
            "en",
            "Question skipped|Respondent did not answer|No comment provided|no coment|"
            "I'd rather not answer that|Haven't got a clue",
            "Did not answer my call|They never answer|They don't know|Skipped meals|Card declined|"
            "Blank screen|Feedback|No complaints",
        ),
        ("de", "k. A.|Weiß ich nicht|n/a|Keine Antwort gegeben", "nicht sicher genug|keine Zeit"),
        ("ja", "特になし。|なし|回答なし", "駐車場がない"),
        ("sv", "Vet inte|Inget svar", "inte bra|ingen parkering"),
    ],
)
def test_non_answers_are_told_from_short_answers(language, empty, answers):
    empty, answers = empty.split("|"), answers.split("|")
    found = non_answers(empty + answers, language)
    assert [
        text for text, is_empty in zip(empty + answers, found, strict=True) if is_empty
    ] == empty


def test_the_commonest_row_goes_to_other_if_it_says_nothing():
    empty = ["Did not answer"] * 16 + ["Did not answer.", "This question was skipped"] * 4
    assert named(group(empty + rows(ANSWERS)[0], other=True))[:24] == ["other"] * 24
