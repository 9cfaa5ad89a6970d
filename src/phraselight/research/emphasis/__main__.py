"""`python -m phraselight.research.emphasis STEP WORK DATA SHARE`, which make/emphasis.mk runs."""

import logging
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from phraselight.emphasis.manifest import describe
from phraselight.emphasis.pieces import PieceEncoder
from phraselight.emphasis.transformer import shared_vocabulary
from phraselight.research.datasets import authors
from phraselight.research.emphasis import lessons
from phraselight.research.emphasis.lessons import Folders
from phraselight.runtime.revision import revision
from phraselight.training.export import export, restore
from phraselight.training.finetune import Hyperparameters, finetune, from_base, without_dropout
from phraselight.training.labelled import LabelledText
from phraselight.training.loop import without_denormals
from phraselight.training.marked import from_marks
from phraselight.training.network import EmphasisNetwork
from phraselight.training.pruning import keep_layers
from phraselight.training.settings import Settings, TrainingRun

_PROSE_BASE = "FacebookAI/roberta-base"


def prose(folders: Folders) -> None:
    """The teacher of prose: RoBERTa's lowest nine layers, of which the top five learn."""
    texts = [replace(text, links=()) for text in folders.prose()]
    run = _run(
        "finetune", texts, from_marks(folders.authors(authors.TUNING)), folders.work / "prose"
    )
    network, pieces = from_base(_PROSE_BASE, seed=0)
    keep_layers(network, 9)
    _freeze(network, 4)
    finetune(network, pieces, texts, run, Hyperparameters(3, 384, 7e-5, ranking=0.5))
    notes = run.notes(base=_PROSE_BASE, revision=revision(_PROSE_BASE))
    export(network, pieces, run.output, notes, sample=[text.tokens for text in texts])


def shallow(folders: Folders) -> None:
    """The lowest four layers of the teacher of talk, after a first pass over most lessons."""
    network, pieces = restore(folders.work / "talk")
    keep_layers(network, 4)
    texts, held_out = lessons.load_english(folders)
    run = _run("distil", Random(0).sample(texts, 22_000), held_out, folders.work / "shallow")
    _distil(network, pieces, run, Hyperparameters(1, 512, 3e-4, ranking=0), folders.work / "talk")


def english(folders: Folders) -> None:
    """The same after a pass over all of them."""
    start = folders.work / "shallow"
    run = _run("distil", *lessons.load_english(folders), folders.work / "english")
    _distil(*restore(start), run, Hyperparameters(1, 640, 2e-4, ranking=0), start)


def multilingual(folders: Folders) -> None:
    """The earlier multilingual model's lowest nine layers, which learn its scores, and links."""
    start = folders.work / lessons.MULTILINGUAL
    network, pieces = restore(start)
    keep_layers(network, 9)
    _freeze(network, 5)
    texts, held_out = lessons.multilingual_lessons(folders)
    run = _run("distil", texts, held_out, folders.work / "multilingual")
    _distil(network, pieces, run, Hyperparameters(1, 384, 3e-4, ranking=0), start)


def _distil(
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    run: TrainingRun,
    chosen: Hyperparameters,
    start: Path,
) -> None:
    without_dropout(network)
    finetune(network, pieces, run.texts, run, chosen)
    earlier = describe(start)
    origin = {key: earlier[key] for key in ("base", "revision", "genres", "languages")}
    notes = run.notes(**origin, epochs=chosen.epochs, learning_rate=chosen.rate)
    sample = [text.tokens for text in run.texts]
    export(
        network, pieces, run.output, notes, sample=sample, shared=shared_vocabulary(start, earlier)
    )


def _freeze(network: EmphasisNetwork, layers: int) -> None:
    """Keep the inputs and the lowest `layers` as they are, which spares their backward pass."""
    encoder = network.encoder
    network.length.requires_grad_(False)
    for part in (network.case, encoder.embeddings, *encoder.encoder.layer[:layers]):
        part.requires_grad_(False)


def _run(
    recipe: str, texts: Sequence[LabelledText], held_out: Sequence[LabelledText], output: Path
) -> TrainingRun:
    checkpoint = output.with_suffix(".safetensors")
    return TrainingRun(recipe, list(texts), list(held_out), Settings(), output, checkpoint)


STEPS: dict[str, Callable[[Folders], None]] = {
    "prose": prose,
    "english-lessons": lessons.save_english,
    "shallow": shallow,
    "english": english,
    "multilingual": multilingual,
}

if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("phraselight").setLevel(logging.INFO)
    with without_denormals():
        STEPS[sys.argv[1]](Folders(*map(Path, sys.argv[2:])))
