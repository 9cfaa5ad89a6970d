"""The recipes that make an ONNX model: `finetune` and `distil`."""

import math
from collections.abc import Sequence
from pathlib import Path

from phraselight.emphasis.manifest import describe
from phraselight.emphasis.pieces import PieceEncoder
from phraselight.emphasis.scorer import model_folder
from phraselight.errors import UsageError, spell
from phraselight.runtime import devices, vocabulary
from phraselight.runtime.revision import revision
from phraselight.text.language import ENGLISH
from phraselight.training.distil import student_texts, with_links
from phraselight.training.export import export, restore
from phraselight.training.finetune import (
    Hyperparameters,
    default_rate,
    finetune,
    from_base,
    without_dropout,
)
from phraselight.training.labelled import LabelledText
from phraselight.training.network import EmphasisNetwork
from phraselight.training.pruning import keep_layers, prune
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
    without_dropout(network)
    rate = run.settings.learning_rate or default_rate(network) * 1.5
    # A ranking loss would take every small lead in those scores for a certainty.
    chosen = Hyperparameters(run.settings.epochs or 3, 2 * _BATCH_PIECES, rate, ranking=0.0)
    _train(run, network, pieces, texts, chosen, origin | notes)


def _start(run: TrainingRun) -> tuple[EmphasisNetwork, PieceEncoder, dict[str, object]]:
    settings = run.settings
    origin: dict[str, object]
    if settings.start_from is not None:
        folder = model_folder(settings.start_from)
        earlier = describe(folder)
        origin = {key: earlier.get(key) for key in ("base", "revision")}
        origin["started_from"] = Path(settings.start_from).name
        origin["genres"] = sorted({*earlier.get("genres", ()), *(t.genre for t in run.texts)})
        network, pieces = restore(folder)
    else:
        base = settings.base or (vocabulary.BASE if settings.shared_vocabulary else SMALL_BASE)
        network, pieces = from_base(base, settings.seed)
        origin = {"base": base, "revision": revision(base)}
        if any(text.language != ENGLISH for text in run.texts):
            pieces = PieceEncoder(pieces.tokenizer, pieces.window, multilingual=True)
    if settings.shared_vocabulary:
        if origin["base"] != vocabulary.BASE:
            rule = f"is only for models made from {vocabulary.BASE}. Leave it out."
            raise UsageError(f"{spell('shared_vocabulary')} {rule}", option="shared_vocabulary")
        shared = vocabulary.load_vocabulary()
        network.use_vocabulary(shared)
        pieces = PieceEncoder(shared.tokenizer, pieces.window, multilingual=True)
    if settings.layers:
        keep_layers(network, settings.layers)
    return network, pieces, origin


def _train(
    run: TrainingRun,
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    texts: Sequence[LabelledText],
    chosen: Hyperparameters,
    origin: dict[str, object],
) -> None:
    settings = run.settings
    texts = with_links(texts, [*filter(None, [settings.start_from]), *settings.teacher])
    network.to(devices.choose_device(settings.device))
    sample = [text.tokens for text in texts]
    if settings.prune:
        prune(network, pieces, sample, settings.prune)
    finetune(network, pieces, texts, run, chosen)
    notes = run.notes(**origin, epochs=chosen.epochs, learning_rate=round(chosen.rate, 7))
    shared = vocabulary.load_vocabulary() if settings.shared_vocabulary else None
    int8 = not settings.float32
    export(network, pieces, run.output, notes, int8=int8, sample=sample, shared=shared)
