"""How well `code` codes and counts, beside the usual recipes, and how fast it is."""

import csv
import random
import time
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from phraselight.coding.codebook import CodedRows, split_names
from phraselight.coding.result import Coding
from phraselight.coding.starting import cache_for, start
from phraselight.coding.state import Rows
from phraselight.errors import require_extra
from phraselight.files.tables import read_table
from phraselight.phrases.views.embed import embed
from phraselight.research.benchmarks.timing import GROWTH, Workspace, growth, rounded
from phraselight.research.datasets.downloads import data_file
from phraselight.research.results import Cell, ResultTable

SETS = ("coded-laptops", "coded-requests", "coded-survey")
_CODED = (50, 200, 1000)
_SAMPLES, _SAMPLE_SIZE = 10, 200


class CodedSet(NamedTuple):
    texts: list[str]
    codes: list[list[str]]

    @classmethod
    def read(cls, name: str, data: Path | None) -> "CodedSet":
        table = read_table(data_file(f"tuning/{name}.csv", data), header=True)
        return cls(table.texts("phrase"), list(map(split_names, table.texts("codes"))))


class _Trials:
    """One set, encoded once and coded from many samples."""

    def __init__(self, coded_set: CodedSet) -> None:
        self.texts, self._codes = coded_set
        self._rows = Rows.of(self.texts, None, None)
        self._cache = cache_for(self._rows, "en")
        self._codebook = CodedRows(dict(enumerate(self._codes))).codes()
        self.truth = self.matrix(self._codes)

    def matrix(self, codes: Sequence[Sequence[str]]) -> Any:
        return np.array([[code.name in row for code in self._codebook] for row in codes])

    def coding(self, rows: Sequence[int]) -> Coding:
        own = CodedRows({row: self._codes[row] for row in rows})
        return start(self._rows, self._codebook, own, self._cache)


def bench_coding(data: Path | None = None) -> list[ResultTable]:
    require_extra("models", "Running the peers")
    sets = {name: _Trials(CodedSet.read(name, data)) for name in SETS}
    return [_accuracy(sets), _shares(sets)]


def _accuracy(sets: dict[str, _Trials]) -> ResultTable:
    scores: dict[str, list[float]] = {}
    for trials in sets.values():
        recipes = _peers(trials.texts)
        for count in _CODED:
            ours = trials.matrix(trials.coding(range(count)).codes)
            found = {
                name: _one_vs_rest(*how, trials.truth[:count]) for name, how in recipes.items()
            }
            for name, chosen in ({"Phraselight": ours} | found).items():
                scores.setdefault(name, []).append(_f1(chosen[count:], trials.truth[count:]))
    grids = {name: np.reshape(values, (len(sets), -1)) for name, values in scores.items()}
    rows: list[list[Cell]] = [[name, *grid.mean(0).tolist()] for name, grid in grids.items()]
    rows += [
        [f"Phraselight, {name}", *own.tolist()]
        for name, own in zip(sets, grids["Phraselight"], strict=True)
    ]
    note = (
        "The first rows of each set are coded, and the others scored. "
        "All know the codebook, and give each row its best code."
    )
    columns = ["System", *(f"{count:,} coded" for count in _CODED)]
    return ResultTable("Coding answers: mean micro F1", columns, rows, [note])


def _peers(texts: list[str]) -> dict[str, tuple[Any, Any]]:
    """Each recipe's classifier and features."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    terms = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    regression = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
    return {
        "TF-IDF and a linear SVM": (LinearSVC(class_weight="balanced"), terms),
        "Logistic regression on MiniLM": (regression, embed(texts, by="topic")),
    }


def _one_vs_rest(classifier: Any, features: Any, truth: Any) -> Any:
    scores = np.full((features.shape[0], truth.shape[1]), -np.inf)
    for code in np.flatnonzero(truth.any(0)):
        with warnings.catch_warnings(action="ignore"):
            classifier.fit(features[: len(truth)], truth[:, code])
        scores[:, code] = classifier.decision_function(features)
    return (scores > 0) | (scores == scores.max(1, keepdims=True))


def _f1(chosen: Any, truth: Any) -> float:
    return float(2 * (chosen & truth).sum() / (chosen.sum() + truth.sum()))


def _shares(sets: dict[str, _Trials]) -> ResultTable:
    rows: list[list[Cell]] = []
    for name, trials in sets.items():
        truth, runs = trials.truth.mean(0), []
        for seed in range(_SAMPLES):
            sample = random.Random(seed).sample(range(len(trials.texts)), _SAMPLE_SIZE)
            coding = trials.coding(sample)
            share, low, high = np.transpose([(r.share, r.low, r.high) for r in coding.summary()])
            estimates = share, trials.truth[sample].mean(0), trials.matrix(coding.codes).mean(0)
            errors = [np.abs(estimate - truth) for estimate in estimates]
            runs.append(np.mean([*errors, (low <= truth) & (truth <= high), high - low], 1))
        rows.append([name, *(rounded(100 * figure, 2) for figure in np.mean(runs, 0).tolist())])
    columns = ["Set", "Our error", "The sample's", "Counting codes", "Intervals that hold", "Width"]
    note = f"Percentage points, as means over codes and {_SAMPLES} random samples."
    return ResultTable(f"Shares from {_SAMPLE_SIZE} coded rows", columns, rows, [note])


def speed(workspace: Workspace) -> ResultTable:
    timings = {}
    for count in (workspace.size(2000), 10 * workspace.size(2000)):
        file, answers = workspace.folder / "answers.csv", _many(workspace, count)
        with file.open("w", encoding="utf-8", newline="") as stream:
            cells = ["; ".join(codes) for codes in answers.codes]
            csv.writer(stream).writerows(
                [("phrase", "own"), *zip(answers.texts, cells, strict=True)]
            )
        timings[f"code, {count:,} answers"] = workspace.run(
            "phraselight", "code", file, "--coded", "own"
        )
    grouping = workspace.run("phraselight", "group", file)
    ratio = [*timings.values()][-1].seconds / grouping.seconds
    coding = _Trials(answers).coding([row for row, codes in enumerate(answers.codes) if codes])
    started = time.perf_counter()
    coding.correct(0, []).learn().summary()
    notes = [
        f"A twentieth of the answers are coded. `group` takes {grouping.seconds:.1f} s and "
        f"{grouping.megabytes} MB on the larger file, so `code` takes {ratio:.2f} times as long.",
        f"Once they are encoded, `learn` takes {time.perf_counter() - started:.2f} s.",
    ]
    return ResultTable("Coding, from process start to the last row", GROWTH, growth(timings), notes)


def _many(workspace: Workspace, count: int) -> CodedSet:
    """Real reviews, with every fourth word swapped at random, so that hardly a clause repeats."""
    texts, codes = CodedSet.read(SETS[0], workspace.data)
    rng, words, varied = random.Random(0), " ".join(texts).split(), []
    for row in range(count):
        own = texts[row % len(texts)].split()
        swapped = (
            rng.choice(words) if n % 4 == 1 and w.isalpha() else w for n, w in enumerate(own)
        )
        varied.append(" ".join(swapped))
    return CodedSet(varied, [codes[row % len(codes)] * (row < count // 20) for row in range(count)])
