from phraselight.research.benchmarks import transcripts
from phraselight.research.benchmarks.timing import Workspace


def test_simulated_talk_has_the_pace_that_was_asked_for():
    segments = transcripts.talk(["We bake bread, and then we wait."] * 50, 175)
    assert 118 < segments[-1][-1][2] <= 120


def test_screens_are_counted_by_what_is_wrong_with_them():
    turns = [[("Go", 0, 0.1), ("to", 0.1, 0.2)], [("Bed.", 5, 6)]]
    screens, brief, stranded, *_ = transcripts.figures(turns)
    assert (screens, brief.value, stranded.value) == (2, 0, 50)


def test_every_edit_is_timed_at_both_lengths(tmp_path):
    table = transcripts.edits(Workspace(tmp_path, scale=0.005))
    assert [row[0] for row in table.rows] == [
        "retype",
        "retime",
        "split",
        "join",
        "delete",
        "stress",
    ]
    assert all(cell.value > 0 for row in table.rows for cell in row[1:])
