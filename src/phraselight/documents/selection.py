"""Which words of a document are stressed. These rules see passages, and know no format."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from phraselight.documents.document import Choice, Document
from phraselight.documents.options import Options
from phraselight.documents.passage import STARRED, Passage, Styles, TextRun
from phraselight.emphasis.selection import Scored, to_emphasis


def select(document: Document[Any], scored: Sequence[Scored], options: Options) -> list[Choice]:
    """A choice for each passage, from its scores."""
    choose = _in_text if document.separate else _in_prose
    return [choose(*pair, options) for pair in zip(document.passages, scored, strict=True)]


def _in_text(passage: Passage, scored: Scored, options: Options) -> Choice:
    starred = [run for run in passage.runs if STARRED in run.styles]
    selection = replace(options.selection, top=0) if starred else options.selection
    locked = frozenset(
        index
        for index, word in enumerate(scored.words if len(passage.runs) > 1 else ())
        if not all(run.markable for run in passage.cut(word.start, word.end))
    )
    return Choice(passage, to_emphasis(scored, selection.choose(scored, locked) - locked), starred)


def _in_prose(passage: Passage, scored: Scored, options: Options) -> Choice:
    """Where some words already look different from the others, only `always` words are added.

    That respects the author, and is also why a second run changes nothing.
    """
    selection = options.selection
    runs = [passage.cut(word.start, word.end) for word in scored.words]
    spelt = [any(map(str.isalnum, word.text)) for word in scored.words]
    lettered = [run for own, is_word in zip(runs, spelt, strict=True) if is_word for run in own]
    authored = _authored(lettered)
    settled = {run.part for run in authored}
    locked = frozenset(
        index
        for index, own in enumerate(runs)
        if not spelt[index]
        or not all(run.markable and (options.titles or run.role != "title") for run in own)
    )
    chosen = replace(selection, top=0).choose(scored, locked) if selection.always else set()
    # A word on its own has nothing to stand out from.
    if sum(spelt) > 1 or selection.top is not None or selection.share is not None:
        chosen |= {i for i in selection.choose(scored, locked) if runs[i][0].part not in settled}
    added = to_emphasis(scored, chosen - locked)
    return Choice(passage, added, authored)


def _authored(runs: list[TextRun]) -> list[TextRun]:
    """The runs that are starred, or are not in the plainest look of their part of the passage."""
    lengths: dict[int, Counter[Styles]] = defaultdict(Counter)
    for run in runs:
        lengths[run.part][run.styles] += len(run.text)
    plain = {
        part: min((styles for styles, _ in counts.most_common()), key=len)
        for part, counts in lengths.items()
    }
    return [run for run in runs if run.styles != plain[run.part] or STARRED in run.styles]
