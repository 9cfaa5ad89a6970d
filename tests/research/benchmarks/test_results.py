import json

import numpy as np

from phraselight.research.benchmarks.results import as_text, write_results
from phraselight.research.results import ResultTable

TABLE = ResultTable(
    "Scores",
    ["System", "Mean", "Texts"],
    [["a|b", 0.12345, 1200], ["second", None, 3], ["third", float("nan"), "not run"]],
    ["A note."],
)


def test_a_table_prints_as_aligned_markdown():
    assert as_text(TABLE).splitlines() == [
        "Scores",
        "",
        "| System |  Mean |   Texts |",
        "| ------ | ----: | ------: |",
        "| a\\|b   | 0.123 |   1,200 |",
        "| second |     - |       3 |",
        "| third  |     - | not run |",
        "",
        "A note.",
    ]


def test_json_keeps_full_figures_and_says_what_made_them(tmp_path):
    single = ResultTable("NumPy", ["x"], [[np.float32(0.5)]])
    write_results(tmp_path / "out.json", [TABLE, single])
    record = json.loads((tmp_path / "out.json").read_text())
    assert [row[1] for row in record["tables"][0]["rows"]] == [0.12345, None, None]
    assert record["tables"][1]["rows"] == [[0.5]]
    assert record["version"] and record["hardware"]["cores"] >= 1
