"""Phrases to pictures, vectors, groups and each of the paper's tables, on tiny random weights."""

import json
from types import SimpleNamespace

import pytest

from phraselight.phrases.views.catalog import MPNET, VIEWS
from phraselight.research.benchmarks import phrase_matching, phrase_scores, phrase_teaching
from phraselight.research.datasets.entities import (
    ENTITY_SETS,
    EVERYDAY_SETS,
    LANGUAGE_SETS,
    TUNING_SETS,
)
from phraselight.research.visual.tables import TABLES

PERFECT = {"acc": 1, "nmi": 1}
_KINDS = ("clip", "siglip", "vit", "uctopic", "luke", "roberta", "distilbert", "mpnet")


@pytest.fixture
def bench(cli, tiny, tmp_path, monkeypatch):
    """Runs the command on two mentions a set, with a tiny model for every hub id."""
    monkeypatch.delenv("PHRASELIGHT_DATA", raising=False)
    monkeypatch.setattr(phrase_scores, "SEEDS", range(1))
    tagged = "sea B-{}\nand O\nlamps B-{}\n"
    spans = {"sentences": [["sea", "lamps"]], "ner": [[[0, 0, "Disease"], [1, 1, "Chemical"]]]}
    contents = {
        "conll2003": tagged.format("PER", "LOC"),
        "bc5cdr": json.dumps(spans),
        "wnut2017": tagged.format("person", "product"),
        "mitmovie": tagged.format("ACTOR", "SONG"),
    }
    files = {f"{n}/{file}": contents[n] for n, entry in ENTITY_SETS.items() for file in entry.files}
    files |= {
        f"tuning/{name}.csv": "phrase,label\nsea,a\nlamps,b\n"
        for name in (*TUNING_SETS, *EVERYDAY_SETS, *LANGUAGE_SETS)
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    ids = {name for view in VIEWS.values() for name in view.models}
    ids = (ids - {""}) | {MPNET, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}
    swaps = {name: tiny(next((kind for kind in _KINDS if kind in name), "bert")) for name in ids}

    def run(*arguments, **changed):
        models = [f"--model={name}={folder}" for name, folder in (swaps | changed).items()]
        generator = ("--generator", f"paper={tiny('generator')}", "--steps", 1)
        output = tmp_path / "out.json"
        flags = (*models, *generator, "--data", tmp_path, "-o", output)
        result = cli("bench", "phrases", *flags, *arguments)
        assert result.code == 0, result.err
        return json.loads(output.read_bytes())["tables"]

    return run


def test_every_row_of_every_table_runs_beside_its_published_figures(bench):
    tables = bench(*(f"--table={name}" for name in TABLES))
    for table, paper in zip(tables, TABLES.values(), strict=True):
        ours, theirs = table["rows"][::2], table["rows"][1::2]
        assert [row[:2] for row in ours] == [[row.title, "measured"] for row in paper.rows]
        # Two phrases in two classes: an encoder is perfect only if it tells them apart.
        assert {(cell["acc"], cell["nmi"]) for row in ours for cell in row[2:]} == {(1, 1)}
        assert [row[2] for row in theirs] == [row.printed.split()[0] for row in paper.rows]
        assert "Unlike the paper" in table["notes"][0]
    assert "acc_deviation" in tables[1]["rows"][0][2]


def test_a_row_without_its_model_says_so_and_the_others_run(bench):
    (table,) = bench("--table=3", **{"openai/clip-vit-base-patch32": "./gone"})
    assert [row[1] for row in table["rows"][::2]] == ["measured"] * 3 + ["not run"] * 3
    assert any("./gone" in note for note in table["notes"][1:])


def test_without_conll_the_other_sets_run_and_there_is_no_mean(bench, tmp_path):
    (tmp_path / "conll2003" / "eng.train").unlink()
    (table,) = bench()
    assert table["rows"][0][2:] == [None, *[PERFECT] * 3, None]
    assert table["rows"][1][-1] == ".740/.442"
    assert "use agreement" in table["notes"][1]


def test_our_tables_run_beside_their_peers(bench, monkeypatch):
    for peer in ("bertopic", "evoc"):
        monkeypatch.setattr(phrase_scores.Bench, peer, lambda _, listed: listed.score([0, 0]))
    names = ("tuning", "everyday", "languages", "context")
    tuning, everyday, languages, context = bench(*(f"--table={n}" for n in names), "--set=wnut2017")
    one_group = {"acc": 0.5, "nmi": 0}
    assert [row[-1] for row in tuning["rows"]] == [PERFECT, one_group, PERFECT, PERFECT, one_group]
    assert [row[-1]["ami"] for row in everyday["rows"]] == [1, 0, 1, 1, 0]
    assert [row[-1] for row in languages["rows"]] == [PERFECT, one_group, PERFECT]
    assert [row[2:5] for row in context["rows"]] == [[None, None, PERFECT]] * 2


def test_the_codebook_and_duplicates_tables_count_what_is_right(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(phrase_matching, "_EXAMPLES", (0, 1))
    contents = {
        "requests": "buy a dog,dogs\nmy dog,dogs\nbus times,buses\nnight bus,buses\n",
        "requests-none": "n/a,none\n",
        "duplicates": "KX-6700 phone,1\nphone kx6700,1\nrye bread,2\nsourdough,2\n",
    }
    for name, rows in contents.items():
        (tmp_path / "tuning" / f"{name}.csv").write_text(f"phrase,label\n{rows}")
    codebook, duplicates = bench("--table=codebook", "--table=duplicates")
    assert [row[:2] + row[3:] for row in codebook["rows"]] == [[n, 1, 1, 0, 1] for n in "01"]
    assert duplicates["rows"][0][1:] == pytest.approx([2 / 3] * 5, abs=0.001)


@pytest.mark.parametrize("flag", ["--table=6", "--set=conll", "--model=clip=./clip", "--model=x"])
def test_a_name_that_nothing_uses_is_refused(cli, flag):
    assert cli("bench", "phrases", flag).code == 2


def test_the_teaching_and_new_topics_tables_count_what_is_right(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(phrase_teaching, "EVERYDAY_SETS", ("requests",))
    monkeypatch.setattr(phrase_teaching, "TUNING_SETS", ())
    monkeypatch.setattr(phrase_teaching, "_DRAWS", range(1))
    rows = (f"{thing} {n},{thing}\n" for thing in ("dog food", "night bus") for n in range(10))
    (tmp_path / "tuning/requests.csv").write_text("".join(["phrase,label\n", *rows]))
    (tmp_path / "tuning/requests-none.csv").write_text("phrase,label\nchess,a\ndog food 3,a\n")
    teaching, new = bench("--table=teaching", "--table=new-topics")
    assert teaching["rows"] == [["requests", 1, 1, 0, 0], ["Mean", 1, 1, 0, 0]]
    assert [row[:2] for row in new["rows"]] == [["10", 0.5], ["16", 0.5]]


def test_rows_cuts_a_list_to_one_seeded_sample():
    rows, bench = list(range(100)), phrase_scores.Bench(rows=10)
    assert bench.sample(rows) == bench.sample(rows, most=50) != rows[:10]
    assert len(set(bench.sample(rows))) == 10
    assert phrase_scores.Bench().sample(rows) == rows


def test_the_mixed_table_scores_each_kind_of_row_apart(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(phrase_matching, "SEEDS", range(1))
    monkeypatch.setattr(phrase_matching, "LANGUAGE_SETS", ("requests-de",))
    things = {"requests": ("my dog is ill", "the bus is late"), "requests-de": ("Hund", "Bus")}
    for name, texts in things.items():
        rows = (f"{text} {n},{text}\n" for text in texts for n in range(20))
        (tmp_path / f"tuning/{name}.csv").write_text("".join(["phrase,label\n", *rows]))

    def lumps_the_foreign_rows_in_english(phrases, by, language):
        labels = [p.rpartition(" ")[0] if " is " in p or not language else "" for p in phrases]
        return SimpleNamespace(labels=labels)

    monkeypatch.setattr(phrase_matching, "group", lumps_the_foreign_rows_in_english)
    (table,) = bench("--table=mixed")
    assert [row[1:] for row in table["rows"]] == [[1, 1], [0, 1]]
