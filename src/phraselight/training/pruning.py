"""Making an encoder quicker by removing its top layers, or neurons that others can stand in for."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from phraselight.emphasis.pieces import PieceEncoder
from phraselight.errors import ModelError, UsageError, spell
from phraselight.training.network import EmphasisNetwork, predict_sample
from phraselight.training.tracing import watch

_WIDTH_NAMES = ("intermediate_size", "hidden_dim")
_SAMPLE_TOKENS = 30_000
_RIDGE = 0.01


def keep_layers(network: EmphasisNetwork, count: int) -> None:
    """Remove all but the lowest `count` layers, in place."""
    config = network.encoder.config
    present = config.num_hidden_layers
    if count > present:
        cure = f"Give {spell('layers', present)} or less."
        raise UsageError(f"this encoder has only {present} layers. {cure}", option="layers")
    lists = (part for part in network.encoder.modules() if isinstance(part, nn.ModuleList))
    if (layers := next((part for part in lists if len(part) == present), None)) is None:
        raise _unknown_encoder("layers", config.model_type)
    del layers[count:]
    config.num_hidden_layers = count


@torch.no_grad()
def prune(
    network: EmphasisNetwork, pieces: PieceEncoder, texts: Sequence[Sequence[str]], share: float
) -> None:
    """Remove `share` of each layer's neurons in place, judging them on a sample of `texts`."""
    config = network.encoder.config
    name = next((name for name in _WIDTH_NAMES if hasattr(config, name)), "")
    width = getattr(config, name, None)
    linear = [pair for pair in network.encoder.named_modules() if isinstance(pair[1], nn.Linear)]
    # Each layer ends with its feed-forward pair.
    step = max(2, len(linear) // config.num_hidden_layers)
    pairs = {
        f"encoder.{key}": (up, down)
        for (_, up), (key, down) in list(pairwise(linear))[step - 2 :: step]
        if up.out_features == down.in_features == width
    }
    if not width or len(pairs) != config.num_hidden_layers:
        raise _unknown_encoder("prune", config.model_type)
    moments = {key: torch.zeros(width + 1, width + 1, dtype=torch.float64) for key in pairs}

    def add(key: str, rows: Tensor) -> None:
        if key in moments:
            # The bias is the weight of one more neuron, which is always 1.
            rows = nn.functional.pad(rows, (0, 1), value=1.0)
            moments[key] += (rows.T @ rows).cpu()

    watch(network, lambda: predict_sample(network, pieces, texts, _SAMPLE_TOKENS), add)
    count = max(1, round(width * (1 - share)))
    for key, (up, down) in pairs.items():
        weights = torch.cat([down.weight, down.bias[:, None]], dim=1).cpu().double()
        kept, weights = _remove_neurons(weights, moments[key], count)
        _set_weights(up, up.weight[kept], up.bias[kept])
        _set_weights(down, weights[:, :-1], weights[:, -1])
    setattr(config, name, count)


def _unknown_encoder(option: str, kind: str) -> ModelError:
    message = f"{spell(option)} does not know a {kind} encoder. Leave it out."
    return ModelError(message, option=option)


def _remove_neurons(weights: Tensor, moment: Tensor, count: int) -> tuple[list[int], Tensor]:
    """The neurons to keep, and the weights with which they best give the old output.

    This is Hassibi and Stork's Optimal Brain Surgeon, on whole neurons. The changes to the inverse
    are kept as factors, since a step needs only its diagonal and one row.
    """
    size = len(moment)
    inverse = torch.linalg.inv(moment + _RIDGE * moment.diagonal().mean() * torch.eye(size))
    diagonal = inverse.diagonal().clone()
    factors = inverse.new_zeros(size - 1 - count, size)
    gone = torch.zeros(size, dtype=torch.bool)
    for step in range(len(factors)):
        loss = (weights.square().sum(0) / diagonal).masked_fill(gone, torch.inf)
        neuron = int(loss[:-1].argmin())
        row = inverse[neuron] - factors[:step, neuron] @ factors[:step]
        weights.addr_(weights[:, neuron] / row[neuron], row, alpha=-1)
        factors[step] = row / row[neuron].sqrt()
        diagonal -= factors[step].square()
        gone[neuron] = True
    return (~gone[:-1]).nonzero()[:, 0].tolist(), weights[:, ~gone]


def _set_weights(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.weight = nn.Parameter(weight.to(layer.weight).contiguous())
    layer.bias = nn.Parameter(bias.to(layer.weight).contiguous())
    layer.out_features, layer.in_features = weight.shape
