"""The multilingual encoder's vocabulary: the shared one, and rarer words in one bit a number.

A topic rests on its nouns, and the shared table spells many of them out, which loses far more
than a rough row does.
"""

import json
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from phraselight.research.encoder.vocabulary import rounded, trimmed, write_vocabulary
from phraselight.runtime.vocabulary import BASE, load_vocabulary

PIECES = 100_000

# The model learnt its meanings from some fifty languages, and none is written in these.
_UNTAUGHT = regex.compile(
    r"[\p{Bengali}\p{Ethiopic}\p{Gurmukhi}\p{Kannada}\p{Khmer}\p{Lao}\p{Malayalam}\p{Oriya}"
    r"\p{Sinhala}\p{Tamil}\p{Telugu}]"
)
_CAPITALISED = regex.compile(r"▁\p{Lu}\p{Ll}{4,}")


def write_extension(tokenizer: Tokenizer, table: NDArray[np.float32], folder: Path) -> None:
    settings, rows = json.loads(tokenizer.to_str()), load_vocabulary().tokenizer.get_vocab()
    scores: dict[str, float] = dict(settings["model"]["vocab"])
    # The special marks have a score of 0.
    absent = [p for p in scores if p not in rows and scores[p] and not _UNTAUGHT.search(p)]
    added = sorted(absent, key=lambda piece: -scores[piece])[:PIECES]
    rows |= {piece: ~row for row, piece in enumerate(added)}
    # Keywords are typed without capitals, so "wetter" is read as the piece "Wetter".
    for piece in [piece for piece in scores if piece in rows and _CAPITALISED.fullmatch(piece)]:
        if piece.lower() not in scores:
            scores[piece.lower()], rows[piece.lower()] = scores[piece] - 1, rows[piece]
    settings["model"]["vocab"] = [(p, round(score, 2)) for p, score in scores.items() if p in rows]
    order = [rows[piece] for piece, _ in settings["model"]["vocab"]]
    ids = tokenizer.get_vocab()
    arrays = rounded(table[[ids[piece] for piece in added]], bits=1)
    arrays["rows"] = np.array(order, np.int32)
    write_vocabulary(trimmed(settings, np.arange(len(order))), arrays, folder, BASE)
