"""The programs that `bench speed` times, each in its own process.

Each imports only what its own job needs, and prints its result as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name


def emphasis(texts: list[str]) -> float:
    """Seconds to mark the texts, once the model is loaded."""
    from phraselight.emphasis.emphasizer import Emphasizer

    model = Emphasizer()
    model.emphasize(texts[0])
    return _seconds(lambda: list(model.emphasize_many(texts)))


def keybert(texts: list[str], encoder: str) -> float:
    """The same for KeyBERT, given every text at once so that it can batch them."""
    from keybert import KeyBERT

    model = KeyBERT(encoder)
    return _seconds(lambda: model.extract_keywords(texts))


def k_means(phrases: list[str], model: str, k: str) -> list[int]:
    """The usual recipe for grouping phrases, with each library's defaults and ten starts."""
    from sentence_transformers import SentenceTransformer
    from sklearn.cluster import KMeans

    vectors = SentenceTransformer(model).encode(phrases)
    return [int(n) for n in KMeans(int(k), n_init=10, random_state=0).fit_predict(vectors)]


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    name, file, *options = sys.argv[1:]
    lines = Path(file).read_text(encoding="utf-8").splitlines()
    sys.stdout.write(json.dumps(resolve_name(name)(lines, *options)))
