"""The kind view's own model, whose readings the bundled head learns to predict."""

import numpy as np
import torch

from phraselight.phrases.views.catalog import KIND_PROMPT, VIEWS
from phraselight.phrases.views.encoders.blank import BlankEncoder
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, Encoded, Text

BASE = VIEWS["kind"].models[0]


class Teacher(BlankEncoder):
    """In bfloat16, which is twice as quick, and errs far less than the head does."""

    def __init__(self) -> None:
        super().__init__(BASE, None)
        self.model.to(torch.bfloat16)

    def kinds(self, phrases: list[str]) -> Encoded:
        before, after = KIND_PROMPT.split("{}")
        return self.encode([Text(before, phrase, after) for phrase in phrases])

    def completed(self, starts: list[tuple[str, str]], each: int) -> list[str]:
        """From ("actors", "tom"), the names that the model knows: "tom hanks", "tom cruise"."""
        texts = [Text(f"{kind} such as ", start, f" {BLANK_MARK}.") for kind, start in starts]
        fills = self.encode(texts).fills
        assert fills is not None
        words = np.asarray(fills.words[:, :each]).tolist()
        pairs = zip(starts, words, strict=True)
        return [f"{start} {word}" for (_, start), row in pairs for word in row if word.isalpha()]

    def _step(self, rows: list[int], ids: torch.Tensor) -> list[torch.Tensor]:
        states, probabilities, pieces = super()._step(rows, ids)
        return [states.float(), probabilities.float(), pieces]
