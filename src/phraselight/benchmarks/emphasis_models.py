"""The models that the emphasis benchmark is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phraselight.corpora.labelled import LabelledText
from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.emphasis.manifest import MANIFEST, describe
from phraselight.emphasis.scorer import Scores, model_folder
from phraselight.emphasis.tokens import as_typed, plain


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
    kind: str
    recipe: str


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
