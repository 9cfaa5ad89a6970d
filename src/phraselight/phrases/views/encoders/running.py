"""Running an encoder by way of the cache. Importing this loads no model library."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from phraselight.errors import ModelError
from phraselight.phrases.views.encoders.bundled import is_bundled, load_bundled
from phraselight.phrases.views.encoders.encoder import (
    FILLS,
    MINILM,
    WORD,
    Encoded,
    Fills,
    Text,
)
from phraselight.progress import Task
from phraselight.runtime import hub
from phraselight.runtime.cache import cached_bytes
from phraselight.runtime.workers import Workers

_CHUNK = 2500
_SLOW, _SLOW_CHUNK = ("image", "clip-text"), 32
"""These take seconds for even a few inputs, so their progress is saved and shown more often."""


@dataclass(frozen=True)
class EncoderSpec:
    """A model, and which of its states is the vector. It is small, so that Ray can send it."""

    pooling: str
    model: str

    def load(self, device: str | None) -> Callable[[list[Any]], Encoded]:
        if is_bundled(self.model):
            return load_bundled(self.model).encode
        from phraselight.phrases.views.encoders import baselines, blank, text, vision

        # The topic view's own model reads 128 pieces, where sentence-transformers would read 256.
        has_modules = self.pooling == "sentence" and self.model != MINILM
        has_modules = has_modules and hub.settings(self.model, hub.MODULES_INDEX) is not None
        encoders: dict[str, Any] = {
            "mean": text.MeanEncoder,
            "sentence": text.SentenceEncoder if has_modules else text.MeanEncoder,
            "blank": blank.BlankEncoder,
            "clip-text": vision.JointTextEncoder,
            "image": vision.ImageEncoder,
            "pooler": baselines.PoolerEncoder,
            "entity": baselines.LukeEncoder,
            "entity-head": baselines.UcTopicEncoder,
        }
        return encoders[self.pooling](self.model, device).encode  # type: ignore[no-any-return]

    def encode_texts(self, texts: Sequence[Text], workers: Workers) -> Encoded:
        if is_bundled(self.model):
            # These are too quick for their vectors to be worth the disk.
            chunks = [list(texts[start : start + _CHUNK]) for start in range(0, len(texts), _CHUNK)]
            task, parts = Task("Encoding", len(texts)), []
            for part in replace(workers, device="cpu").run(self.load, chunks):
                parts.append(part)
                task.advance(len(part.vectors))
            return Encoded.stacked(parts)
        keys = ["\n".join(text) for text in texts]
        return self.encode(keys, dict(zip(keys, texts, strict=True)), workers)

    def encode(
        self,
        keys: Sequence[str],
        inputs: dict[str, Any],
        workers: Workers,
        check: Callable[[list[str]], object] = len,
    ) -> Encoded:
        """A row for each key. `check` sees the keys that are not cached, before a model loads."""

        def compute(chunks: Sequence[Sequence[str]]) -> Iterator[Iterator[bytes]]:
            check([key for chunk in chunks for key in chunk])
            batches = [[inputs[key] for key in chunk] for chunk in chunks]
            return map(self._entries, workers.run(self.load, batches, slow=self.pooling in _SLOW))

        rows: dict[str, list[int]] = {}
        for row, key in enumerate(keys):
            rows.setdefault(key, []).append(row)
        # A folder is known by its contents, so that moving it costs nothing.
        name = "" if Path(self.model).is_dir() else self.model
        revision = hub.fetched_revision(self.model)
        provenance = {"pooling": self.pooling, "model": name, "revision": revision}
        has_fills = self.pooling == "blank"
        shape = len(keys) * has_fills, FILLS
        vectors = np.empty((len(keys), 0), np.float32)
        fills = Fills(np.empty(shape, WORD), np.empty(shape, np.float32))
        places = list(rows.values())
        for index, entry in cached_bytes(
            provenance,
            list(rows),
            compute,
            label=f"Encoding with {Path(self.model).name}",
            chunk=_SLOW_CHUNK if self.pooling in _SLOW else _CHUNK,
        ):
            if has_fills:
                line, _, entry = entry.partition(b"\n")
                fills.words[places[index]], fills.probabilities[places[index]] = json.loads(line)
            if not vectors.size:
                vectors = np.empty((len(keys), len(entry) // 4), np.float32)
            vectors[places[index]] = np.frombuffer(entry, "<f4")
        return Encoded(vectors, fills if has_fills else None)

    def _entries(self, encoded: Encoded) -> Iterator[bytes]:
        """What is cached for each row: its fills as a line of JSON, if any, and then its vector."""
        if not np.isfinite(encoded.vectors).all():
            raise ModelError(f"{self.model} gives values that are not numbers. Get it again.")
        for row, vector in enumerate(encoded.vectors.astype("<f4")):
            line = ""
            if fills := encoded.fills:
                line = (
                    json.dumps([fills.words[row].tolist(), fills.probabilities[row].tolist()])
                    + "\n"
                )
            yield line.encode() + vector.tobytes()
