"""What a student learns from: the labelled texts, and many more that its teachers have scored."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
import torch

from phraselight.emphasis.manifest import describe, gives_links
from phraselight.emphasis.scorer import (
    load_scorer,
    mean_scores,
    model_folder,
    predict_corpus,
    score_corpus,
)
from phraselight.emphasis.tokens import Scores
from phraselight.runtime import devices
from phraselight.runtime.cache import cached
from phraselight.runtime.revision import revision
from phraselight.text.language import ENGLISH
from phraselight.training.augment import Tokens
from phraselight.training.export import restore
from phraselight.training.extra import barred_texts, extra_texts, unlabelled_texts
from phraselight.training.labelled import LabelledText
from phraselight.training.network import predict
from phraselight.training.settings import TrainingRun

log = logging.getLogger(__name__)

_VOTES = {
    # A handful of votes is a noisy measure, which the teachers' view steadies.
    "short texts": 0.5,
    # People agree little on slides, and passes over their votes alone learn the noise.
    "slides": 0.25,
    # Marks say which words come first, and the teachers put the rest in order.
    "marked texts": 0.5,
    "filler": 1.0,
}
"""The weight of a text's own labels in its target. The teachers' mean score has the rest."""
_VARIANTS = 3
_FILLER_SCORE = 0.3
"""A best score below this, from a model that knows filler, is a sign of it."""


def student_texts(run: TrainingRun) -> tuple[list[LabelledText], dict[str, object]]:
    """An epoch's texts, and notes on where they came from."""
    settings = run.settings
    folders = [model_folder(name) for name in settings.teacher]
    copies = _VARIANTS if settings.variants is None else settings.variants
    barred, unlabelled = barred_texts(run), unlabelled_texts(settings)
    everything = []

    groups = _short_text_groups(run.texts) or {(True, "short texts"): []}
    any_known = any(genre in _genres(folder) for _, genre in groups for folder in folders)
    for (english, genre), texts in groups.items():
        teachers = _short_text_teachers(folders, english)
        # With no teacher that has seen a genre, its variants would only teach the old taste.
        known = any(genre in _genres(folder) for folder in teachers)
        originals = [text.tokens for text in texts] if known or not any_known else []
        extra = extra_texts(originals, copies, unlabelled, barred, settings.seed)
        everything += _with_targets(run, teachers, texts + [LabelledText(t, ()) for t in extra])
        unlabelled = []

    slides = [text for text in run.texts if text.genre == "slides"]
    if teachers := _slide_teachers(folders, settings.start_from):
        # Every third kind of variant is a clause, which is no slide.
        copies = min(copies, _VARIANTS) * 2 // 3
        extra = extra_texts([text.tokens for text in slides], copies, [], barred, settings.seed)
        slides = _with_targets(
            run, teachers, slides + [LabelledText(t, (), (), "slides") for t in extra]
        )
    everything += slides

    bases = [describe(folder).get("base") for folder in folders]
    return everything, {"teachers": bases, "model_labelled": len(everything) - len(run.texts)}


def with_links(texts: Sequence[LabelledText], models: Sequence[str]) -> Sequence[LabelledText]:
    """The texts, with the links that their labels leave open taken from the `models`.

    Marks touch few words, so a model that learnt only from them would forget all other terms.
    """
    folders = dict.fromkeys(map(model_folder, models))
    scorers = [load_scorer(folder) for folder in folders if gives_links(describe(folder))]
    if not scorers:
        return texts
    predictions = predict_corpus(scorers, [text.tokens for text in texts])
    filled = []
    for text, prediction in zip(texts, predictions, strict=True):
        own = text.targets()[:, 1]
        links = np.where(np.isnan(own), np.asarray(prediction.links), own)
        filled.append(replace(text, links=tuple(links.tolist())))
    return filled


def _short_text_groups(texts: Sequence[LabelledText]) -> dict[tuple[bool, str], list[LabelledText]]:
    """By whether they are English, and by genre. English with votes comes first."""
    groups = defaultdict(list)
    for text in texts:
        if text.genre != "slides":
            genre = "marked texts" if text.genre == "filler" else text.genre
            groups[text.language == ENGLISH, genre].append(text)
    return dict(sorted(groups.items(), reverse=True))


def _short_text_teachers(folders: Sequence[Path], english: bool) -> Sequence[Path]:
    """Those that suit the texts, or all if none does."""
    suited = [folder for folder in folders if _genres(folder) != ["slides"]] or folders
    return [f for f in suited if describe(f).get("multilingual", False) != english] or suited


def _slide_teachers(folders: Sequence[Path], start: str | None) -> list[Path]:
    """A model of short text does badly on slides, so only those that know slides teach.

    The model that training starts from is one of them, which keeps what it has learnt.
    """
    folders = [*folders, model_folder(start)] if start else folders
    return [folder for folder in dict.fromkeys(folders) if "slides" in _genres(folder)]


def _genres(folder: Path) -> list[str]:
    return list(describe(folder).get("genres", ["short texts"]))


def _with_targets(
    run: TrainingRun, teachers: Sequence[Path], texts: Sequence[LabelledText]
) -> list[LabelledText]:
    """The texts, with shares that mix their own labels and the teachers' mean score."""
    if not texts:
        return []
    log.info("Scoring %d texts with %s.", len(texts), ", ".join(f.name for f in teachers))
    tokens = [text.tokens for text in texts]
    scores = [_label(folder, tokens, run.settings.device) for folder in teachers]
    means = mean_scores(_damp_on_filler(scores, ["filler" in _genres(f) for f in teachers]))
    taught = []
    for text, target in zip(texts, means, strict=True):
        if text.shares:
            target += _VOTES[text.genre] * (text.shares - target)
        taught.append(replace(text, shares=tuple(target.tolist())))
    return taught


def _damp_on_filler(scores: list[list[Scores]], know_filler: Sequence[bool]) -> list[list[Scores]]:
    """Each teacher's scores, scaled down on filler if that teacher was never trained on any."""
    if not any(know_filler):
        return scores
    judged = mean_scores(list(compress(scores, know_filler)))
    weights = [min(1.0, float(values.max()) / _FILLER_SCORE) for values in judged]
    return [
        own if knows else [values * weight for values, weight in zip(own, weights, strict=True)]
        for own, knows in zip(scores, know_filler, strict=True)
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
