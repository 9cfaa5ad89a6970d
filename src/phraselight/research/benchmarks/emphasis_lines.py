"""The project's own test lines: held-out topics in English, and the same lines in each language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.emphasis.spans import Word
from phraselight.errors import InputError
from phraselight.research.results import Cell, ResultTable
from phraselight.training.marked import FILLER, read_lines
from phraselight.training.reading import tables_in

_FOLDER = Path("data", "emphasis")
_KINDS = {
    "speech": ("talk", "tutorial", "podcast"),
    "copy": ("offer", "announcement", "headline"),
    "slides and sayings": ("slide", "saying"),
}
_FIGURES = ("Lines", "Best word marked", "Match", "F1")
_NOTES = (
    "Match is the share of a line's m best words that are marked, where m is its number of marks.",
    "F1 is that of the default choice, over all words. Lines without marks are left out.",
)


@dataclass(frozen=True)
class ScoredLine:
    genre: str
    words: Sequence[Word]
    marked: Sequence[bool]


def find_lines(folder: Path | None) -> Path | None:
    """The given folder, or else the project's, if this is run from its source."""
    if folder and not (folder / "held-out").is_dir():
        raise InputError(f"{folder} has no folder held-out. Name the project's data/emphasis.")
    places = [folder] if folder else [_FOLDER, Path(__file__).parents[4] / _FOLDER]
    return next((place for place in places if (place / "held-out").is_dir()), None)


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
            marked = [line for line in lines if any(line.marked)]
            lengths = [[len(word.text) for word in line.words] for line in marked]
            rows.append([name, path.stem, *figures(lines), *_ranking(marked, lengths)])
    return ResultTable(
        "The same lines in each language, model-translated with their marks",
        ["Model", "Language", *_FIGURES, "Longest word marked", "Longest words' Match"],
        rows,
        ["No language is given, so each line's is detected from that line alone."],
    )


def score_lines(model: Emphasizer, paths: Sequence[Path]) -> list[ScoredLine]:
    lines = [line for path in paths for line in read_lines(path)]
    results = model.emphasize_many([marked.text for _, marked in lines])
    return [
        ScoredLine(
            genre,
            result.words,
            [
                any(a < word.end and word.start < b for a, b in marked.spans)
                for word in result.words
            ],
        )
        for (genre, marked), result in zip(lines, results, strict=True)
    ]


def figures(lines: Sequence[ScoredLine]) -> list[Cell]:
    """The number of lines with marks, how often the best word is marked, Match, and F1."""
    lines = [line for line in lines if any(line.marked)]
    if not lines:
        return [0, None, None, None]
    marked = np.concatenate([line.marked for line in lines])
    chosen = np.array([word.emphasized for line in lines for word in line.words])
    f1 = float(2 * (marked & chosen).sum() / (marked.sum() + chosen.sum()))
    return [len(lines), *_ranking(lines, [[w.score for w in line.words] for line in lines]), f1]


def filler_auc(lines: Sequence[ScoredLine]) -> float | None:
    """How often a marked line's best score is above that of a line of filler."""
    best = np.array([max((word.score for word in line.words), default=0) for line in lines])
    filler = best[[line.genre == FILLER for line in lines]]
    marked = best[[any(line.marked) for line in lines]]
    return float((marked[:, None] > filler).mean()) if filler.size and marked.size else None


def _ranking(lines: Sequence[ScoredLine], scores: Sequence[Sequence[float]]) -> list[Cell]:
    """How often the best word is marked, and Match. Words that tie share their places."""
    best, match = [], []
    for line, values in zip(lines, scores, strict=True):
        marked, given = np.array(line.marked), np.array(values)
        shares = np.array([marked[given == value].mean() for value in np.sort(given)[::-1]])
        best.append(shares[0])
        match.append(shares[: marked.sum()].mean())
    return [fmean(best), fmean(match)] if lines else [None, None]
