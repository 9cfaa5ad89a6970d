"""Scores on marked lines: authors' own bold, held-out topics, and the same in each language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.emphasis.spans import Word
from phraselight.errors import InputError
from phraselight.research.datasets import authors
from phraselight.research.results import Cell, ResultTable
from phraselight.text.marks import Marked
from phraselight.training.marked import FILLER, read_lines
from phraselight.training.reading import tables_in

_FOLDER = Path("data", "emphasis")
_KINDS = {
    "speech": ("talk", "tutorial", "podcast"),
    "copy": ("offer", "announcement", "headline"),
    "slides and sayings": ("slide", "saying"),
}
_FIGURES = ("Lines", "Best word marked", "Match", "F1", "Whole")
_LONGEST = ("Longest word marked", "Longest words' Match")
_NOTES = (
    "Match is the share of a line's m best words that are marked, where m is its number of marks.",
    "F1 is that of the default choice, over all words. Lines without marks are left out.",
    "Whole is how often that choice has all of a mark of several words, if it has any of it.",
)


@dataclass(frozen=True)
class ScoredLine:
    genre: str
    words: Sequence[Word]
    marks: Sequence[Sequence[int]]
    """The indices of each mark's words."""

    @property
    def marked(self) -> list[bool]:
        return [any(index in mark for mark in self.marks) for index in range(len(self.words))]


def find_lines(folder: Path | None) -> Path | None:
    """The given folder, or else the project's, if this is run from its source."""
    if folder and not (folder / "held-out").is_dir():
        raise InputError(f"{folder} has no folder held-out. Name the project's data/emphasis.")
    places = [folder] if folder else [_FOLDER, Path(__file__).parents[4] / _FOLDER]
    return next((place for place in places if (place / "held-out").is_dir()), None)


def authors_table(models: Mapping[str, Emphasizer], path: Path) -> ResultTable:
    rows: list[list[Cell]] = []
    for name, model in models.items():
        test, tuning = (
            score_marked(model, [("prose", line) for line in authors.read_authors(path, sources)])
            for sources in (authors.TEST, authors.TUNING)
        )
        for kind, lines in {"test": test, "tuning": tuning, "both": test + tuning}.items():
            rows.append([name, kind, *figures(lines), *_longest_words(lines)])
    return ResultTable(
        "Authors' own bold and italics, in sources that the bundled model did not train on",
        ["Model", "Sources", *_FIGURES, *_LONGEST],
        rows,
        [f"Test: {', '.join(authors.TEST)}. Tuning: {', '.join(authors.TUNING)}.", *_NOTES],
    )


def held_out_table(models: Mapping[str, Emphasizer], folder: Path) -> ResultTable:
    rows: list[list[Cell]] = []
    notes = list(_NOTES)
    for name, model in models.items():
        lines = score_lines(model, tables_in(folder / "held-out"))
        parts = {kind: [one for one in lines if one.genre in _KINDS[kind]] for kind in _KINDS}
        rows += [[name, kind, *figures(part)] for kind, part in parts.items() if part]
        rows.append([name, "all", *figures(lines)])
        if (auc := filler_auc(lines)) is not None:
            notes.append(f"The best score of {name} tells marked lines from filler: AUC {auc:.3f}.")
    return ResultTable("Held-out topics, model-labelled", ["Model", "Kind", *_FIGURES], rows, notes)


def translated_table(models: Mapping[str, Emphasizer], folder: Path) -> ResultTable:
    rows: list[list[Cell]] = []
    for name, model in models.items():
        for path in tables_in(folder / "translated"):
            lines = score_lines(model, [path])
            rows.append([name, path.stem, *figures(lines), *_longest_words(lines)])
    return ResultTable(
        "The same lines in each language, model-translated with their marks",
        ["Model", "Language", *_FIGURES, *_LONGEST],
        rows,
        ["No language is given, so each line's is detected from that line alone."],
    )


def score_lines(model: Emphasizer, paths: Sequence[Path]) -> list[ScoredLine]:
    return score_marked(model, [line for path in paths for line in read_lines(path)])


def score_marked(model: Emphasizer, lines: Sequence[tuple[str, Marked]]) -> list[ScoredLine]:
    """`lines` have a genre and a text. A word is marked if any part of it is."""
    scored = []
    results = model.emphasize_many([marked.text for _, marked in lines])
    for (genre, marked), result in zip(lines, results, strict=True):
        marks = [
            [i for i, word in enumerate(result.words) if start < word.end and word.start < end]
            for start, end in marked.spans
        ]
        scored.append(ScoredLine(genre, result.words, [mark for mark in marks if mark]))
    return scored


def figures(lines: Sequence[ScoredLine]) -> list[Cell]:
    """The number of lines with marks, how often the best word is marked, Match, F1 and Whole."""
    lines = [line for line in lines if line.marks]
    if not lines:
        return [0, None, None, None, None]
    marked = np.concatenate([line.marked for line in lines])
    chosen = np.array([word.emphasized for line in lines for word in line.words])
    f1 = float(2 * (marked & chosen).sum() / (marked.sum() + chosen.sum()))
    terms = [[line.words[i].emphasized for i in mark] for line in lines for mark in line.marks]
    whole = [all(term) for term in terms if len(term) > 1 and any(term)]
    ranking = _ranking(lines, [[word.score for word in line.words] for line in lines])
    return [len(lines), *ranking, f1, fmean(whole) if whole else None]


def filler_auc(lines: Sequence[ScoredLine]) -> float | None:
    """How often a marked line's best score is above that of a line of filler."""
    best = np.array([max((word.score for word in line.words), default=0) for line in lines])
    filler = best[[line.genre == FILLER for line in lines]]
    marked = best[[any(line.marked) for line in lines]]
    return float((marked[:, None] > filler).mean()) if filler.size and marked.size else None


def _longest_words(lines: Sequence[ScoredLine]) -> list[Cell]:
    """As `_ranking`, for the baseline that scores a word by its length."""
    lines = [line for line in lines if line.marks]
    return _ranking(lines, [[len(word.text) for word in line.words] for line in lines])


def _ranking(lines: Sequence[ScoredLine], scores: Sequence[Sequence[float]]) -> list[Cell]:
    """How often the best word is marked, and Match. Words that tie share their places."""
    best, match = [], []
    for line, values in zip(lines, scores, strict=True):
        marked, given = np.array(line.marked), np.array(values)
        shares = np.array([marked[given == value].mean() for value in np.sort(given)[::-1]])
        best.append(shares[0])
        match.append(shares[: marked.sum()].mean())
    return [fmean(best), fmean(match)] if lines else [None, None]
