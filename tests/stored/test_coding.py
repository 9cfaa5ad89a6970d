"""A saved coding, as each release left it, opens whole."""

from pathlib import Path

from phraselight import Coding
from tests.stored.make_coding import TEXTS

STORED = Path(__file__).parent / "coding/format-1"


def test_it_keeps_its_rows_codes_and_sample():
    coding = Coding.load(STORED)
    assert (coding.texts, coding.segments) == (tuple(TEXTS), ("May", "June"))
    assert coding.codes == (("Meals",), ("Staff", "Parking"), (), (), ("Lifts",), ())
    assert coding.coded_by == ("model", "you", None, "model", "you", "you")
    assert coding.sample == {1}
    assert coding.codebook[0] == ("Meals", "Meals and drinks", ())
    staff = coding.summary("June")[1]
    assert (staff.count, staff.share, staff.examples) == (2, 0.16, 2)


def test_it_goes_on_learning():
    found = Coding.load(STORED).learn().assign(["The lifts are out of order", "Tasty meals"])
    assert found.codes == (("Lifts",), ("Meals",))
