"""The benchmark, on invented data. Nothing here scores a real model on the real dev set."""

import json
import re
import shutil
from pathlib import Path
from statistics import fmean

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from phraselight import Emphasizer
from phraselight.cli.bench import emphasis
from phraselight.errors import InputError, ModelError, OutputError, UsageError
from phraselight.research.benchmarks import emphasis as benchmark
from phraselight.research.benchmarks.emphasis import bench_emphasis, find_models, scores_as_typed
from phraselight.research.datasets import downloads
from phraselight.research.elbert import published, systems
from phraselight.training import labelled
from phraselight.training.metrics import SLIDE_MS, match_m
from phraselight.training.recipes import RECIPES
from tests.tiny_emphasis import marked_lines, write_marked, write_table, write_voted

pytestmark = pytest.mark.filterwarnings("ignore:.*differs from the published file")
STORED = Path(__file__).parents[2] / "stored" / "emphasis"


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.delenv("PHRASELIGHT_DATA", raising=False)
    monkeypatch.setattr(downloads, "urlopen", lambda address, **_: pytest.fail(address))


@pytest.fixture(autouse=True)
def few_lines(tmp_path, monkeypatch):
    """They are found before the project's own."""
    monkeypatch.chdir(tmp_path)
    for name in ("held-out/lamps", "translated/en"):
        (path := tmp_path / f"data/emphasis/{name}.tsv").parent.mkdir(parents=True)
        write_table(path, [("talk", line) for line in marked_lines(3)])


@pytest.fixture
def folder(tmp_path):
    (short := tmp_path / "data" / "semeval2020").mkdir(parents=True)
    (slides := tmp_path / "data" / "cad21").mkdir()
    odd = "A #set <b> $x$ @ref \"quote \\ **two** ] do n't"
    dev = labelled.read_labelled(write_voted(short / "dev.txt", [odd, *marked_lines(19, seed=5)]))
    perfect = labelled.format_submission(dev, [text.shares for text in dev])
    (short / "dev-scores-iitk.txt").write_text(perfect)
    write_marked(
        short / "test_data.txt", ["", "S_0_0\tTwo\t ", "S_0_1\towls\t ", "", "Q_1_0\tHi\t "]
    )
    for part in (1, 2):
        lines = [f"{line} {line}" for line in marked_lines(30, seed=part)]
        write_voted(slides / f"train-p{part}.txt", lines, slides=True)
    return tmp_path / "data"


@pytest.fixture
def models(tmp_path):
    """The stored models, under the names of the paper's recipes."""
    for recipe, kind in {
        "model-1": "crf",
        "stand-in-4": "crf",
        "stand-in-6": "transformer",
    }.items():
        manifest = shutil.copytree(STORED / kind, tmp_path / "models" / recipe) / "model.json"
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"recipe": recipe}))
    (tmp_path / "models" / "unfinished.checkpoint").mkdir()
    return tmp_path / "models"


def rows(tables, title):
    (table,) = (table for table in tables if title in table.title)
    return {row[0]: dict(zip(table.columns, row, strict=True)) for row in table.rows}


def mean_of(model, texts, ms=(1, 2, 3, 4)):
    loaded = Emphasizer(model)
    scores = [loaded.score_tokens(text.tokens) for text in texts]
    return pytest.approx(fmean(match_m([text.shares for text in texts], scores, ms)))


def test_the_command_prints_the_bundled_models_tables_and_saves_them(folder, tmp_path):
    app = typer.Typer()
    app.command()(emphasis)
    result = CliRunner().invoke(app, ["--data", str(folder), "-o", str(tmp_path / "out.json")])
    assert result.exit_code == 0, result.exception
    assert re.findall(r"\| bundled +\| (tokenised|ALL CAPS|as typed)", result.stdout) == [
        "tokenised",
        "ALL CAPS",
        "as typed",
    ]
    saved = json.loads((tmp_path / "out.json").read_text())["tables"]
    assert all(table["title"] in result.stdout for table in saved)
    assert f"{saved[0]['rows'][0][5]:.3f}" in result.stdout
    assert re.findall(r"\| bundled +\| (speech|all|en) +\| +3 ", result.stdout) == [
        "speech",
        "all",
        "en",
    ]
    assert result.stdout.count("not run") == len(published.DEV)


def test_figures_are_those_of_the_models_as_users_load_them(folder, models):
    report = bench_emphasis([str(models)], data=folder)
    dev = labelled.read_labelled(folder / "semeval2020/dev.txt")
    table = rows(report.tables, "dev set")
    assert table["model-1"]["Mean"] == mean_of(models / "model-1", dev)
    everyone = [model.folder for model in find_models([str(models)])]
    assert table["Mean of all 3 models (stand-in)"]["Mean"] == mean_of(everyone, dev)
    low, high = map(float, table["model-1"]["95% interval"].split(" to "))
    assert low < table["model-1"]["Mean"] < high

    slides = [text for path in folder.glob("cad21/*") for text in labelled.read_labelled(path)]
    expected = mean_of(models / "stand-in-6", labelled.split_fold(slides)[1], SLIDE_MS)
    assert rows(report.tables, "slides")["stand-in-6"]["Mean"] == expected

    difference = rows(report.tables, "Paired")["model-1"]
    assert "IITK" in difference["Minus"]
    assert difference["Difference"] == pytest.approx(table["model-1"]["Mean"] - 1)


def test_the_papers_rows_are_run_not_run_or_stood_in_for(folder, models):
    table = rows(bench_emphasis([str(models)], data=folder).tables, "Table 2")
    dev = labelled.read_labelled(folder / "semeval2020/dev.txt")
    assert table["model-1"]["Mean"] == mean_of(models / "model-1", dev)
    assert table["model-1"]["Paper mean"] == 0.725
    assert {table[name]["Mean"] for name in ("model-6", "model-1 + model-6", "crf")} == {"not run"}
    stand_in = table["model-1 + stand-in-6 (stand-in)"]
    assert stand_in["Mean"] == mean_of([models / "model-1", models / "stand-in-6"], dev)
    assert stand_in["Paper mean"] is None
    assert sum("(stand-in)" in name for name in table) == 4


def test_every_combination_is_ranked_and_said_to_be_picked_on_dev(folder, models, monkeypatch):
    (folder / "semeval2020/dev-scores-iitk.txt").unlink()
    report = bench_emphasis([str(models), "bundled"], data=folder)
    means = [row["Mean"] for row in rows(report.appendix, "Every").values()]
    assert len(means) == 2**4 - 4 - 1
    assert means == sorted(means, reverse=True)
    (best,) = (table for table in report.tables if "out of 11" in table.title)
    assert [row[5] for row in best.rows] == means[:5]
    assert "picked on dev" in best.notes[0]

    monkeypatch.setattr(systems, "MOST_COMBINED", 2)
    assert "Only the 2 best" in str(bench_emphasis([str(models)], data=folder).tables)


def test_a_submission_has_the_mean_score_of_every_test_token(folder, models, tmp_path):
    pair = [str(models / "model-1"), str(models / "stand-in-6")]
    bench_emphasis(pair, data=folder, submission=tmp_path / "out.txt")
    assert re.fullmatch(
        r"\nS_0_0\tTwo\t0\.\d{8}\nS_0_1\towls\t0\.\d{8}\n\nQ_1_0\tHi\t0\.\d{8}\n\n",
        (tmp_path / "out.txt").read_text(),
    )
    expected = Emphasizer(pair).score_tokens(["Two", "owls"])
    assert labelled.read_submission(tmp_path / "out.txt")[0] == pytest.approx(expected, abs=1e-6)


def test_the_figure_has_a_shaded_column_for_each_system(folder, models, tmp_path):
    bench_emphasis([str(models / "model-1")], data=folder, figure=tmp_path / "two.png")
    bench_emphasis([str(models)], data=folder, figure=tmp_path / "three.png")
    with Image.open(tmp_path / "two.png") as two, Image.open(tmp_path / "three.png") as three:
        assert three.width / two.width == pytest.approx(1.5, abs=0.05)
        last = three.convert("RGB").crop((three.width * 2 // 3, 0, *three.size))
    assert (255, 138, 61) in {color for _, color in last.getcolors(1 << 20)}


def test_as_typed_each_token_takes_its_words_score():
    tokens = ("``", "Do", "n't", "pay", "$", "5", "-LRB-", "ever", "-RRB-", "''")
    (scores,) = scores_as_typed(
        Emphasizer(STORED / "transformer"), [labelled.LabelledText(tokens, ())]
    )
    result = Emphasizer(STORED / "transformer").emphasize('"Don\'t pay $5 (ever)"')
    dont, pay, price, ever = (word.score for word in result.words)
    assert scores.tolist() == [0, dont, dont, pay, price, price, 0, ever, 0, 0]


def test_models_with_the_same_folder_name_are_told_apart(models, tmp_path):
    twin = shutil.copytree(models / "model-1", tmp_path / "model-1")
    names = [model.name for model in find_models([str(twin), str(models), str(twin)])]
    assert names == [str(twin), str(models / "model-1"), "stand-in-4", "stand-in-6"]


def test_mistakes_are_reported_before_any_scoring(folder, tmp_path, monkeypatch):
    monkeypatch.delattr(benchmark, "load_scorer")
    with pytest.raises(UsageError, match=r"\.png, \.svg or \.pdf"):
        bench_emphasis(data=folder, figure=tmp_path / "figure.gif")
    with pytest.raises(OutputError, match="is a folder"):
        bench_emphasis(data=folder, submission=tmp_path)
    with pytest.raises(ModelError, match="is not a trained emphasis model"):
        bench_emphasis([str(folder)], data=folder)
    (folder / "semeval2020/dev-scores-iitk.txt").write_text("Q_0_0\tA\t0.5\n")
    with pytest.raises(InputError, match="a score for each dev token"):
        bench_emphasis(data=folder)


def test_every_recipe_of_the_paper_has_a_row():
    listed = {name for names in published.DEV for name in names} | set(published.BASELINES)
    assert listed | set(published.STAND_INS.values()) == RECIPES.keys() - {"finetune", "distil"}
