"""Texts with a share of votes for each token: the SemEval-2020 Task 10 and CAD21 formats."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import InputError
from phraselight.files.decoding import read_text

FOLDS = 10
_VOTES = re.compile(r"[BIO](\|[BIO])*")
_TOKEN_ROW = re.compile(r"\s*[A-Z]([_-]\d+){2,3}\t")
_SLIDE_ID = re.compile(r"S-\d+-\d+-\d+")


@dataclass(frozen=True)
class LabelledText:
    """A tokenised text. `shares` holds the share of votes to stress each token, if known."""

    tokens: tuple[str, ...]
    shares: tuple[float, ...]
    ids: tuple[str, ...] = ()
    genre: Literal["short texts", "slides", "marked texts", "filler"] = "short texts"
    language: str = "en"
    topic: str = ""
    """Texts of one topic are held out together."""
    links: tuple[float | None, ...] = ()
    """For each token, the share of votes that it goes on with the term before it, where known."""

    def targets(self) -> NDArray[np.float32]:
        """A row for each token: its share, and its link or NaN."""
        return np.array([self.shares, self.links or [None] * len(self.tokens)], np.float32).T


def voted_links(votes: Sequence[str]) -> tuple[float | None, ...]:
    """Links from BIO tags: a string for each token, with a letter for each annotator.

    Of those who marked a token or the one before it, the share who put both in one span.
    """
    links: list[float | None] = [None]
    for before, tags in pairwise(votes):
        pairs = [pair for pair in zip(before, tags, strict=False) if pair != ("O", "O")]
        joined = sum(left != "O" and right == "I" for left, right in pairs)
        links.append(joined / len(pairs) if pairs else None)
    return tuple(links)


def text_key(tokens: Sequence[str]) -> str:
    """What repeats of a text have in common, whatever their case, spacing and punctuation."""
    return "".join(filter(str.isalnum, "".join(tokens).casefold()))


def split_fold(
    texts: Sequence[LabelledText], fold: int = 0
) -> tuple[list[LabelledText], list[LabelledText]]:
    """Split into texts to train on and a tenth to hold out, keeping repeats together.

    A text's fold depends on that text or its topic alone, so no model is ever scored on what it
    has seen, whichever files it was trained on.
    """
    parts: tuple[list[LabelledText], list[LabelledText]] = ([], [])
    for text in texts:
        key = text.topic or text_key(text.tokens)
        parts[zlib.crc32(key.encode()) % FOLDS == fold].append(text)
    return parts


def has_vote_columns(content: str) -> bool:
    """Whether `content` is in one of the two formats, judging by its first lines."""
    rows = (line.split("\t") for line in content.lstrip()[:4000].splitlines()[:5])
    return any(len(row) >= 5 and _VOTES.fullmatch(row[2].strip()) for row in rows)


def has_token_rows(content: str) -> bool:
    """Whether `content` is in one of the formats, with or without the votes."""
    return has_vote_columns(content) or _TOKEN_ROW.match(content) is not None


def read_labelled(path: Path, content: str | None = None) -> list[LabelledText]:
    """Read id, token, votes, counts and share, tab-separated, with a blank line after a text.

    Pass `content` if it has been read already, since a pipe can be read only once.
    """
    texts = []
    for block in _blocks(path, content):
        shares = tuple(_share(path, number, row, 4) for number, row in block)
        links = voted_links([row[2].replace("|", "") for _, row in block])
        texts.append(replace(_text(block, shares), links=links))
    return texts


def read_unlabelled(path: Path) -> list[LabelledText]:
    """Read the test format, which has only ids and tokens."""
    return [_text(block, ()) for block in _blocks(path)]


def read_submission(path: Path) -> list[tuple[float, ...]]:
    """Read a system's scores: id, token and score."""
    return [tuple(_share(path, number, row, 2) for number, row in block) for block in _blocks(path)]


def format_submission(texts: Sequence[LabelledText], scores: Sequence[Sequence[float]]) -> str:
    """The organisers' scorer sorts scores as strings, so they get fixed decimals."""
    lines = [""]
    for text, values in zip(texts, scores, strict=True):
        rows = zip(text.ids, text.tokens, values, strict=True)
        lines += [f"{name}\t{token}\t{value:.8f}" for name, token, value in rows]
        lines.append("")
    return "\n".join(lines) + "\n"


_Block = list[tuple[int, list[str]]]


def _blocks(path: Path, content: str | None = None) -> Iterator[_Block]:
    content = read_text(path).text if content is None else content
    block: _Block = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", content), start=1):
        if line.strip():
            row = [cell.strip() for cell in line.split("\t")]
            if len(row) < 2:
                raise InputError(f"{path}, line {number}: expected an id, a tab and a token.")
            block.append((number, row))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _text(block: _Block, shares: tuple[float, ...]) -> LabelledText:
    ids = tuple(row[0] for _, row in block)
    tokens = tuple(row[1] for _, row in block)
    return LabelledText(
        tokens, shares, ids, "slides" if _SLIDE_ID.fullmatch(ids[0]) else "short texts"
    )


def _share(path: Path, number: int, row: list[str], column: int) -> float:
    try:
        share = float(row[column].replace(",", "."))
    except (IndexError, ValueError):
        share = float("nan")
    if not 0 <= share <= 1:
        raise InputError(f"{path}, line {number}: column {column + 1} must be a number, 0 to 1.")
    return share
