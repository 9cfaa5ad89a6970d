import pytest
from hypothesis import given, strategies as st

from phraselight.errors import InputError
from phraselight.training import labelled
from phraselight.training.labelled import FOLDS, LabelledText, read_labelled, split_fold

SAMPLE = (
    "\nQ_0_0\tOwls\tB|B|O|B\t3|0|1\t0.75\tNNS\t \nQ_0_1\t\"\tO|O|O|O\t0|0|4\t0.0\t''\t \n\n"
    "S-0-0-0\t•\tO|O|O|B\t1|0|3\t0.25\t\n"
)
EXPECTED = [
    LabelledText(("Owls", '"'), (0.75, 0), ("Q_0_0", "Q_0_1"), "short texts", links=(None, 0)),
    LabelledText(("•",), (0.25,), ("S-0-0-0",), "slides", links=(None,)),
]


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode(),
        SAMPLE.strip().encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n\n", "\n\t\t\n \n").replace("0.", "0,").encode(),
    ],
)
def test_both_formats_are_read_however_they_were_saved(content, tmp_path):
    (tmp_path / "votes.txt").write_bytes(content)
    assert read_labelled(tmp_path / "votes.txt") == EXPECTED


@pytest.mark.parametrize("share", ["", "many", "1.5", "-0.1", "nan"])
def test_a_bad_share_is_named_by_its_line(share, tmp_path):
    with pytest.raises(InputError, match=r"votes\.txt, line 2: column 5"):
        read_labelled(tmp_path / "votes.txt", SAMPLE.replace("0.75", share))


def test_a_line_without_tabs_is_named(tmp_path):
    with pytest.raises(InputError, match="line 6: expected an id, a tab and a token"):
        read_labelled(tmp_path, SAMPLE + "stray words\n")


def test_a_link_is_the_share_of_those_who_marked_either_word_that_joined_them():
    assert labelled.voted_links(["BBOBO", "IBBOO", "OOOOO", "OOOOO"]) == (None, 1 / 4, 0, None)


def test_votes_are_told_from_marked_text():
    assert labelled.has_vote_columns(SAMPLE)
    assert not labelled.has_vote_columns("Buy **fresh**\tbread\tI\n")


@given(st.lists(st.text("abc", min_size=1), min_size=1, max_size=5))
def test_a_text_and_its_repeats_are_held_out_in_exactly_one_fold(words):
    texts = [LabelledText(tuple(words), ()), LabelledText((" ".join(words).upper(), "!"), ())]
    held = sorted(len(split_fold(texts, fold)[1]) for fold in range(FOLDS))
    assert held == [0] * (FOLDS - 1) + [2]


def test_folds_stay_as_saved_models_knew_them():
    texts = [LabelledText((f"text {number}",), ()) for number in range(40)]
    assert [text.tokens[0][5:] for text in split_fold(texts)[1]] == ["5", "11", "27"]


def test_a_submission_has_fixed_decimals_and_reads_back(tmp_path):
    content = labelled.format_submission(EXPECTED, [[1e-5, 1], [0.5]])
    assert "Q_0_0\tOwls\t0.00001000\n" in content
    (tmp_path / "scores.txt").write_text(content, encoding="utf-8")
    assert labelled.read_submission(tmp_path / "scores.txt") == [(1e-5, 1), (0.5,)]


def test_the_public_sets_have_their_published_sizes(data):
    short = [read_labelled(data / f"semeval2020/{name}.txt") for name in ("train", "dev")]
    short.append(labelled.read_unlabelled(data / "semeval2020/test_data.txt"))
    assert list(map(len, short)) == [2742, 392, 743]
    slides = [text for part in "12" for text in read_labelled(data / f"cad21/train-p{part}.txt")]
    assert [text.genre for text in slides] == ["slides"] * 1241
