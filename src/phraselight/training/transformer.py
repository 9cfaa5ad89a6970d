"""The recipes that make an ONNX model: `finetune` and `distil`."""

import math
from collections.abc import Sequence
from pathlib import Path

from torch.nn import Dropout

from phraselight.corpora.labelled import LabelledText
from phraselight.emphasis.manifest import describe
from phraselight.emphasis.pieces import PieceEncoder
from phraselight.emphasis.scorer import model_folder
from phraselight.runtime import devices
from phraselight.runtime.revision import revision
from phraselight.training.distil import student_texts
from phraselight.training.export import export, restore
from phraselight.training.finetune import Hyperparameters, default_rate, finetune, from_base
from phraselight.training.network import EmphasisNetwork
from phraselight.training.pruning import prune
from phraselight.training.settings import TrainingRun

SMALL_BASE = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH_PIECES = 512


def train_finetune(run: TrainingRun) -> None:
    network, pieces, origin = _start(run)
    tokens = sum(len(text.tokens) for text in run.texts)
    # A small file gets smaller batches and more passes, so that it still takes enough steps.
    batch = _BATCH_PIECES if tokens > 10_000 else _BATCH_PIECES // 4
    epochs = run.settings.epochs or min(12, max(4, math.ceil(100 * batch / tokens)))
    rate = run.settings.learning_rate or default_rate(network)
    _train(run, network, pieces, run.texts, Hyperparameters(epochs, batch, rate, 0.5), origin)


def train_distil(run: TrainingRun) -> None:
    network, pieces, origin = _start(run)
    texts, notes = student_texts(run)
    # Teachers' scores are smooth and plentiful: there is little to overfit.
    for module in network.modules():
        if isinstance(module, Dropout):
            module.p = 0.0
    rate = run.settings.learning_rate or default_rate(network) * 1.5
    # A ranking loss would take every small lead in those scores for a certainty.
    chosen = Hyperparameters(run.settings.epochs or 3, 2 * _BATCH_PIECES, rate, ranking=0.0)
    _train(run, network, pieces, texts, chosen, origin | notes)


def _start(run: TrainingRun) -> tuple[EmphasisNetwork, PieceEncoder, dict[str, object]]:
    if run.settings.start_from is not None:
        folder = model_folder(run.settings.start_from)
        earlier = describe(folder)
        origin = {key: earlier.get(key) for key in ("base", "revision")}
        return *restore(folder), origin | {"started_from": Path(run.settings.start_from).name}
    base = run.settings.base or SMALL_BASE
    return *from_base(base, run.settings.seed), {
        "base": base,
        "revision": revision(base),
    }


def _train(
    run: TrainingRun,
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    texts: Sequence[LabelledText],
    chosen: Hyperparameters,
    origin: dict[str, object],
) -> None:
    settings = run.settings
    network.to(devices.choose_device(settings.device))
    sample = [text.tokens for text in texts]
    if settings.prune:
        prune(network, pieces, sample, settings.prune)
    finetune(network, pieces, texts, run, chosen)
    notes = run.notes(**origin, epochs=chosen.epochs, learning_rate=round(chosen.rate, 7))
    export(network, pieces, run.output, notes, int8=not settings.float32, sample=sample)
