"""A multilingual model's vocabulary, cut to the pieces that real words need, in four bits."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from phraselight.files.atomic import writing_folder
from phraselight.files.manifest import write_manifest
from phraselight.runtime import vocabulary
from phraselight.runtime.hub import model_folder
from phraselight.runtime.revision import revision

PIECES = 110_000

_MAIN = "ar da de en es fi fr hi id it ja ko nb nl pl pt ru sv tr uk vi zh".split()
_MINOR = 0.25
"""How much one of wordfreq's other languages counts, beside a main one."""
_WORDS = 30_000
_CAPITALISED = 0.3
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")


def piece_frequencies(tokenizer: Tokenizer) -> NDArray[np.float64]:
    """Each piece's uses per word of running text, summed over wordfreq's languages."""
    import wordfreq

    uses = np.zeros(tokenizer.get_vocab_size())
    for language in sorted(wordfreq.available_languages("small")):
        weight = 1 if language in _MAIN else _MINOR
        shares = list(wordfreq.get_frequency_dict(language, "small").items())[:_WORDS]
        shares += [(word.title(), n * _CAPITALISED) for word, n in shares if word.islower()]
        split = tokenizer.encode_batch_fast([word for word, _ in shares], add_special_tokens=False)
        ids = [encoding.ids for encoding in split]
        amounts = np.repeat([share * weight for _, share in shares], [len(row) for row in ids])
        uses += np.bincount([piece for row in ids for piece in row], amounts, len(uses))
    return uses


def choose_pieces(
    pieces: list[tuple[str, float]], uses: NDArray[np.float64], count: int
) -> NDArray[np.intp]:
    """The ids of the marks, of every single character, and of the most used pieces."""
    # The tokenizer's own probabilities speak for what a list of words cannot: other languages,
    # punctuation, and pieces that span words in scripts without spaces, Thai among them.
    own = np.exp([score for _, score in pieces])
    own *= [40 if _UNSPACED.search(piece) else 2 for piece, _ in pieces]
    needed = [len(piece) == 1 or score == 0 for piece, score in pieces]
    merit = np.where(needed, np.inf, uses[: len(pieces)] + own)
    return np.sort(np.argsort(-merit, kind="stable")[:count])


def trimmed(settings: dict[str, Any], kept: NDArray[np.intp]) -> Tokenizer:
    """The tokenizer with only these pieces. It spells any other with shorter ones."""
    pieces = [settings["model"]["vocab"][index] for index in kept]
    marks = [mark for mark in settings["added_tokens"] if mark["content"] != "<mask>"]
    model = settings["model"] | {"vocab": [[piece, round(score, 4)] for piece, score in pieces]}
    changes = {"model": model, "added_tokens": marks, "padding": None, "truncation": None}
    return Tokenizer.from_str(json.dumps(settings | changes))


def rounded(table: NDArray[np.float32], bits: int = 4) -> dict[str, NDArray[Any]]:
    """The arrays of a `Vocabulary`: each number is the nearest of the levels, found by K-means."""
    mean = table.mean(0)
    column_scales = table.std(0)
    values = (table - mean) / column_scales
    row_scales = np.sqrt((values**2).mean(1))
    values /= row_scales[:, None]
    sample = np.sort(values.ravel()[:: min(97, 1 + values.size // 10_000)])
    levels = np.linspace(-2.7, 2.7, 2**bits)
    for _ in range(30):
        cuts = sample.searchsorted((levels[1:] + levels[:-1]) / 2)
        levels = np.array([part.mean() for part in np.split(sample, cuts)], np.float32)
    steps = ((levels[1:] + levels[:-1]) / 2).searchsorted(values).astype(np.uint8)
    shifts = np.arange(8 - bits, -1, -bits, dtype=np.uint8)
    return {
        "codes": (steps.reshape(len(table), -1, len(shifts)) << shifts).sum(2, dtype=np.uint8),
        "pairs": levels[np.arange(256)[:, None] >> shifts & 2**bits - 1],
        "row_scales": row_scales,
        "column_scales": column_scales,
        "mean": mean,
    }


def write_trimmed(
    tokenizer: Tokenizer, table: NDArray[np.float32], folder: Path, base: str
) -> None:
    settings = json.loads(tokenizer.to_str())
    kept = choose_pieces(settings["model"]["vocab"], piece_frequencies(tokenizer), PIECES)
    write_vocabulary(trimmed(settings, kept), rounded(table[kept]), folder, base)


def write_vocabulary(
    tokenizer: Tokenizer, arrays: dict[str, NDArray[Any]], folder: Path, base: str
) -> None:
    with writing_folder(folder) as draft:
        (draft / vocabulary.TOKENIZER).write_text(tokenizer.to_str(), "utf-8")
        save_file(arrays, draft / vocabulary.TABLE)
        origin = {"base": base, "revision": revision(base)}
        fields = {**origin, "pieces": tokenizer.get_vocab_size(), "digest": revision(draft)}
        write_manifest(draft / vocabulary.MANIFEST, vocabulary.FORMAT, fields)


def original(base: str) -> tuple[Tokenizer, NDArray[np.float32]]:
    """A BERT-like model's own tokenizer and word embeddings."""
    folder = model_folder(base)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, load_file(folder / "model.safetensors")["embeddings.word_embeddings.weight"]
