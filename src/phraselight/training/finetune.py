"""Fine-tuning a transformer on label distributions, with a ranking loss."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
import transformers
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from phraselight.emphasis.pieces import PieceEncoder, Window, by_length
from phraselight.runtime import pretrained
from phraselight.training.heldout import overall_score
from phraselight.training.labelled import LabelledText
from phraselight.training.loop import TrainingPlan, fit
from phraselight.training.network import EmphasisNetwork, predict
from phraselight.training.settings import TrainingRun

_WINDOW = 256
_WARM_UP = 0.1
_LINK_WEIGHT = 0.5
_LAYER_DECAY = 0.5
"""The lowest layer's learning rate, as a share of the highest's."""

_Example = tuple[Window, Tensor]
"""A window, and its tokens' shares and links."""


class Hyperparameters(NamedTuple):
    epochs: int
    batch_pieces: int
    rate: float
    ranking: float
    """The weight of the ranking loss."""


def from_base(base: str, seed: int) -> tuple[EmphasisNetwork, PieceEncoder]:
    """An untrained head on a pretrained encoder."""
    config = pretrained.load(transformers.AutoConfig.from_pretrained, base, trust_remote_code=False)
    for name in ("attention_probs_dropout_prob", "attention_dropout"):
        if hasattr(config, name):
            # Dropping attention weights rules out the fused kernel, which is slow on slides.
            setattr(config, name, 0.0)
    encoder = pretrained.load_model(
        transformers.AutoModel, base, optional=("pooler",), config=config
    )
    tokenizer = pretrained.load_tokenizer(base).backend_tokenizer
    torch.manual_seed(seed)
    window = min(_WINDOW, pretrained.longest_input(encoder.config))
    return EmphasisNetwork(encoder), PieceEncoder(tokenizer, window)


def default_rate(network: EmphasisNetwork) -> float:
    """Wider encoders need smaller steps: 2e-4 at a width of 384, 3e-5 at 1024."""
    return float(min(2e-3, 2e-4 * (384 / network.encoder.config.hidden_size) ** 1.9))


def without_dropout(network: EmphasisNetwork) -> None:
    """For distilling: teachers' scores are smooth and plentiful, so there is little to overfit."""
    for module in network.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0


def finetune(
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    texts: Sequence[LabelledText],
    run: TrainingRun,
    chosen: Hyperparameters,
) -> None:
    """Train `network` in place."""
    if network.head.weight.device.type == "cpu":
        # There the fused kernel's backward pass takes longer than all the rest of a step.
        with pretrained.quiet():
            network.encoder.set_attn_implementation("eager")

    targets = [torch.from_numpy(text.targets()) for text in texts]

    def batches(rng: np.random.Generator) -> list[list[_Example]]:
        examples = [
            (window, target[window.first : window.first + len(window.sizes)])
            for text, target in zip(texts, targets, strict=True)
            for window in pieces.windows(_recased(text.tokens, rng.random()))
        ]
        # The noise changes which texts of a length meet, from one epoch to the next.
        lengths = [len(window.ids) + rng.random() for window, _ in examples]
        groups = by_length(lengths, chosen.batch_pieces)
        return [[examples[i] for i in groups[g]] for g in rng.permutation(len(groups))]

    def loss(batch: list[_Example]) -> Tensor:
        logits, real = network.token_logits([window for window, _ in batch])
        wanted = pad_sequence([target for _, target in batch], batch_first=True).to(logits.device)
        scores = emphasis_loss(logits[..., 0], wanted[..., 0], real, chosen.ranking)
        return scores + _link_loss(logits[..., 1], wanted[..., 1], real)

    unseen = [text.tokens for text in run.held_out]
    plan = TrainingPlan(
        chosen.epochs,
        batches,
        loss,
        lambda: overall_score(run.held_out, predict(network, pieces, unseen)),
        rate=lambda done: min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)),
        clip=1.0,
    )
    optimiser = torch.optim.AdamW(_parameter_groups(network, chosen.rate), fused=True)
    fit(network, optimiser, plan, seed=run.settings.seed, checkpoint=run.checkpoint)


def emphasis_loss(logits: Tensor, shares: Tensor, real: Tensor, ranking: float) -> Tensor:
    """Cross-entropy with the shares of votes, plus a cost for each pair in the wrong order."""
    entropy = functional.binary_cross_entropy_with_logits(logits[real], shares[real])
    if not ranking:
        return entropy
    pairs = real[:, :, None] & real[:, None, :]
    lead = (shares[:, :, None] - shares[:, None, :]).clamp(min=0) * pairs
    disorder = functional.softplus(logits[:, None, :] - logits[:, :, None])
    costs = (lead * disorder).sum((1, 2)) / lead.sum((1, 2)).clamp(min=1e-6)
    return entropy + ranking * costs.mean()


def _link_loss(logits: Tensor, links: Tensor, real: Tensor) -> Tensor:
    """Cross-entropy with the links that are known, for each real token."""
    known = real & ~links.isnan()
    total = functional.binary_cross_entropy_with_logits(
        logits[known], links[known], reduction="sum"
    )
    return _LINK_WEIGHT * total / real.sum()


def _recased(tokens: Sequence[str], draw: float) -> Sequence[str]:
    """Posters come in capitals and captions in lower case, so some training texts do too."""
    if draw < 0.08:
        return [token.upper() for token in tokens]
    return [token.lower() for token in tokens] if draw < 0.12 else tokens


def _parameter_groups(network: EmphasisNetwork, rate: float) -> list[dict[str, object]]:
    layers = network.encoder.config.num_hidden_layers
    groups = []
    for name, parameter in network.named_parameters():
        if not parameter.requires_grad:
            continue
        if name.startswith("encoder."):
            layer = re.search(r"\.layers?\.(\d+)\.", name)
            height = (int(layer[1]) + 1) / layers if layer else 0
            factor = _LAYER_DECAY ** (1 - height)
        else:
            factor = 5
        decay = 0.01 if parameter.ndim > 1 else 0
        groups.append({"params": [parameter], "lr": rate * factor, "weight_decay": decay})
    return groups
