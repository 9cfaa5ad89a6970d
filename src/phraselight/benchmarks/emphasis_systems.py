"""Models and their ensembles, scored on a set of labelled texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phraselight.corpora.labelled import LabelledText
from phraselight.corpora.metrics import SHORT_TEXT_MS, match_table, mean_match
from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.emphasis.scorer import MANIFEST, Scores, describe, model_folder
from phraselight.emphasis.tokens import as_typed, plain


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
    kind: str
    recipe: str


@dataclass(frozen=True, eq=False)
class System:
    """One model's scores for each token of `texts`, or the mean of several models'."""

    name: str
    texts: Sequence[LabelledText]
    scores: Sequence[Scores]
    recipes: tuple[str, ...] = ()

    @cached_property
    def table(self) -> NDArray[np.float64]:
        return match_table([text.shares for text in self.texts], self.scores, SHORT_TEXT_MS)

    @property
    def mean(self) -> float:
        return mean_match(self.table)


def find_models(names: Sequence[str]) -> list[Model]:
    """Each name is "bundled", a model's folder, or a folder of models' folders."""
    folders: dict[Path, Path] = {}
    for folder in map(model_folder, names or ["bundled"]):
        inside = sorted(path.parent for path in folder.glob(f"[!.]*/{MANIFEST}"))
        for found in inside if inside and not (folder / MANIFEST).is_file() else [folder]:
            folders.setdefault(found.resolve(), found)
    short = [folder.name for folder in folders]
    models = []
    for folder, given in folders.items():
        manifest = describe(given)
        name = folder.name if short.count(folder.name) == 1 else str(given)
        models.append(Model(name, given, str(manifest.get("kind")), str(manifest.get("recipe"))))
    return models


def averaged(members: Sequence[System], name: str | None = None) -> System:
    if len(members) == 1:
        return members[0]
    joined = np.mean([np.concatenate(member.scores) for member in members], axis=0)
    ends = np.cumsum([len(text.tokens) for text in members[0].texts])
    return System(
        name or " + ".join(member.name for member in members),
        members[0].texts,
        np.split(joined, ends[:-1]),
        tuple(recipe for member in members for recipe in member.recipes),
    )


def every_ensemble(systems: Sequence[System]) -> Iterator[System]:
    for size in range(2, len(systems) + 1):
        yield from map(averaged, combinations(systems, size))


def scores_as_typed(folder: Path, texts: Sequence[LabelledText]) -> list[Scores]:
    """Through `emphasize`, from untokenised text. A token takes its word's score, or else 0."""
    typed = [as_typed(text.tokens) for text in texts]
    results = Emphasizer(folder).emphasize_many(content for content, _ in typed)
    scores = []
    for text, (content, starts), result in zip(texts, typed, results, strict=True):
        letters = np.zeros(len(content), np.float32)
        for word in result.words:
            letters[word.start : word.end] = word.score
        places = zip(starts, map(plain, text.tokens), strict=True)
        best = [letters[start : start + len(token)].max(initial=0) for start, token in places]
        scores.append(np.array(best, np.float32))
    return scores
