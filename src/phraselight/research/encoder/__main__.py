"""`python -m phraselight.research.encoder STEP FOLDER`, which make/encoder.mk runs."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from phraselight.phrases.views.encoders import bundled
from phraselight.phrases.views.encoders.encoder import MINILM, WORD, Encoded, Fills
from phraselight.research.encoder import teacher
from phraselight.research.encoder.export import export
from phraselight.research.encoder.extension import write_extension
from phraselight.research.encoder.head import add_head
from phraselight.research.encoder.names import training_phrases
from phraselight.research.encoder.network import PhraseNetwork
from phraselight.research.encoder.vocabulary import (
    original,
    rounded,
    write_trimmed,
    write_vocabulary,
)
from phraselight.runtime import vocabulary
from phraselight.runtime.revision import revision

_PHRASES, _LABELS = "phrases.txt", "labels.npz"
_SAMPLE = 600


def label(work: Path, wordnet: Path) -> None:
    model = teacher.Teacher()
    phrases = training_phrases(wordnet, model)
    taught = model.kinds(phrases)
    assert taught.fills is not None
    work.mkdir(parents=True, exist_ok=True)
    (work / _PHRASES).write_text("\n".join(phrases), "utf-8")
    words, probabilities = np.array(taught.fills.words.tolist()), taught.fills.probabilities
    np.savez(work / _LABELS, vectors=taught.vectors, words=words, probabilities=probabilities)


def english(work: Path, lines: Path) -> None:
    folder = work / "english"
    tokenizer, table = original(MINILM)
    write_vocabulary(tokenizer, rounded(table), folder / bundled.VOCABULARY, MINILM)
    own = vocabulary.load_vocabulary(folder / bundled.VOCABULARY)
    phrases, labels = (work / _PHRASES).read_text("utf-8").split("\n"), np.load(work / _LABELS)
    fills = Fills(labels["words"].astype(WORD), labels["probabilities"])
    network = PhraseNetwork(MINILM)
    words = add_head(network, own, phrases, Encoded(labels["vectors"], fills))
    notes = {**_origin(MINILM), "teacher": _origin(teacher.BASE), "phrases": len(phrases)}
    export(network, own, phrases[:_SAMPLE] + _sample(lines), folder, notes | {"words": words})


def shared_vocabulary(work: Path) -> None:
    write_trimmed(*original(vocabulary.BASE), work / "vocabulary", vocabulary.BASE)


def multilingual(work: Path, lines: Path) -> None:
    folder = work / "multilingual"
    write_extension(*original(vocabulary.BASE), folder / bundled.VOCABULARY)
    own = vocabulary.load_vocabulary(folder / bundled.VOCABULARY)
    export(PhraseNetwork(vocabulary.BASE), own, _sample(lines), folder, _origin(vocabulary.BASE))


def _origin(base: str) -> dict[str, object]:
    return {"base": base, "revision": revision(base)}


def _sample(folder: Path) -> list[str]:
    """Some of the project's own lines, without their marks, whole and cut short."""
    files = sorted(folder.glob("*.tsv"))
    rows = [row for path in files for row in path.read_text("utf-8").splitlines()[1:]]
    texts = [row.partition("\t")[2].replace("*", "").lower() for row in rows]
    chosen = texts[:: 1 + len(texts) // _SAMPLE]
    return [text if number % 2 else text[:16] for number, text in enumerate(chosen)]


STEPS: dict[str, Callable[..., None]] = {
    "label": label,
    "english": english,
    "vocabulary": shared_vocabulary,
    "multilingual": multilingual,
}

if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("phraselight").setLevel(logging.INFO)
    STEPS[sys.argv[1]](*map(Path, sys.argv[2:]))
