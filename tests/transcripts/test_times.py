"""A bad time harms only its own word."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings, strategies as st

from phraselight import PhraselightWarning
from tests.transcripts.scripts import case, cues, events, lit, said, timed

pytestmark = pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")

NAMES = ["oak", "ash", "elm", "fir", "yew", "box", "bay", "fig", "gum", "tea", "rye", "oat"]


@pytest.fixture
def repaired(mark):
    def call(content, suffix, **options):
        with pytest.warns(PhraselightWarning, match="negative, of no length or out of order"):
            script = mark(content, suffix, "ass", top=0, **options)
        assert all(one.start < one.end <= other.start for one, other in pairwise(events(script)))
        return script

    return call


def test_a_cue_of_no_length_borrows_from_its_neighbours(repaired):
    script = repaired(case("zero-length.srt"), "srt")
    assert said(script) == "Fresh bread is baked every single morning in our oven"
    assert min(event.duration for event in events(script)) > 300
    assert (events(script)[0].start, events(script)[-1].end) == (0, 4000)


def test_a_wild_time_harms_only_its_own_words(repaired):
    fresh, bread, today, *rest = lit(repaired(case("wild-time.json"), "json"))
    assert [fresh, *rest] == [("Fresh", 0, 1000), ("Come", 2000, 2400), ("early", 2400, 3000)]
    assert (bread[:2], today[0], today[2]) == (("bread", 1000), "today.", 2000)
    assert 1300 < today[1] < 1700


def test_negative_times_are_left_as_written_when_marking(mark):
    content = case("negative-time.srt")
    with pytest.warns(PhraselightWarning, match="left as they were written"):
        marked = mark(content, "srt")
    assert b"<b>" in marked
    assert marked.replace(b"<b>", b"").replace(b"</b>", b"") == content


@pytest.mark.parametrize(
    "clock", ["-00:00:00,500", "00:00:-1,500", "00:00:00,-500", "-1:59:59,500"]
)
def test_a_cue_that_starts_before_zero_is_shown_from_the_start(repaired, clock):
    script = repaired(f"1\n{clock} --> 00:00:01,000\nWe won\n", "srt")
    assert [(event.start < 50, event.end) for event in events(script)] == [(True, 1000)]


@pytest.mark.parametrize("index", [0, 1, 5, 10])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda start, end: (start, end + 70),
        lambda start, end: (start + 70, end),
        lambda start, end: (start + 15, end + 15),
        lambda start, end: (start + 3600, end + 3600),
        lambda start, end: (-start - 1, -end - 1),
        lambda start, end: (0, 0),
        lambda start, end: (start, start),
        lambda start, end: (start, 0),
        lambda start, end: (1e99, 1e99),
    ],
)
def test_one_bad_word_moves_no_other(load, spoil, index):
    words = [(name, 3 + n / 2, 3.5 + n / 2) for n, name in enumerate(NAMES)]
    given = [(w[0], *spoil(*w[1:])) if w == words[index] else w for w in words]
    with pytest.warns(PhraselightWarning, match=f'a time that is .*at "{NAMES[index]}"'):
        found = load(timed(*given), "json").words
    del words[index]
    assert [(w.text, w.start, w.end) for w in found if w.text != NAMES[index]] == words
    assert found[index].end - found[index].start >= 0.1


@pytest.mark.parametrize("index", [1, 2, 3])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda start, end: (0, end),
        lambda start, end: (0, 0),
        lambda start, end: (start, end + 600),
        lambda start, end: (start + 600, end),
        lambda start, end: (start + 25, end + 25),
        lambda start, end: (end, start),
    ],
)
@pytest.mark.parametrize("suffix", ["srt", "json"])
def test_one_bad_cue_moves_no_later_one(load, recwarn, suffix, spoil, index):
    times = [spoil(2 * n, 2 * n + 2) if n == index else (2 * n, 2 * n + 2) for n in range(6)]
    given = [(f"the {NAMES[n]} grows well here", *time) for n, time in enumerate(times)]
    segments = [{"text": text, "start": start, "end": end} for text, start, end in given]
    found = load(cues(*given) if suffix == "srt" else json.dumps(segments), suffix)
    starts = [cue.start for cue in found.cues]
    assert starts[index - 1] <= starts[index] < starts[index + 1]
    del starts[index], times[index]
    assert starts == [start for start, _ in times]


def test_someone_who_speaks_over_another_is_no_restart(load, recwarn):
    times = [(0, 5), (5, 10), (10, 15), (4, 14), (15, 20), (20, 25)]
    given = [(f"{NAMES[n]} grows here " * 4, *time) for n, time in enumerate(times)]
    assert load(cues(*given), "srt").cues[-1].end == 25


def test_a_word_far_outside_its_segment_is_brought_back(repaired):
    words = [
        {"word": w, "start": a, "end": a + 1} for w, a in [("oak", 0), ("ash", 1), ("elm", 90)]
    ]
    segment = {"start": 0, "end": 3, "words": words}
    assert lit(repaired(json.dumps([segment]), "json"))[-1][:2] == ("elm", 2000)


@pytest.mark.parametrize("step", [10, 15, 30])
def test_times_that_restart_with_each_chunk_go_on_from_its_end(repaired, step):
    text = "{} grows well here and there and in many other places".format
    chunks = [
        {"text": text(name), "timestamp": [n * step % 30, n * step % 30 + step]}
        for n, name in enumerate(NAMES[:6])
    ]
    script = repaired(json.dumps({"chunks": chunks}), "json")
    starts = [event.start / 1000 for event in events(script) if event.plaintext[:3] in NAMES]
    assert starts == [n * step for n in range(6)]


def test_word_times_that_restart_go_on_too(repaired):
    script = repaired(timed(*((name, n % 6, n % 6 + 1) for n, name in enumerate(NAMES))), "json")
    assert lit(script) == [(name, 1000 * n, 1000 * n + 1000) for n, name in enumerate(NAMES)]


def test_word_times_may_count_from_their_segment(mark):
    words = [{"word": "oak", "start": 0, "end": 1}, {"word": "ash", "start": 1, "end": 2}]
    script = mark(json.dumps([{"start": 40, "end": 42, "words": words}]), "json", "ass", top=0)
    assert lit(script) == [("oak", 40_000, 41_000), ("ash", 41_000, 42_000)]


def test_a_cue_with_a_wild_hour_stays_in_its_place(repaired):
    content = cues(("an oak", 0, 2), ("an ash", 3602, 3604), ("an elm", 4, 6), ("a fir", 6, 8))
    assert said(repaired(content, "srt")) == "an oak an ash an elm a fir"


def test_a_time_that_is_no_number_harms_only_its_word(repaired):
    script = repaired(timed(("oak", 0, 1), ("ash", "n/a", 2), ("elm", 2, 3)), "json")
    assert [start for _, start, _ in lit(script)] == [0, 1300, 2000]


def test_a_wild_time_at_the_very_end_is_brought_back(repaired):
    script = repaired(timed(("oak", 0, 1), ("ash", 1, 2), ("elm", 70, 71)), "json")
    assert lit(script)[-1][:2] == ("elm", 2000)
    script = repaired(cues(("an oak", 0, 2), ("an ash", 2, 4), ("an elm", 3604, 3606)), "srt")
    assert events(script)[-1].end < 6000


def test_cues_that_are_only_listed_out_of_turn_are_sorted(mark):
    content = cues(("an oak", 0, 2), ("an elm", 4, 6), ("a fir", 6, 8), ("an ash", 2, 4))
    assert said(mark(content, "srt", "ass")) == "an oak an ash an elm a fir"


def test_cues_that_overlap_take_turns_without_a_warning(mark):
    content = cues(("An oak.", 0, 4), ("An ash.", 2, 6), ("An elm.", 6, 8), ("A yew!!", 6, 8))
    times = [(event.start, event.end) for event in events(mark(content, "srt", "ass"))]
    assert times == [(0, 2000), (2000, 6000), (6000, 7000), (7000, 8000)]


any_time = st.one_of(
    st.integers(0, 8).map(float),
    st.floats(-5, 40).map(lambda time: round(time, 3)),
    st.sampled_from([0.0, 0.001, 70.0, 3600.0, 1e6]),
)


@settings(max_examples=150)
@given(
    times=st.lists(st.tuples(any_time, any_time), min_size=1, max_size=6),
    form=st.sampled_from(["srt", "segments", "words", "both", "gaps"]),
    data=st.data(),
)
def test_whatever_the_times_each_word_comes_once_in_order_without_overlap(
    mark, recwarn, times, form, data
):
    pairs = [NAMES[2 * n : 2 * n + 2] for n in range(len(times))]
    loose = st.one_of(any_time, st.sampled_from([None, float("nan"), float("inf"), -1e300]))
    segments = [
        {"text": " ".join(pair), "start": start, "end": end}
        for pair, (start, end) in zip(pairs, times, strict=True)
    ]
    for pair, segment in zip(pairs, segments, strict=True) if form in ("both", "gaps") else ():
        time = loose if form == "gaps" else any_time
        segment["words"] = [
            {"word": word, "start": data.draw(time), "end": data.draw(time)} for word in pair
        ]
    if form == "srt":
        script = mark(cues(*(tuple(segment.values()) for segment in segments)), "srt", "ass", top=0)
    elif form == "words":
        pairs = [[name] for name in NAMES[: len(times)]]
        script = mark(
            timed(*((*p, *t) for p, t in zip(pairs, times, strict=True))), "json", "ass", top=0
        )
    else:
        script = mark(json.dumps(segments), "json", "ass", top=0)
    expected, found = [word for pair in pairs for word in pair], said(script).split()
    # SRT cues that are merely listed out of turn are played by their times.
    by_time = [word for _, pair in sorted(zip(times, pairs, strict=True)) for word in pair]
    assert found == expected or (form == "srt" and found == by_time)
    edges = [0, *(time for event in events(script) for time in (event.start, event.end))]
    assert edges == sorted(edges)
    assert min(event.duration for event in events(script)) >= 30
