"""The emphasis benchmark: SemEval-2020 Task 10, slides from CAD21, and marked lines."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phraselight.emphasis.emphasizer import Emphasizer
from phraselight.emphasis.manifest import MANIFEST, describe
from phraselight.emphasis.scorer import (
    BUNDLED,
    Scorer,
    load_scorer,
    model_folder,
    score_corpus,
)
from phraselight.emphasis.tokens import Scores, as_typed, plain
from phraselight.errors import InputError, spell
from phraselight.files.replacing import check_writable, write_bytes
from phraselight.research.benchmarks.emphasis_lines import (
    authors_table,
    find_lines,
    held_out_table,
    translated_table,
)
from phraselight.research.datasets.authors import AUTHORS
from phraselight.research.datasets.downloads import data_file, find_data_file
from phraselight.research.elbert import tables
from phraselight.research.elbert.figure import check_figure, draw_figure
from phraselight.research.elbert.systems import System, averaged, ranked_ensembles
from phraselight.research.results import Cell, ResultTable
from phraselight.training import labelled
from phraselight.training.labelled import LabelledText
from phraselight.training.metrics import SLIDE_MS, match_table, mean_match

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entrant:
    """A model that the benchmark scores."""

    name: str
    folder: Path
    kind: str
    recipe: str

    def emphasizer(self) -> Emphasizer:
        """As users load it. With no model named, they get the one for each text's language."""
        return Emphasizer(None if self.folder == BUNDLED else self.folder)


@dataclass(frozen=True)
class Report:
    tables: list[ResultTable]
    appendix: list[ResultTable]
    """Too long to print."""


def bench_emphasis(
    names: Sequence[str] = (),
    *,
    data: Path | None = None,
    lines: Path | None = None,
    figure: Path | None = None,
    submission: Path | None = None,
) -> Report:
    """Score the named models, or the bundled one. `submission` gets the mean of them all."""
    if figure:
        check_figure(figure)
    if submission:
        check_writable(submission)
    models, lines = find_models(names), find_lines(lines)
    dev = _read(data_file("semeval2020/dev.txt", data))
    rival = _rival(dev, data)
    slides = _slides(data) if any(model.kind == "transformer" for model in models) else []
    test = []
    if submission:
        test = labelled.read_unlabelled(data_file("semeval2020/test_data.txt", data))

    systems, on_test, on_slides = [], [], []
    in_use: list[list[Cell]] = []
    for model in models:
        log.info("Scoring %s.", model.name)
        scorer = load_scorer(model.folder)
        systems.append(_system(model, scorer, dev))
        if test:
            on_test.append(_system(model, scorer, test))
        # The paper's models are here for the paper's table, and their features are slow.
        if model.kind == "transformer":
            in_use += _in_use(model, scorer, systems[-1])
            if slides:
                scores = _system(model, scorer, slides).scores
                table = match_table([slide.shares for slide in slides], scores, SLIDE_MS)
                on_slides.append([model.name, *tables.figures(table)])

    whole = averaged(systems, f"Mean of all {len(systems)} models")
    ranked = ranked_ensembles(systems)
    shown = [
        tables.dev_table(list(dict.fromkeys(filter(None, [*systems, whole, rival])))),
        ResultTable(
            "The dev texts as users bring them",
            ["Model", "Form", *tables.FIGURES, "Change"],
            in_use,
            ["As typed, each token takes the score of its word, and punctuation scores 0."],
        ),
        ResultTable(
            f"Held-out slides: the {len(slides)} of CAD21's training set that `train` keeps back",
            ["Model", *(f"m={m}" for m in SLIDE_MS), *tables.FIGURES[-2:]],
            on_slides,
        ),
        *_marked_tables(models, data, lines),
        tables.paper_table(systems),
        tables.best_ensembles_table(ranked, systems),
        tables.differences_table(systems, whole, rival),
    ]
    if figure:
        single = max(systems, key=lambda system: system.mean)
        draw_figure(figure, [("Model", single), *(("Ensemble", best) for best in ranked[:1])])
    if submission:
        values = [scores.tolist() for scores in averaged(on_test).scores]
        write_bytes(submission, labelled.format_submission(test, values).encode())
    appendix = [tables.every_ensemble_table(ranked)] if ranked else []
    return Report([table for table in shown if table.rows], appendix)


def find_models(names: Sequence[str]) -> list[Entrant]:
    """Each name is "bundled", a model's folder, or a folder of models' folders."""
    folders: dict[Path, Path] = {}
    for folder in map(model_folder, names or ["bundled"]):
        inside = sorted(path.parent for path in folder.glob(f"[!.]*/{MANIFEST}"))
        for found in inside if inside and not (folder / MANIFEST).is_file() else [folder]:
            folders.setdefault(found.resolve(), found)
    short = [folder.name for folder in folders]
    models = []
    for folder, given in folders.items():
        manifest = describe(given)
        name = folder.name if short.count(folder.name) == 1 else str(given)
        models.append(Entrant(name, given, str(manifest.get("kind")), str(manifest.get("recipe"))))
    return models


def scores_as_typed(model: Emphasizer, texts: Sequence[LabelledText]) -> list[Scores]:
    """Through `emphasize`, from untokenised text. A token takes its word's score, or else 0."""
    typed = [as_typed(text.tokens) for text in texts]
    results = model.emphasize_many(content for content, _ in typed)
    scores = []
    for text, (content, starts), result in zip(texts, typed, results, strict=True):
        letters = np.zeros(len(content), np.float32)
        for word in result.words:
            letters[word.start : word.end] = word.score
        places = zip(starts, map(plain, text.tokens), strict=True)
        best = [letters[start : start + len(token)].max(initial=0) for start, token in places]
        scores.append(np.array(best, np.float32))
    return scores


def _marked_tables(
    models: Sequence[Entrant], data: Path | None, lines: Path | None
) -> Iterator[ResultTable]:
    loaded = {model.name: model.emphasizer() for model in models if model.kind == "transformer"}
    if path := find_data_file(AUTHORS, data):
        yield authors_table(loaded, path)
    if lines:
        yield from (held_out_table(loaded, lines), translated_table(loaded, lines))
    else:
        cure = f"Name data/emphasis with {spell('lines')}."
        log.info("Held-out topics and languages are left out. %s", cure)


def _read(path: Path) -> list[LabelledText]:
    if texts := labelled.read_labelled(path):
        return texts
    raise InputError(f"{path} holds no texts. Remove it, and it will be downloaded.")


def _slides(data: Path | None) -> list[LabelledText]:
    parts = [_read(data_file(f"cad21/train-p{part}.txt", data)) for part in (1, 2)]
    return labelled.split_fold(parts[0] + parts[1])[1]


def _rival(dev: Sequence[LabelledText], data: Path | None) -> System | None:
    path = find_data_file("semeval2020/dev-scores-iitk.txt", data)
    if path is None:
        return None
    scores = labelled.read_submission(path)
    if [len(values) for values in scores] != [len(text.tokens) for text in dev]:
        raise InputError(f"{path} does not hold a score for each dev token. Remove or replace it.")
    return System("The third-placed team (IITK)", dev, [np.array(v, np.float32) for v in scores])


def _system(model: Entrant, scorer: Scorer, texts: Sequence[LabelledText]) -> System:
    scores = score_corpus(scorer, [text.tokens for text in texts])
    return System(model.name, texts, scores, (model.recipe,))


def _in_use(model: Entrant, scorer: Scorer, tokenised: System) -> Iterator[list[Cell]]:
    texts = tokenised.texts
    capitals = [[token.upper() for token in text.tokens] for text in texts]
    forms = {
        "tokenised": tokenised.scores,
        "ALL CAPS": score_corpus(scorer, capitals),
        "as typed": scores_as_typed(model.emphasizer(), texts),
    }
    for form, scores in forms.items():
        table = System(model.name, texts, scores).table
        yield [model.name, form, *tables.figures(table), mean_match(table) - tokenised.mean]
