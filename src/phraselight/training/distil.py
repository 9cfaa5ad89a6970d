"""What a student learns from: the labelled texts, and many more that its teachers have scored."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from phraselight.corpora.labelled import LabelledText
from phraselight.emphasis.manifest import describe
from phraselight.emphasis.scorer import Scores, load_scorer, mean_scores, model_folder, score_corpus
from phraselight.runtime import devices
from phraselight.runtime.cache import cached
from phraselight.runtime.revision import revision
from phraselight.training.augment import Tokens
from phraselight.training.export import restore
from phraselight.training.extra import barred_texts, extra_slides, extra_texts
from phraselight.training.network import predict
from phraselight.training.settings import TrainingRun

log = logging.getLogger(__name__)


def student_texts(run: TrainingRun) -> tuple[list[LabelledText], dict[str, object]]:
    """An epoch's texts, and notes on where they came from."""
    folders = [model_folder(name) for name in run.settings.teacher]
    teachers = [describe(folder).get("base") for folder in folders]
    barred = barred_texts(run)
    everything = _short_texts(run, folders, barred) + _slides(run, folders, barred)
    return everything, {"teachers": teachers, "model_labelled": len(everything) - len(run.texts)}


def _short_texts(
    run: TrainingRun, folders: Sequence[Path], barred: Sequence[Tokens]
) -> list[LabelledText]:
    teachers = [folder for folder in folders if _genres(folder) != ["slides"]] or folders
    short = [text for text in run.texts if text.genre != "slides"]
    extra = extra_texts(run.settings, [text.tokens for text in short], barred)
    # A handful of votes is a noisy measure, which the teachers' view steadies.
    return _taught(run, teachers, short, [LabelledText(tokens, ()) for tokens in extra], votes=0.5)


def _slides(
    run: TrainingRun, folders: Sequence[Path], barred: Sequence[Tokens]
) -> list[LabelledText]:
    """A model of short text does badly on slides, so only those that know slides teach.

    The model that training starts from is one of them, which keeps what it has learnt.
    """
    if run.settings.start_from:
        folders = [*folders, model_folder(run.settings.start_from)]
    teachers = [folder for folder in dict.fromkeys(folders) if "slides" in _genres(folder)]
    slides = [text for text in run.texts if text.genre == "slides"]
    if not (slides and teachers):
        return slides
    variants = extra_slides(run.settings, [text.tokens for text in slides], barred)
    extra = [LabelledText(tokens, (), genre="slides") for tokens in variants]
    # People agree little on slides, and more passes over their votes learn the noise.
    return _taught(run, teachers, slides, extra, votes=0.0)


def _genres(folder: Path) -> list[str]:
    return list(describe(folder).get("genres", ["short texts"]))


def _taught(
    run: TrainingRun,
    teachers: Sequence[Path],
    voted: Sequence[LabelledText],
    extra: Sequence[LabelledText],
    *,
    votes: float,
) -> list[LabelledText]:
    """The texts with their teachers' mean scores, in which any `votes` get that weight."""
    texts = [*voted, *extra]
    if not texts:
        return []
    names = ", ".join(folder.name for folder in teachers)
    log.info("Scoring %d %s with %s.", len(texts), texts[0].genre, names)
    tokens = [text.tokens for text in texts]
    means = mean_scores([_label(folder, tokens, run.settings.device) for folder in teachers])
    for place, text in enumerate(voted):
        means[place] += votes * (text.shares - means[place])
    return [
        replace(text, shares=tuple(values.tolist()))
        for text, values in zip(texts, means, strict=True)
    ]


def _teacher(folder: Path, name: str | None) -> Callable[[Sequence[Tokens]], list[Scores]]:
    if describe(folder).get("kind") != "transformer":
        return partial(score_corpus, load_scorer(folder))
    # Back in torch, a transformer reads whole batches and can use a GPU.
    network, pieces = restore(folder)
    device = devices.choose_device(name)
    with devices.mixed_precision(device):
        in_float32 = not torch.is_autocast_enabled(device.type)
    ready = devices.for_inference(network, device) if in_float32 else network.to(device)
    return partial(predict, ready, pieces)


def _label(folder: Path, texts: Sequence[Tokens], device: str | None) -> list[Scores]:
    def compute(chunks: Sequence[Sequence[str]]) -> Iterator[list[Scores]]:
        score = _teacher(folder, device)
        return (score([json.loads(item) for item in chunk]) for chunk in chunks)

    identity = {"job": "teacher's scores", "revision": revision(folder)}
    items = [json.dumps(tokens) for tokens in texts]
    found = dict(
        cached(identity, items, compute, label=f"Labelling with {folder.name}", chunk=4096)
    )
    return [found[index] for index in range(len(texts))]
