"""What every emphasis model is, and how a saved one is opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, require_extra
from phraselight.files.manifest import read_manifest
from phraselight.runtime.threads import in_chunks

Scores = NDArray[np.float32]
Texts = Sequence[Sequence[str]]
"""Texts, each as its tokens."""

BUNDLED = Path(__file__).parent / "bundled"
MANIFEST = "model.json"
FORMAT = 2

_CHUNK_TOKENS = 4000


class Scorer(Protocol):
    """A model that scores each text's tokens, whatever the other texts are.

    It may be called from several threads. No text is empty.
    """

    def score(self, texts: Texts) -> list[Scores]: ...


class Ensemble:
    """The mean of several models' scores."""

    def __init__(self, members: Sequence[Scorer]) -> None:
        self._members = members

    def score(self, texts: Texts) -> list[Scores]:
        return mean_scores([member.score(texts) for member in self._members])


def mean_scores(each: Sequence[Sequence[Scores]]) -> list[Scores]:
    """From each model's scores for some texts, the mean for each text."""
    return [np.mean(scores, axis=0) for scores in zip(*each, strict=True)]


def score_corpus(scorer: Scorer, texts: Texts) -> list[Scores]:
    """Scores for benchmark texts. Models with frozen features take those from the cache."""
    if whole := getattr(scorer, "score_corpus", None):
        return list(whole(texts))
    return list(in_chunks(scorer.score, texts, _CHUNK_TOKENS))


def model_folder(name: str | Path) -> Path:
    """The folder of a model. The name "bundled" is the one inside the package."""
    return BUNDLED if name == "bundled" else Path(name).expanduser()


def describe(folder: Path) -> dict[str, Any]:
    return read_manifest(folder / MANIFEST, FORMAT, "trained emphasis model")


def load_scorer(folder: Path) -> Scorer:
    manifest = describe(folder)
    try:
        match manifest["kind"]:
            case "transformer":
                from phraselight.emphasis.transformer import TransformerScorer

                return TransformerScorer(folder, manifest["window"])
            case "bilstm":
                require_extra("models", f"The model {folder}")
                from phraselight.papers.elbert.bilstm import BiLstmScorer

                return BiLstmScorer(folder, manifest)
            case "crf":
                require_extra("models", f"The model {folder}")
                from phraselight.papers.elbert.crf import CrfScorer

                return CrfScorer(folder, manifest["digest"])
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder / MANIFEST) from error
    raise ModelError(f'{folder} holds an unknown kind of model, "{manifest["kind"]}".')


def damaged(path: Path) -> ModelError:
    problem = "damaged or cut short" if path.exists() else "missing"
    return ModelError(f"{path} is {problem}. Copy the model's folder again, or train it again.")
