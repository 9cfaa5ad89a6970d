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
from phraselight.training.pruning import keep_layers, prune
from phraselight.training.reading import read_data
from phraselight.training.settings import Settings, TrainingRun

_TEACHER_BASE = "FacebookAI/roberta-base"


def prose(folders: Folders) -> None:
    """The teacher of prose."""
    held_out = from_marks(folders.authors(authors.TUNING))
    _teacher(folders.prose(), held_out, folders.work / "prose")


def votes(folders: Folders) -> None:
    """A second teacher of quotes, whose errors differ from the first's."""
    _teacher(*folders.quotes(), folders.work / "votes")


def shallow(folders: Folders) -> None:
    """The start of the first student: a pass over a third of the lessons."""
    texts, held_out = lessons.load_english(folders)
    run = _run("distil", Random(0).sample(texts, 22_000), held_out, folders.work / "shallow")
    _student(folders.work / "talk", run, Hyperparameters(1, 512, 3e-4, ranking=0))


def first(folders: Folders) -> None:
    """The same after a pass over all of them. With more, it forgets what its teacher knew."""
    run = _run("distil", *lessons.load_english(folders), folders.work / "first")
    _student(folders.work / "shallow", run, Hyperparameters(1, 640, 2e-4, ranking=0))


def second(folders: Folders) -> None:
    """Another student, which sees the project's own lines twice."""
    texts, held_out = lessons.load_english(folders)
    # They are the last of the lessons.
    texts += texts[-len(read_data([lessons.LINES / "train"])[0]) :]
    run = _run("distil", texts, held_out, folders.work / "second")
    _student(folders.work / "talk", run, Hyperparameters(1, 512, 2.5e-4, ranking=0))


def english(folders: Folders) -> None:
    """The mean of the two students' weights, which is as good as the better on each genre."""
    network, pieces = restore(folders.work / "first")
    ours, theirs = network.state_dict(), restore(folders.work / "second")[0].state_dict()
    network.load_state_dict({name: (ours[name] + theirs[name]) / 2 for name in ours})
    run = _run("distil", *lessons.load_english(folders), folders.work / "english")
    _export(network, pieces, run, folders.work / "first")


def multilingual(folders: Folders) -> None:
    """The earlier multilingual model's lowest nine layers, pruned, learn its scores, and links."""
    start = folders.work / lessons.MULTILINGUAL
    network, pieces = restore(start)
    keep_layers(network, 9)
    texts, held_out = lessons.multilingual_lessons(folders)
    prune(network, pieces, [text.tokens for text in texts], 1 / 3)
    _freeze(network, 3)
    run = _run("distil", texts, held_out, folders.work / "multilingual")
    _distil(network, pieces, run, Hyperparameters(1, 384, 3e-4, ranking=0), start)


def _teacher(texts: Sequence[LabelledText], held_out: Sequence[LabelledText], output: Path) -> None:
    """RoBERTa's lowest nine layers, of which the top five learn."""
    run = _run("finetune", [replace(text, links=()) for text in texts], held_out, output)
    network, pieces = from_base(_TEACHER_BASE, seed=0)
    keep_layers(network, 9)
    _freeze(network, 4)
    finetune(network, pieces, run.texts, run, Hyperparameters(3, 384, 7e-5, ranking=0.5))
    notes = run.notes(base=_TEACHER_BASE, revision=revision(_TEACHER_BASE))
    export(network, pieces, run.output, notes, sample=[text.tokens for text in texts])


def _student(start: Path, run: TrainingRun, chosen: Hyperparameters) -> None:
    network, pieces = restore(start)
    keep_layers(network, 4)
    _distil(network, pieces, run, chosen, start)


def _distil(
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    run: TrainingRun,
    chosen: Hyperparameters,
    start: Path,
) -> None:
    without_dropout(network)
    finetune(network, pieces, run.texts, run, chosen)
    _export(network, pieces, run, start)


def _export(network: EmphasisNetwork, pieces: PieceEncoder, run: TrainingRun, start: Path) -> None:
    earlier = describe(start)
    origin = {key: earlier[key] for key in ("base", "revision", "genres", "languages")}
    notes = run.notes(**origin)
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
    "votes": votes,
    "english-lessons": lessons.save_english,
    "shallow": shallow,
    "first": first,
    "second": second,
    "english": english,
    "multilingual": multilingual,
}

if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("phraselight").setLevel(logging.INFO)
    with without_denormals():
        STEPS[sys.argv[1]](Folders(*map(Path, sys.argv[2:])))
