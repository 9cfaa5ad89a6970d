import pandas as pd
import pytest

from phraselight.errors import UsageError
from phraselight.phrases.segments import Segments


def test_values_that_differ_in_case_or_spacing_are_one_segment_and_gaps_another():
    segments = Segments.of(["South", "north ", "", "NORTH", None, "None"], 6)
    assert segments.names == ("South", "north", "(blank)", "None")
    assert segments.mask("North").nonzero()[0].tolist() == [1, 3]


def test_whole_numbers_read_the_same_from_a_column_with_gaps():
    segments = Segments.of(pd.Series([1, None, 2]), 3)
    assert segments.names == ("1", "(blank)", "2")
    assert segments.mask(2).tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("values", "count", "message"),
    [("Wave", 4, "a value for each row"), ([1], 2, "but 1 segment"), (range(1001), 1001, "1,000")],
)
def test_a_wrong_column_is_refused(values, count, message):
    with pytest.raises(UsageError, match=message):
        Segments.of(values, count)
