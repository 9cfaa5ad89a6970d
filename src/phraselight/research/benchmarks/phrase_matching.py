"""Coding answers with a codebook, finding duplicates, and lists in several languages."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from phraselight.phrases.groups.grouping import group
from phraselight.phrases.views.embedding import normalised
from phraselight.research.benchmarks.phrase_scores import SEEDS, Bench, Labelled
from phraselight.research.datasets.entities import LANGUAGE_SETS
from phraselight.research.results import Cell, ResultTable

_EXAMPLES = (0, 1, 5)
_SHARED_TOPICS = "alarm play_music reminder_update restaurant_reservation update_playlist weather"
"""The classes of `requests` that the lists in other languages also have."""
_ENGLISH_CLASSES, _FOREIGN_SHARE = 30, 0.15
_THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8)


def codebook(bench: Bench, by: str) -> ResultTable:
    phrases, truth, _ = zip(*bench.read("requests"), strict=True)
    unsuited = [mention.phrase for mention in bench.read("requests-none")]
    rows: list[list[Cell]] = []
    for count in _EXAMPLES:
        seeds = SEEDS if count else SEEDS[:1]
        runs = [_code(bench, by, phrases, truth, unsuited, count, seed) for seed in seeds]
        rows.append([str(count), *np.mean(runs, axis=0).tolist()])
    columns = ("Examples a code", "Accuracy", "MiniLM's", "With other", "Lost to other", "Caught")
    method = (
        "A code's name is its label. Examples are drawn from requests, five times, and the other "
        "rows are coded. MiniLM takes the nearest mean of a code's name and examples. With other, "
        "requests-none is mixed in: the last columns are the shares of requests, and of "
        "requests-none, that went there."
    )
    return ResultTable("Coding requests with a codebook", columns, rows, [method])


def _code(
    bench: Bench,
    by: str,
    phrases: Sequence[str],
    truth: Sequence[str],
    unsuited: Sequence[str],
    count: int,
    seed: int,
) -> list[float]:
    codes: dict[str, list[str]] = {name: [] for name in sorted(set(truth))}
    asked, wanted, numbers = [], [], {name: number for number, name in enumerate(codes)}
    for row in np.random.default_rng(seed).permutation(len(phrases)):
        if len(codes[truth[row]]) < count:
            codes[truth[row]].append(phrases[row])
        else:
            asked.append(phrases[row])
            wanted.append(numbers[truth[row]])
    plain = np.array(group(asked, into=codes, by=by).labels)
    mixed = np.array(group([*asked, *unsuited], into=codes, by=by, other=True).labels)
    texts = [text for name, some in codes.items() for text in (name.replace("_", " "), *some)]
    vectors = bench.vectors(bench.embedder("topic"), Labelled([*texts, *asked], ()))
    centres = normalised(vectors[: len(texts)].reshape(len(codes), count + 1, -1).mean(1))
    theirs = (vectors[len(texts) :] @ centres.T).argmax(1)
    suited, strays = mixed[: len(asked)], mixed[len(asked) :]
    hits = (plain == wanted, theirs == wanted, suited == wanted)
    return [float(np.mean(some)) for some in (*hits, suited == len(codes), strays == len(codes))]


def pairwise_f1(truth: Sequence[str], labels: Sequence[int | None]) -> float:
    from sklearn.metrics.cluster import pair_confusion_matrix

    (_, wrong), (missed, right) = pair_confusion_matrix(truth, labels)
    return float(2 * right / max(1, 2 * right + wrong + missed))


def duplicates(bench: Bench) -> ResultTable:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform
    from sklearn.feature_extraction.text import TfidfVectorizer

    phrases, truth, _ = zip(*bench.read("duplicates"), strict=True)

    f1 = partial(pairwise_f1, truth)
    rows: list[list[Cell]] = [
        [
            f"Phraselight, {by}",
            *(f1(group(phrases, by=by, threshold=t).labels) for t in _THRESHOLDS),
        ]
        for by in ("spelling", "auto")
    ]
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5)).fit_transform(phrases)
    distances = squareform((1 - (vectors @ vectors.T).toarray()).clip(0), checks=False)
    for method in ("complete", "average"):
        tree = linkage(distances, method)
        scores = (f1(fcluster(tree, 1 - threshold, "distance")) for threshold in _THRESHOLDS)
        rows.append([f"Character TF-IDF, {method} linkage", *scores])
    note = "Pairwise F1 at each threshold. The peer reads n-grams of 3 to 5 characters, in words."
    return ResultTable("Finding duplicates", ["System", *map(str, _THRESHOLDS)], rows, [note])


def mixed_languages(bench: Bench, by: str) -> ResultTable:
    from sklearn.metrics import adjusted_mutual_info_score as ami

    requests = bench.read("requests")
    others = [mention for name in LANGUAGE_SETS for mention in bench.read(name)]
    systems = {"The language detected": None, "All read as English": "en"}
    scores: dict[str, list[list[float]]] = {title: [] for title in systems}
    for rng in map(np.random.default_rng, SEEDS):
        classes = rng.permutation(sorted({mention.label for mention in requests})).tolist()
        classes = list(dict.fromkeys(_SHARED_TOPICS.split() + classes))[:_ENGLISH_CLASSES]
        english = [mention for mention in requests if mention.label in classes]
        count = round(len(english) * _FOREIGN_SHARE / (1 - _FOREIGN_SHARE))
        foreign = [others[index] for index in rng.permutation(len(others))[:count]]
        phrases, truth, _ = zip(*foreign, *english, strict=True)
        for title, language in systems.items():
            labels = group(phrases, by=by, language=language).labels
            parts = slice(len(foreign)), slice(len(foreign), None)
            scores[title].append([ami(truth[part], labels[part]) for part in parts])
    rows: list[list[Cell]] = [[title, *np.mean(runs, 0).tolist()] for title, runs in scores.items()]
    method = (
        f"AMI with k chosen, on five lists: {_ENGLISH_CLASSES} classes of requests, with "
        f"{_FOREIGN_SHARE:.0%} of the rows drawn from the five lists in other languages."
    )
    columns = ("System", "Rows in other languages", "English rows")
    return ResultTable("Grouping a list in several languages", columns, rows, [method])
