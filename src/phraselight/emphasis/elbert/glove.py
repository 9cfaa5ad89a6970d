"""GloVe vectors, read from their published text format: a word, then its numbers."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError
from phraselight.files.decoding import read_text


def read_glove(path: Path) -> dict[str, NDArray[np.float32]]:
    if not path.is_file():
        raise ModelError(f"there is no file {path}. Name GloVe's text file, as glove.6B.100d.txt.")
    vectors: dict[str, NDArray[np.float32]] = {}
    width = 0
    content = read_text(path).text
    for number, line in enumerate(content.split("\n" if "\n" in content else "\r"), start=1):
        fields = line.strip(" \t\r").replace("\t", " ").split(" ")
        is_word2vec_header = not width and len(fields) == 2 and "".join(fields).isdecimal()
        if fields == [""] or is_word2vec_header:
            continue
        width = width or len(fields) - 1
        try:
            # Counted from the right, because a few published words hold spaces.
            vector = np.array(fields[-width:], np.float32)
            if not (0 < width < len(fields) and np.isfinite(vector).all()):
                raise ValueError
            vectors.setdefault(" ".join(fields[:-width]), vector)
        except ValueError:
            raise ModelError(
                f"{path}, line {number}: expected a word and {width or 'its'} numbers. "
                "The file is cut short, or is not in GloVe's text format."
            ) from None
    if not vectors:
        raise ModelError(f"{path} holds no vectors.")
    return vectors
