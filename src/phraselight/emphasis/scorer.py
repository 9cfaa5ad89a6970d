"""What every emphasis model is, and how a saved one is opened."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from phraselight.emphasis.manifest import MANIFEST, damaged, describe
from phraselight.emphasis.tokens import Prediction, Scores, Texts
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


def predict(scorers: Sequence[Scorer], texts: Texts) -> list[Prediction]:
    """For each text, the mean of the models' scores, and of the links of those that give any."""
    each = [
        scorer.predict(texts)
        if isinstance(scorer, TransformerScorer)
        else [Prediction(scores) for scores in scorer.score(texts)]
        for scorer in scorers
    ]
    return each[0] if len(each) == 1 else [_mean(text) for text in zip(*each, strict=True)]


def _mean(predictions: Sequence[Prediction]) -> Prediction:
    links = [one.links for one in predictions if one.links is not None]
    scores = np.mean([one.scores for one in predictions], axis=0)
    return Prediction(scores, np.mean(links, axis=0) if links else None)


def mean_scores(each: Sequence[Sequence[Scores]]) -> list[Scores]:
    """From each model's scores for some texts, the mean for each text."""
    return [np.mean(scores, axis=0) for scores in zip(*each, strict=True)]


def score_corpus(scorer: Scorer, texts: Texts) -> list[Scores]:
    """Scores for benchmark texts. Models with frozen features take those from the cache."""
    if whole := getattr(scorer, "score_corpus", None):
        return list(whole(texts))
    return list(in_chunks(scorer.score, texts, _CHUNK_TOKENS))


def predict_corpus(scorers: Sequence[Scorer], texts: Texts) -> list[Prediction]:
    """As `predict`, on every core."""
    return list(in_chunks(partial(predict, scorers), texts, _CHUNK_TOKENS))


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
