import warnings
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from phraselight.errors import InputError, PhraselightError
from phraselight.speech.script import Script
from phraselight.transcripts.transcript import Transcript

SENTENCES = [
    "The ferry leaves at noon today.",
    "The cafe on the top deck is closed.",
    "The crew will check every ticket.",
    "Bring a warm coat.",
    "Dogs must stay on a lead.",
]
TEXT = " ".join(SENTENCES)


def followed(script, said):
    """Each shown word with its place among those said, which are 0.5 s apart; and the report."""
    tokens = [(f" {word}", n / 2, n / 2 + 0.45) for n, word in enumerate(said.split())]
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        timed = Script(script).timed(Transcript.from_words([tokens]), Path("a.mp4"))
    words = Transcript.from_words(timed).words
    return [(w.text, round(2 * w.start, 1)) for w in words], "".join(str(n.message) for n in notes)


def places(text):
    return [(word, n) for n, word in enumerate(text.split())]


def test_names_and_numbers_are_spelt_as_in_the_script():
    script = "Siobhan Okonkwo paid $25 for Kaffeva ice cream in 1984, on the twenty-first."
    said = "Shavon Okonko paid twenty five for cafe va icecream in nineteen eighty four on the 21st"
    words, report = followed(script, said)
    assert [text for text, _ in words] == script.split()
    assert [at for _, at in words] == pytest.approx(
        [0, 1, 2, 3, 5, 6, 8, 8.4, 9, 10, 13, 14, 15], abs=0.1
    )
    assert not report


@given(st.lists(st.booleans(), min_size=5, max_size=5).filter(lambda kept: sum(kept) > 1))
def test_skipped_sentences_are_left_out_and_reported(kept):
    said = " ".join(sentence for sentence, is_said in zip(SENTENCES, kept, strict=True) if is_said)
    words, report = followed(TEXT, said.lower().replace(".", ""))
    assert words == places(said)
    assert bool(report) != all(kept)
    if kept == [True, False, True, True, True]:
        assert f'0:03 skipped "{SENTENCES[1]}"' in report


@pytest.mark.parametrize("instead", [0, 1])
def test_an_ad_lib_is_shown_as_heard_and_reported(instead):
    aside = "By the way, my sister says the view is great."
    said = " ".join([SENTENCES[0], aside, *SENTENCES[1 + instead :]])
    words, report = followed(TEXT, said)
    assert words == places(said)
    assert f'added "{aside}"' in report
    assert ("skipped" in report) == instead


def test_a_filler_or_a_word_that_was_never_said_moves_no_other():
    said = "um the ferry uh leaves at noon today"
    words, _ = followed("The old ferry leaves promptly at noon today.", said)
    assert [text for text, _ in words] == "The old ferry leaves promptly at noon today.".split()
    assert [at for text, at in words if text not in ("old", "promptly")] == [1, 2, 4, 5, 6, 7]


def test_headings_labels_and_directions_are_not_shown():
    script = f"# Intro\n\nHOST: {SENTENCES[0]} [waves]\n\n- {SENTENCES[3]}\n"
    said = f"{SENTENCES[0]} {SENTENCES[3]}"
    assert followed(script, said)[0] == places(said)


def test_stars_in_a_script_stress_a_word():
    heard = Transcript.from_words([[(" bring", 0, 1), (" a", 1, 2), (" coat", 2, 3)]])
    words = Transcript.from_words(Script("Bring a **coat**.").timed(heard, Path())).words
    assert [(w.text, w.emphasized) for w in words] == [
        ("Bring", False),
        ("a", False),
        ("coat.", True),
    ]


def test_a_script_without_spaces_is_followed():
    heard = [(c, n, n + 1) for n, c in enumerate("地図はグーグルで調べました")]
    timed = Script("地図はグーグルで調べました。").timed(Transcript.from_words([heard]), Path())
    (*_, last) = words = Transcript.from_words(timed).words
    assert ("".join(w.space + w.text for w in words).strip(), last.end) == (
        "地図はグーグルで調べました。",
        13,
    )


def test_the_script_of_another_recording_is_refused():
    other = "The best way to bake a loaf is on a stone. The oven must be hot, and the dough cold."
    with pytest.raises(InputError, match=r"is not the script of a\.mp4"):
        followed(other, TEXT)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_file_as_people_save_it_reads_the_same(tmp_path, encoding, end):
    (path := tmp_path / "SCRIPT.TXT").write_bytes(end.join(SENTENCES).encode(encoding))
    assert followed(path, TEXT) == followed(str(path), TEXT) == (places(TEXT), "")


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.txt", "gone.txt"), ("a.srt", "not plain text"), (" \n…", "no words")],
)
def test_what_is_no_script_is_refused(name, message):
    with pytest.raises(PhraselightError, match=message):
        Script(name)
