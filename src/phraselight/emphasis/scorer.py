"""What every emphasis model is, and how a saved one is opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from phraselight.emphasis.manifest import MANIFEST, damaged, describe
from phraselight.emphasis.tokens import Scores, Texts
from phraselight.emphasis.transformer import TransformerScorer
from phraselight.errors import ModelError, require_extra
from phraselight.runtime.threads import in_chunks

BUNDLED = Path(__file__).parent / "bundled"
MULTILINGUAL = BUNDLED / "multilingual"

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
    """The folder of a model. The names "bundled" and "multilingual" are those in the package."""
    # A user's own model of the second name comes first, as it is the older.
    if name == "multilingual" and not Path(name, MANIFEST).is_file():
        return MULTILINGUAL
    return BUNDLED if name == "bundled" else Path(name).expanduser()


def load_scorer(folder: Path) -> Scorer:
    manifest = describe(folder)
    try:
        if (kind := manifest["kind"]) == "transformer":
            return TransformerScorer(folder, manifest)
        if kind in ("bilstm", "crf"):
            require_extra("models", f"The model {folder}")
            from phraselight.emphasis.elbert import bilstm, crf

            return (crf.CrfScorer if kind == "crf" else bilstm.BiLstmScorer)(folder, manifest)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder / MANIFEST) from error
    raise ModelError(f'{folder} holds an unknown kind of model, "{kind}".')
