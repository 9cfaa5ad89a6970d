"""Short English texts without labels: fortune files, WordNet's examples, or a text a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from phraselight.errors import InputError
from phraselight.files.decoding import read_text

_WORDNET_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
_PROSE = re.compile(r"[A-Za-z\"'][A-Za-z0-9 ,.;:!?'\"%$&-]+")
_ATTRIBUTION = re.compile(r"^\s+-- ?\S.*", re.MULTILINE | re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")


def read_short_texts(path: Path) -> list[str]:
    """The distinct texts of a file, or of a folder of WordNet's data or of fortunes."""
    if not path.is_dir():
        texts = [line.strip() for line in read_text(path).text.splitlines()]
    elif (path / _WORDNET_FILES[0]).is_file():
        texts = [text for text in _wordnet(path) if _is_prose(text, fewest=5)]
    else:
        texts = [text for text in _fortunes(path) if _is_prose(text, fewest=4)]
    if not any(texts):
        raise InputError(f"{path} has no short texts. Name a text file, or a fortune folder.")
    return list(dict.fromkeys(filter(None, texts)))


def _is_prose(text: str, fewest: int) -> bool:
    return fewest <= len(text.split()) <= 26 and _PROSE.fullmatch(text) is not None


def _wordnet(folder: Path) -> Iterator[str]:
    for name in _WORDNET_FILES:
        if (folder / name).is_file():
            for line in (folder / name).read_text(encoding="latin-1").splitlines():
                for example in re.findall(r'"([^"]+)"', line.partition(" | ")[2]):
                    yield example[0].upper() + example[1:] + "." * example[-1].isalpha()


def _fortunes(folder: Path) -> Iterator[str]:
    # Names with a suffix are indexes, or links to the same files.
    for path in sorted(path for path in folder.iterdir() if path.is_file() and not path.suffix):
        for entry in path.read_text(encoding="utf-8", errors="replace").split("\n%\n"):
            text = " ".join(_ATTRIBUTION.sub("", entry).split()).strip('"')
            sentences = _SENTENCE_END.split(text)
            # The sentences of a long story do not stand alone, as a saying's do.
            if len(sentences) <= 5:
                yield from sentences
