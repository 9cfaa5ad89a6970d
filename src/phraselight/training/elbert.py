"""Training the paper's models: the BiLSTMs and the CRF."""

from dataclasses import asdict

import numpy as np
import pycrfsuite
import torch
from safetensors.torch import save
from torch.nn import functional

from phraselight.emphasis.elbert import bilstm, crf
from phraselight.emphasis.elbert.features import Feature, current_feature
from phraselight.emphasis.manifest import FORMAT, MANIFEST
from phraselight.errors import InputError
from phraselight.files.manifest import write_manifest
from phraselight.files.replacing import writing_folder
from phraselight.runtime import devices
from phraselight.runtime.revision import lasting_name, revision
from phraselight.training import bilstm_recipes as recipes
from phraselight.training.heldout import overall_score
from phraselight.training.loop import TrainingPlan, fit
from phraselight.training.settings import Settings, TrainingRun

_BERT = "google-bert/bert-large-cased"
_ROBERTA = "FacebookAI/roberta-base"
_BATCH = 16
_RATE = 0.001
_MAJORITY = 0.5
# The paper gives none. On the held-out fold of train, no other pair tried was clearly better.
_PENALTIES = {"c1": 0.1, "c2": 3.0}


def train_bilstm(run: TrainingRun) -> None:
    recipe, settings = recipes.BILSTMS[run.recipe], run.settings
    device = devices.choose_device(settings.device)
    features = [_feature(name, settings) for name in recipe.features]
    inputs = bilstm.describe_texts(features, [text.tokens for text in run.texts], keep=True)
    unseen = bilstm.describe_texts(features, [text.tokens for text in run.held_out], keep=True)
    torch.manual_seed(settings.seed)
    shapes = bilstm.feature_shapes(features)
    network = bilstm.BiLstm(shapes, settings.layer_size, recipe.attention).to(device)

    def batches(rng: np.random.Generator) -> list[list[int]]:
        # Texts of a similar length share a batch, which halves the padding.
        order = np.argsort([len(text.tokens) + 3 * rng.random() for text in run.texts])
        groups = [order[start : start + _BATCH].tolist() for start in range(0, len(order), _BATCH)]
        return [groups[index] for index in rng.permutation(len(groups))]

    def loss(batch: list[int]) -> torch.Tensor:
        with devices.mixed_precision(device):
            logs, real = network([inputs[index] for index in batch])
        shares = torch.tensor([share for index in batch for share in run.texts[index].shares])
        return label_loss(logs[real], shares.to(device), single_label=recipe.single_label)

    epochs, rate = settings.epochs or recipe.epochs, settings.learning_rate or _RATE
    plan = TrainingPlan(
        epochs,
        batches,
        loss,
        lambda: overall_score(run.held_out, network.predict(unseen)),
        keep_best=True,
    )
    optimiser = torch.optim.Adam(network.parameters(), lr=rate, fused=True)
    fit(network, optimiser, plan, seed=settings.seed, checkpoint=run.checkpoint)
    notes = run.notes(
        features=[asdict(feature) for feature in features],
        layer_size=network.size,
        attention=recipe.attention,
        epochs=epochs,
        learning_rate=rate,
    )
    with writing_folder(run.output, MANIFEST) as draft:
        (draft / bilstm.WEIGHTS).write_bytes(save(network.cpu().state_dict()))
        write_manifest(draft / MANIFEST, FORMAT, {"kind": "bilstm", **notes})


def label_loss(logs: torch.Tensor, shares: torch.Tensor, *, single_label: bool) -> torch.Tensor:
    """Negative log-likelihood of the majority's label, or KL divergence from all the votes."""
    if single_label:
        return functional.nll_loss(logs, (shares >= _MAJORITY).long())
    return functional.kl_div(logs, torch.stack([1 - shares, shares], -1), reduction="batchmean")


def train_crf(run: TrainingRun) -> None:
    if not any(share >= _MAJORITY for text in run.texts for share in text.shares):
        raise InputError("no word has a majority of the votes, so a CRF has nothing to learn.")
    trainer = pycrfsuite.Trainer(verbose=False)
    for text in run.texts:
        labels = ["I" if share >= _MAJORITY else "O" for share in text.shares]
        trainer.append(crf.crf_features(text.tokens), labels)
    trainer.set_params({**_PENALTIES, "max_iterations": run.settings.epochs or 160})
    with writing_folder(run.output, MANIFEST) as draft:
        trainer.train(str(draft / crf.WEIGHTS))
        notes = run.notes(digest=revision(draft / crf.WEIGHTS))
        write_manifest(draft / MANIFEST, FORMAT, {"kind": "crf", **notes})


def _feature(name: str, settings: Settings) -> Feature:
    kind, model = {
        recipes.WORD_BERT: ("word", settings.base or _BERT),
        recipes.SENT_BERT: ("sentence", settings.base or _BERT),
        recipes.WORD_ROBERTA: ("word", settings.base or _ROBERTA),
        recipes.POS: ("pos", None),
        recipes.ELMO: ("elmo", settings.elmo),
        recipes.GLOVE: ("glove", settings.glove),
    }[name]
    return current_feature(kind, lasting_name(model) if model else "")
