from hypothesis import given, strategies as st

from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.times import fit

STEPS = st.sampled_from([-0.05, 0, 0.0004, 0.039, 0.04, 0.041, 0.3])


@given(st.lists(st.tuples(STEPS, STEPS), min_size=1, max_size=4), STEPS)
def test_words_are_fitted_the_same_whether_or_not_their_own_times_are_given(steps, spare):
    words, clock = [], 1.0
    for number, (pause, length) in enumerate(steps):
        start = round(clock + pause, 4)
        words.append(TimedWord(number, "go", start, clock := round(start + length, 4)))
    end = max(1.001, round(clock + spare, 3))
    assert fit(words, 1.0, end) == fit(words, 1.0, end, [(w.start, w.end) for w in words])
