import logging

import numpy as np
import pytest

import phraselight
from phraselight import Coding
from phraselight.errors import InputError, ModelError, OutputError, PhraselightWarning, UsageError
from tests.coding.answers import NAMES, answers, first

pytestmark = pytest.mark.filterwarnings("ignore:no row is coded yet")

TEXTS, TRUTH = answers(120)


@pytest.fixture(scope="module")
def coding():
    return phraselight.code([*TEXTS, "", "n/a"], coded=first(40, [*TRUTH, None, None]))


def right(codes, truth):
    return np.mean([set(found) == set(true) for found, true in zip(codes, truth, strict=False)])


def test_names_alone_give_each_point_its_code_with_a_warning_and_no_interval():
    with pytest.warns(PhraselightWarning, match="rough.*Coding 100"):
        found = phraselight.code(
            ["Lovely nurses, but I waited four hours and parking was awful", "Cold soup", "-"],
            codebook=NAMES,
        )
    assert found.codes == (("Staff", "Waiting", "Parking"), ("Food",), ())
    assert {(row.low, row.high, row.precision) for row in found.summary()} == {(None, None, None)}


def test_coded_rows_teach_and_stay_as_they_are(coding):
    assert [list(codes) for codes in coding.codes[:40]] == TRUTH[:40]
    assert right(coding.codes[40:], TRUTH[40:]) > 0.9
    assert coding.coded_by == ("you",) * 40 + ("model",) * 82
    assert coding.codes[-2:] == ((), ())
    assert (coding.doubts[0], coding.doubts[-2]) == (0, 0)


def test_the_user_is_told_that_their_rows_count_as_a_random_sample(caplog):
    with caplog.at_level(logging.INFO, "phraselight"):
        phraselight.code(TEXTS[:9], coded=first(3, TRUTH[:9]))
    assert "3 coded rows count as a random sample" in caplog.text


def test_with_neither_codebook_nor_codes_one_is_drafted_from_the_clauses():
    found = phraselight.code(TEXTS)
    sizes = [
        np.mean([len(found.codes[n]) for n, t in enumerate(TRUTH) if len(t) == k]) for k in (1, 3)
    ]
    assert len(found.names) >= 3
    assert sizes[0] + 1 < sizes[1]


def test_a_drafted_codebook_is_kept_short(monkeypatch):
    monkeypatch.setattr("phraselight.coding.drafting._MOST_CODES", 2)
    assert len(phraselight.code(TEXTS).names) == 2


def test_clauses_with_nothing_in_common_are_not_drafted_as_a_code(monkeypatch):
    monkeypatch.setattr("phraselight.coding.drafting._MOST_CODES", 5)
    strays = (
        "Blue curtains|My uncle plays golf|Tuesday was rainy|Bring back vinyl|Tax is theft|"
        "Penguins cannot fly|Update the firmware|Rome fell slowly|Copper prices rose|Knit a scarf|"
        "Jazz piano solo|Volcanoes erupt|Learn some algebra|Vote in May|Orchids need light|"
        "Chess openings|Sail around Norway|Passwords expire|Comets return|Poetry matters"
    ).split("|")
    drafted = phraselight.code([*TEXTS, *strays]).codebook
    assert len(drafted) == 4
    assert sum(text in strays for code in drafted for text in code.examples) <= 2


def test_other_languages_are_read():
    texts = ["Das Essen war kalt und die Ärztin sehr freundlich", "Keine Parkplätze", "weiß nicht"]
    found = phraselight.code(texts, codebook=["Essen", "Personal", "Parken"], language="de")
    assert found.codes == (("Essen", "Personal"), ("Parken",), ())


def test_letter_case_and_spaces_in_codes_do_not_matter():
    cells = ["  STAFF;waiting   time ;", "Waitingtime", "-", float("nan")]
    found = phraselight.code(TEXTS[:4], codebook=["Staff", "Waiting time"], coded=cells)
    assert found.codes[:3] == (("Staff", "Waiting time"), ("Waiting time",), ())
    assert found.coded_by == ("you", "you", "you", "model")


def test_an_unknown_code_gets_its_row_and_the_nearest_name():
    with pytest.raises(UsageError, match=r'row 2: the code "Parkng" .* nearest is "Parking"'):
        phraselight.code(TEXTS[:2], codebook=NAMES, coded=["Food", "Parkng"])


@pytest.mark.parametrize(
    "options",
    [
        {"codebook": [*NAMES, "Don't know"]},
        {"codebook": [*NAMES, "Blank"], "coded": {2: "Blank", 3: "Staff"}},
    ],
)
def test_a_non_answer_gets_a_code_that_covers_it(options):
    found = phraselight.code(["no idea", "Cold soup", "n/a", "Rude nurse"], **options)
    assert found.codes[:2] == ((options["codebook"][-1],), ("Food",))


def test_a_correction_changes_one_row_until_it_is_learnt():
    coding = phraselight.code(["The lift was broken"] * 2 + TEXTS[:20], codebook=NAMES).add("Lifts")
    corrected = coding.correct(0, "lifts")
    assert corrected.codes == (("Lifts",), *coding.codes[1:])
    learnt = corrected.learn()
    assert learnt.codes[:2] == (("Lifts",),) * 2
    assert learnt.assign(["Both lifts are out of order"]).codes == (("Lifts",),)


def test_one_odd_correction_does_not_spread_to_unrelated_rows():
    coding = phraselight.code([*TEXTS, "The lift was broken"], codebook=NAMES)
    learnt = coding.correct(len(TEXTS), "Food; Waiting").learn()
    assert right(learnt.codes, TRUTH) > right(coding.codes, TRUTH) - 0.05


def test_only_drawn_rows_give_an_interval():
    coding = phraselight.code(TEXTS, codebook=NAMES)
    picked = drawn = coding
    for row in coding.draw(10):
        picked = picked.correct(row, TRUTH[row])
        drawn = drawn.correct(row, TRUTH[row], drawn=True)
    assert all(row.low is None for row in picked.learn().summary())
    assert all(row.low < row.high for row in drawn.learn().summary())
    assert drawn.draw(5) == coding.draw(15)[10:]


def test_shares_allow_for_what_the_model_cannot_see():
    """One code falls at random, so no model finds it, and counting its predictions is far off."""
    texts, truth = answers(600, seed=1)
    texts = [f"{text} ({row})" for row, text in enumerate(texts)]
    lucky = np.random.default_rng(0).random(600) < 0.2
    truth = [codes + ["Lucky"] * int(on) for codes, on in zip(truth, lucky, strict=True)]
    coding = phraselight.code(texts, coded=first(150, truth))
    row = coding.summary()[coding.names.index("Lucky")]
    assert row.low < lucky.mean() < row.high < row.low + 0.15
    assert row.count == round(600 * row.share)
    assert row.precision is None or row.precision < 0.5
    assert all(row.recall > 0.9 for row in coding.summary() if row.code != "Lucky")


def test_weights_and_segments_count():
    coding = phraselight.code(
        ["Cold soup", "Rude nurse", "Cold soup, rude nurse", ""],
        coded=["Food", "Staff", "Food; Staff", ""],
        weights=[1, 3, 4, 100],
        segment=["May", "June", "may", "June"],
    )
    assert coding.segments == ("May", "June")
    figures = [(row.count, row.share, row.low, row.high) for row in coding.summary()]
    assert figures == [(5, 0.625, 0.625, 0.625), (7, 0.875, 0.875, 0.875)]
    assert [row.share for row in coding.summary("May")] == [1, 0.8]


def test_a_segment_that_differs_has_its_own_share():
    (may, a), (june, b) = answers(100, 2, NAMES[:3]), answers(100, 3, NAMES[1:])
    coded = {row: (a + b)[row] for row in range(0, 200, 4)}
    coding = phraselight.code(
        may + june, codebook=NAMES, coded=coded, segment=[5] * 100 + [6] * 100
    )
    for segment, truth in ((5, a), (6, b)):
        for row in coding.summary(segment):
            assert row.low <= np.mean([row.code in codes for codes in truth]) <= row.high
    for may, june, both in zip(*map(coding.summary, (5, 6, None)), strict=True):
        assert (may.share + june.share) / 2 == pytest.approx(both.share, abs=0.002)
    assert coding.summary(5)[3].share < 0.05 < 0.4 < coding.summary(6)[3].share


def test_a_saved_coding_codes_the_next_file_as_the_original_does(coding, tmp_path):
    texts, truth = answers(30, seed=9)
    coding.save(tmp_path / "saved")
    ours, theirs = coding.assign(texts), Coding.load(tmp_path / "saved").assign(texts)
    assert (ours.codes, ours.summary()) == (theirs.codes, theirs.summary())
    assert right(ours.codes, truth) > 0.9
    assert all(row.low is None for row in ours.summary())


def test_a_fresh_coding_does_not_replace_saved_corrections(coding, tmp_path):
    coding.correct(50, []).save(tmp_path / "saved")
    Coding.load(tmp_path / "saved").correct(51, []).save(tmp_path / "saved")
    with pytest.raises(OutputError, match="holds corrections"):
        coding.save(tmp_path / "saved")


@pytest.mark.parametrize("name", ["coding.json", "rows.json", "coding.safetensors"])
def test_a_damaged_folder_is_named(coding, tmp_path, name):
    coding.save(tmp_path / "saved")
    path = tmp_path / "saved" / name
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ModelError, match=name):
        Coding.load(tmp_path / "saved")


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["tea"] * 200_001, {}, "most is 200,000"),
        (["tea"] * 501, {"coded": list(map(str, range(501)))}, "most is 500"),
        (["", " "], {}, "blank"),
        (["n/a", "none"], {}, "no answer says more"),
        (["tea", "rye"], {"coded": ["Food"]}, "2 phrases but 1"),
        (["tea"] * 3, {"coded": ["Food", "Staff", "Food, staff"]}, "is several codes"),
        (["tea"], {"codebook": ["Food"]}, "`codebook` needs two"),
        (["tea"], {"coded": "Food"}, "codes of each row"),
        (["tea"], {"codebook": ["a;b", "c"]}, 'no ";"'),
        (["tea"], {"weights": [-1], "codebook": NAMES}, "0 or more"),
    ],
)
def test_bad_input_is_refused_with_its_cause(texts, options, cause):
    with pytest.raises((InputError, UsageError), match=cause):
        phraselight.code(texts, **options)
