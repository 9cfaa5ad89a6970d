"""Where screens break, and how long they stay."""

import pytest

from phraselight.documents.options import Options
from phraselight.documents.transcript import lay_out, write_captions
from phraselight.transcripts.cue import text_of
from tests.documents.samples import srt
from tests.transcripts.scripts import case, cues, lit, spoken


def texts(transcript, punctuation=True, **options):
    screens = lay_out(transcript, Options(**options), punctuation=punctuation).screens
    return [" ".join(map(text_of, screen.lines)) for screen in screens]


def test_names_and_set_phrases_stay_on_one_screen_that_ends_well(load):
    found = texts(load(case("screens.srt"), "srt"))
    for phrase, count in {
        "Northern New Jersey Transit": 1,
        "New Jersey": 3,
        "the United States of America": 1,
        "thank you": 2,
        "ice cream": 1,
    }.items():
        assert sum(phrase in text for text in found) == count
    assert not {text.split()[-1] for text in found} & {"for", "the", "a", "of", "to", "in", "on"}
    assert {"Not at all", "I said no.", "So did I."} <= set(found)


@pytest.mark.parametrize("content", [case("screens.srt"), srt("Oh. No. Wait. Stop it right now.")])
def test_a_brief_screen_is_joined_or_lent_time(load, content):
    screens = lay_out(load(content, "srt"), Options()).screens
    assert min(screen.end - screen.start for screen in screens) >= 0.5


def test_a_measured_word_is_lit_on_time_on_a_screen_that_came_early(load):
    own, starts = load(cues(("We won. No. Go on.", 0, 3)), "srt"), [0, 0.5, 1, 1.35, 2]
    own = own.with_word_times({w.id: (at, 3) for w, at in zip(own.words, starts, strict=True)})
    assert [(text, start) for text, start, _ in lit(lay_out(own, Options()).text)] == [
        *[("We", 0), ("won.", 500), ("", 840), ("No.", 1000), ("Go", 1350), ("on.", 2000)]
    ]


@pytest.mark.parametrize("preset", ["pop", "punch", "plain"])
def test_a_title_stays_with_its_name_in_any_case(load, preset):
    found = texts(load(case("doctor.srt"), "srt"), preset=preset)
    assert sum("dr. alder" in text.lower() for text in found) == 2


def test_a_number_of_words_that_was_asked_for_is_a_limit(load):
    found = texts(load(case("screens.srt"), "srt"), words=3)
    assert [text for text in found if len(text.split()) > 3 and text.split()[0].islower()] == [
        "thank you so much"
    ]


def test_a_users_line_break_is_kept_on_a_screen(load):
    (screen,) = lay_out(load(srt("New\nYork"), "srt"), Options()).screens
    assert list(map(text_of, screen.lines)) == ["New", "York"]


def test_a_japanese_particle_starts_no_screen(load, recwarn):
    found = texts(load(srt("私は毎朝駅の近くでパンを買って会社に行きます。"), "srt"))
    assert len(found) > 1
    assert not {text[0] for text in found} & set("はのでをに")


def test_a_window_has_the_same_screens_as_the_whole(load):
    given = [(f"Cue {n} has a few words, and then some.", 2 * n, 2 * n + 2.5) for n in range(30)]
    transcript = load(cues(*given), "srt")
    whole, part = (lay_out(transcript, Options(), **at).screens for at in ({}, {"start": 41}))
    assert 0 < len(part) < len(whole)
    assert part == whole[-len(part) :]
    assert part[0].start <= 41


def test_commas_and_full_stops_can_be_left_off(load, recwarn):
    transcript = load(spoken("Well, it costs 1,500.50. At 5 a.m., “yes.” Why? So…", 1), "json")
    plain = "Well it costs 1,500.50 At 5 a.m. “yes” Why? So"
    assert " ".join(texts(transcript, punctuation=False)) == plain
    assert texts(transcript, punctuation=False, preset="clean")[0].endswith("1,500.50")
    written = write_captions(transcript, "srt", Options(), punctuation=False)
    assert " ".join(word.text for word in load(written, "srt").words) == plain
    assert write_captions(transcript, "json", Options(), punctuation=False).count(b"Well,") == 2
    chinese = load(srt("今天，价格很低。"), "srt")
    assert texts(chinese, punctuation=False, preset="plain") == ["今天 价格很低"]
