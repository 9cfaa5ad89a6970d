"""A network to the folder of a bundled encoder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch

from phraselight.files.manifest import write_manifest
from phraselight.phrases.views.encoders import bundled
from phraselight.research.encoder.network import PhraseNetwork, embedded
from phraselight.runtime.revision import revision
from phraselight.runtime.vocabulary import Vocabulary
from phraselight.training.quantise import calibrated_ranges, quantise
from phraselight.training.tracing import trace


def export(
    network: PhraseNetwork,
    vocabulary: Vocabulary,
    sample: Sequence[str],
    folder: Path,
    notes: dict[str, Any],
) -> None:
    """`sample` has phrases like those that it will read, from which int8 takes its scales."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / bundled.GRAPH
    names = ["topics", "kinds", "probabilities", "words"] if network.head else ["topics"]
    example = {"embeddings": torch.from_numpy(vocabulary.embed([[0, 1, 2]] * 2))}
    heads = network.encoder.config.num_attention_heads
    with torch.no_grad():
        graph = trace(network.eval(), example, {name: {0: "texts"} for name in names}, heads, path)
        batches = [embeddings for _, embeddings in embedded(vocabulary, sample)]
        quantise(graph, calibrated_ranges(network, lambda: list(map(network, batches))))
    onnx.save(graph, path)
    fields = {"digest": revision(path)[:20] + vocabulary.digest[:20], "words": []}
    write_manifest(folder / bundled.MANIFEST, bundled.FORMAT, fields | notes)
