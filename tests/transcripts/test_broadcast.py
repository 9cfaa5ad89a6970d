"""The subtitles that we make keep the broadcast rules, or say where they cannot."""

import json
import logging
from itertools import pairwise

from hypothesis import given, strategies as st

from phraselight import Transcript
from tests.transcripts.scripts import cues, outline, spoken

WORDS = (
    "we the bread of New York Dr. Alder thank you 45 minutes rests, wonderfully now. No!".split()
)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(WORDS), st.floats(0.15, 0.9), st.sampled_from([0, 0, 0.2, 0.6, 4])
        ),
        min_size=1,
        max_size=40,
    )
)
def test_any_talk_keeps_the_rules_that_need_no_silence(said):
    words, clock = [], 0.0
    for text, seconds, pause in said:
        words.append((text, round(clock, 2), round(clock + seconds, 2)))
        clock += seconds + pause
    found = Transcript.from_words([words], language="en")
    assert [word.text for word in found.words] == [text for text, _, _ in words]
    for cue, following in pairwise([*found.cues, None]):
        lines, seconds = cue.text.split("\n"), cue.end - cue.start
        assert len(lines) <= 2
        assert max(map(len, lines)) <= 42
        assert seconds <= 7
        gap = round(following.start - cue.end, 3) if following else 9
        assert gap == 0.084 or gap >= 0.5
        assert gap == 0.084 or seconds >= max(5 / 6, len(cue.text) / 20)


def test_a_brief_sentence_comes_early_or_shares_a_cue():
    words = [("Yes.", 5, 5.3), ("We", 5.6, 6), ("did.", 6, 7)]
    assert outline(Transcript.from_words([words])) == [("Yes. We did.", 5, 7)]
    words = [("Yes.", 5, 5.3), ("We", 6, 6.4), ("did.", 6.4, 7)]
    assert outline(Transcript.from_words([words])) == [("Yes.", 5, 5.916), ("We did.", 6, 7)]


def test_a_cue_that_cannot_keep_them_is_reported(mark, load, caplog):
    turns = [("Ann", "Is it far?", 0, 1), ("Bo", "No.", 1, 1.3), ("Ann", "Good.", 1.3, 3)]
    segments = [
        {"speaker": name, "words": [{"word": text, "start": start, "end": end}]}
        for name, text, start, end in turns
    ]
    with caplog.at_level(logging.INFO, "phraselight"):
        mark(json.dumps(segments), "json", "srt")
    assert caplog.messages == [
        "1 of 3 cues could not keep the subtitle rules: under 5/6 s (cue 2).",
        "SRT has no place for speakers' names (Ann, Bo). WebVTT keeps them.",
    ]
    assert load(json.dumps(segments), "json").problems(1) == ["brief"]


def test_a_users_cues_are_flagged_and_left_alone(load):
    given = [("a " * 22 + "b", 0, 1), ("Long.", 1, 9), ("Over it.", 8, 10)]
    found = load(cues(*given), "srt")
    assert outline(found) == given
    assert [found.problems(i) for i in range(3)] == [["fast", "wide"], ["long", "overlap"], []]


def test_a_long_segment_without_word_times_is_cut_inside_its_own_time(load):
    text = "We mix the flour with the water and let the dough rest."
    found = load(json.dumps([{"start": 1, "end": 13, "text": f"{text} {text}"}]), "json")
    assert [cue.text.replace("\n", " ") for cue in found.cues] == [text, text]
    assert (found.cues[0].start, found.cues[1].end) == (1, 13)


def test_cues_that_we_made_can_be_made_shorter(load):
    found = load(spoken("We bake good bread every single day. Come early for it.", pace=1), "json")
    short = found.retype(-1, "Come very early for it.").with_short_cues(3)
    assert max(len(cue.words) for cue in short.cues[:-1]) <= 3
    assert short.cues[-1].text == "Come very early for it."
