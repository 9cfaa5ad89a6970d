"""An encoder as data, and its results by way of the cache. Importing this loads no torch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError
from phraselight.runtime.cache import Array, cached
from phraselight.runtime.revision import revision
from phraselight.runtime.workers import Work, Workers

Vectors = NDArray[np.float32]
Pooling = Literal["sentence", "blank", "pooler", "entity", "entity-head", "clip-text", "image"]
Encode = Callable[[Sequence[str]], Vectors]

_MODULES = {"entity": "luke", "entity-head": "luke", "image": "vision", "blank": "blank"}


class Text(NamedTuple):
    """What a text encoder reads. The phrase stays apart, so that it is never taken for a prompt."""

    before: str
    phrase: str
    after: str

    def packed(self) -> str:
        return "\n".join(self)

    @classmethod
    def unpacked(cls, line: str) -> "Text":
        return cls(*line.split("\n"))


def encoder_revision(model: str) -> str:
    """The version of the model that is here now. Only one that is missing costs heavy imports."""
    if found := revision(model):
        return found
    from phraselight.runtime import pretrained

    return pretrained.fetched_revision(model)


@dataclass(frozen=True)
class Encoder:
    """A model, and which of its states is the vector."""

    pooling: Pooling
    model: str

    def start(self, device: str | None) -> Work:
        import torch

        from phraselight.runtime import pretrained

        module = import_module(f"{__package__}.{_MODULES.get(self.pooling, 'text')}")
        with pretrained.within_memory():
            encode: Encode = module.load(self, pretrained.choose_device(device))

        def work(inputs: Sequence[str]) -> list[bytes]:
            with torch.inference_mode(), pretrained.within_memory():
                vectors = encode(inputs)
            if not np.isfinite(vectors).all():
                raise ModelError(f"{self.model} gives values that are not numbers. Get it again.")
            return [vector.tobytes() for vector in vectors]

        return work

    def encode(
        self,
        keys: Sequence[str],
        workers: Workers,
        *,
        inputs: Callable[[Sequence[Sequence[str]]], Sequence[Sequence[str]]] = lambda keys: keys,
    ) -> Vectors:
        """A row for each key. `inputs` turns chunks of uncached keys into what the model reads."""

        def compute(chunks: Sequence[Sequence[str]]) -> Iterator[list[Array]]:
            for results in workers.run(self, inputs(chunks)):
                yield [np.frombuffer(result, np.float32) for result in results]

        rows: dict[str, list[int]] = {}
        for row, key in enumerate(keys):
            rows.setdefault(key, []).append(row)
        places = list(rows.values())
        name = Path(self.model).name
        # A folder is known by its contents, so that moving it costs nothing.
        origin = "" if Path(self.model).is_dir() else self.model
        maker = {"pooling": self.pooling, "model": origin, "revision": encoder_revision(self.model)}
        chunk = 32 if self.pooling == "image" else 1024
        vectors = np.empty((len(keys), 0), np.float32)
        for index, vector in cached(
            maker, list(rows), compute, label=f"Encoding with {name}", chunk=chunk
        ):
            if not vectors.size:
                vectors = np.empty((len(keys), len(vector)), np.float32)
            vectors[places[index]] = vector
        return vectors
