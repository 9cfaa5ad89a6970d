"""Choosing the words to mark in a document's passages, and putting marks in by offset."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from phraselight.documents.job import Job
from phraselight.documents.passage import Dress, Passage, Run
from phraselight.emphasis.emphasizer import score_many
from phraselight.emphasis.markup.look import Look
from phraselight.emphasis.selection import Scored, Selection, to_emphasis


class Choice(NamedTuple):
    """The runs of a passage that are to be stressed, and those that its author has stressed."""

    chosen: list[Run]
    authored: list[Run]


class Insertion(NamedTuple):
    offset: int
    text: str


def choose(passages: Iterable[Passage], job: Job) -> Iterator[Choice]:
    """A choice for each passage.

    Where some words already look different from the others, only `always` words are added. That
    respects the author, and is also why a second run changes nothing.
    """
    kept, scored = tee(passages)
    texts = (passage.text for passage in scored)
    # A list is shared out better between the cores than a stream, whose length is unknown.
    results = score_many(job.emphasizer, list(texts) if isinstance(passages, list) else texts)
    for passage, result in zip(kept, results, strict=True):
        yield _choose(passage, result, job.selection)


def lacking(look: Look, dress: Dress) -> Look | None:
    """The part of `look` that text does not have yet, if any."""
    style = "none" if look.style in dress else look.style
    color = None if f"color:{look.hex}" in dress else look.color
    return Look(style, color) if color or style != "none" else None


def insert(source: str, insertions: Sequence[Insertion]) -> str:
    """Insertions must be in the order of their offsets."""
    pieces, done = [], 0
    for offset, text in insertions:
        pieces += [source[done:offset], text]
        done = offset
    return "".join([*pieces, source[done:]])


def _choose(passage: Passage, scored: Scored, selection: Selection) -> Choice:
    words = scored.words
    runs = [passage.cut(word.start, word.end) for word in words]
    spelt = [any(map(str.isalnum, word.text)) for word in words]
    dresses: dict[int, set[Dress]] = defaultdict(set)
    lettered = [run for own, is_word in zip(runs, spelt, strict=True) if is_word for run in own]
    for run in lettered:
        dresses[run.part].add(run.dress)
    settled = {part for part, seen in dresses.items() if len(seen) > 1}

    locked = {
        i for i, own in enumerate(runs) if not (spelt[i] and all(run.markable for run in own))
    }
    picked = replace(selection, top=0).choose(scored, locked) if selection.always else set()
    # A word on its own has nothing to stand out from.
    if sum(spelt) > 1 or selection.top is not None or selection.share is not None:
        picked |= {i for i in selection.choose(scored, locked) if runs[i][0].part not in settled}

    spans = to_emphasis(scored, picked).spans
    chosen = [run for span in spans for run in _joined(passage.cut(span.start, span.end))]
    return Choice(chosen, _authored(lettered) if settled else [])


def _joined(runs: list[Run]) -> Iterator[Run]:
    """A run for each stretch that has no markup inside, so that marks always nest properly."""
    groups: list[list[Run]] = []
    for run in runs:
        last = groups[-1][-1] if groups else None
        if last and run.markable and run.start <= last.end and run.dress == last.dress:
            groups[-1].append(run)
        elif run.markable:
            groups.append([run])
    for group in groups:
        whole = Passage(group)
        text = whole.text.strip()
        low = len(whole.text) - len(whole.text.lstrip())
        if kept := whole.cut(low, low + len(text)):
            yield kept[0]._replace(text=text, end=kept[-1].end)


def _authored(runs: list[Run]) -> list[Run]:
    """The runs that are not in the passage's plainest look."""
    lengths: dict[Dress, int] = defaultdict(int)
    for run in runs:
        lengths[run.dress] += len(run.text)
    plain = min(lengths, key=lambda dress: (len(dress), -lengths[dress]))
    return [run for run in runs if run.dress != plain]
