"""The tables of `phraselight bench phrases`."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from phraselight.errors import InputError, MissingExtraError, ModelError, UsageError
from phraselight.phrases.views.catalog import MPNET, VIEWS, View
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.encoders.encoder import MINILM
from phraselight.research.benchmarks import phrase_matching, phrase_teaching
from phraselight.research.benchmarks.phrase_scores import Bench, Labelled, Score
from phraselight.research.datasets.emoji import emoji_set
from phraselight.research.datasets.entities import (
    ENTITY_SETS,
    EVERYDAY_SETS,
    LANGUAGE_SETS,
    TUNING_SETS,
    Mention,
)
from phraselight.research.results import Cell, Figure, ResultTable
from phraselight.research.visual.tables import BEST, TABLES, PaperTable

log = logging.getLogger(__name__)

_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_HUB_VIEWS = "kind+topic"
_TUNING_ROWS = 3000
_PROTOCOL = "ACC/NMI over every mention, with the true k: the mean of 5 seeds."


def check_names(tables: Sequence[str], sets: Sequence[str], encoders: Sequence[str]) -> None:
    used = sorted({MPNET, _MULTILINGUAL, *(m for view in VIEWS.values() for m in view.models)})
    choices = ("table", tables, NAMES), ("set", sets, ENTITY_SETS), ("encoder", encoders, used)
    for kind, given, known in choices:
        if unknown := [name for name in given if name not in known]:
            raise UsageError(f'unknown {kind} "{unknown[0]}". Choose from: {", ".join(known)}.')


def measure(name: str, bench: Bench, by: str, sets: Sequence[str] = ()) -> ResultTable:
    """One table. `sets` picks among the four entity sets; by default it is all of them."""
    table = _OWN[name](bench, by) if name in _OWN else _entity_table(name, bench, by, sets)
    sampled = [f"Each list is cut to a seeded sample of {bench.rows:,} rows."] if bench.rows else []
    return replace(table, notes=[*table.notes, *sampled])


def _entity_table(name: str, bench: Bench, by: str, sets: Sequence[str]) -> ResultTable:
    results = _entity_lists(bench, sets)
    if name in TABLES:
        return _paper_table(TABLES[name], results, bench)
    # The bundled views read no contexts.
    by = _HUB_VIEWS if (name, by) == ("context", "auto") else by
    ours = partial(bench.group, bench.embedder(by))
    results.measure(f"Phraselight, {by}", ours)
    if name == "context":
        results.lists = _entity_lists(bench, sets, context=True).lists
        results.measure("The same, with each phrase's sentence", ours)
    elif name == "bertopic":
        results.measure("BERTopic's defaults, one run, its own k", bench.bertopic)
    else:
        results.quote("Hsu et al. 2023, Table 1: text and image", BEST.printed)
    return results.table("Grouping the four entity sets", _PROTOCOL)


class _Results:
    """Systems down, lists across. A list is None if it could not be read or was not asked for."""

    def __init__(self, lists: Mapping[str, Labelled | None], notes: Sequence[str] = ()) -> None:
        self.lists = lists
        self._notes = list(notes)
        self._rows: list[list[Cell]] = []

    def measure(
        self, title: str, *runs: Callable[[Labelled], Score], deviation: bool = False
    ) -> None:
        """Add a row with the mean of `runs`. If a model cannot be had, the row says so."""
        log.info("Measuring: %s", title)
        try:
            scores = [
                None if listed is None else np.array([run(listed) for run in runs])
                for listed in self.lists.values()
            ]
        except (ModelError, MissingExtraError) as error:
            self._rows.append([title, "not run", *[None] * (len(self.lists) + 1)])
            self._notes.append(f"Not run: {error}")
            return
        whole = [score for score in scores if score is not None]
        scores.append(np.mean(whole, axis=0) if len(whole) == len(scores) else None)
        self._rows.append([title, "measured", *(_cell(score, deviation) for score in scores)])

    def quote(self, title: str, printed: str) -> None:
        cells: list[Cell] = [*printed.split(), None]
        self._rows.append([title, "published", *cells[: len(self.lists) + 1]])

    def table(self, title: str, method: str) -> ResultTable:
        columns = ["System", "Source", *self.lists, "Mean"]
        return ResultTable(title, columns, self._rows, [method, *dict.fromkeys(self._notes)])


def _cell(runs: Score | None, with_spread: bool) -> Figure | None:
    if runs is None:
        return None
    halves = (
        f"{mean:.3f}" + f"±{deviation:.3f}" * with_spread
        for mean, deviation in zip(runs.mean(0), runs.std(0), strict=True)
    )
    values = dict(zip(("acc", "nmi", "ami"), runs.mean(0).tolist(), strict=False))
    if with_spread:
        values |= zip(("acc_deviation", "nmi_deviation"), runs.std(0).tolist(), strict=True)
    return Figure("/".join(halves).replace("0.", "."), values)


def _labelled(
    mentions: Sequence[Mention], *, context: bool = False, adjusted: bool = False
) -> Labelled:
    phrases, labels, sentences = zip(*mentions, strict=True)
    return Labelled(phrases, labels, sentences if context else None, adjusted=adjusted)


def _entity_lists(bench: Bench, sets: Sequence[str], *, context: bool = False) -> _Results:
    lists: dict[str, Labelled | None] = {entry.title: None for entry in ENTITY_SETS.values()}
    problems = []
    for name in sets or ENTITY_SETS:
        try:
            lists[ENTITY_SETS[name].title] = _labelled(bench.read(name), context=context)
        except InputError as error:
            problems.append(f"{ENTITY_SETS[name].title} is left out: {error}")
    if not any(lists.values()):
        raise InputError("\n".join(problems))
    return _Results(lists, problems)


def _paper_table(paper: PaperTable, results: _Results, bench: Bench) -> ResultTable:
    for row in paper.rows:
        draws = (bench.embedder(row.view, row.steps, n) for n in range(row.picture_seeds))
        runs = (partial(bench.k_means, embedder) for embedder in draws)
        results.measure(row.title, *runs, deviation=paper.spread)
        results.quote("", row.printed)
    changes = [f"{new} for {old}" for old, new in bench.models.items()]
    if bench.generator != Bench().generator:
        changes.append(f"pictures by {bench.generator.model}")
    changed = f" Unlike the paper: {'; '.join(changes)}." if changes else ""
    return results.table(paper.title, _PROTOCOL + changed)


def _ours_and_peers(results: _Results, bench: Bench, by: str, *peers: str) -> None:
    ours = partial(bench.group, bench.embedder(by))
    results.measure(f"Phraselight, {by}, true k", ours)
    results.measure(f"Phraselight, {by}, its own k", partial(ours, true_k=False))
    for model in peers:
        peer = partial(bench.k_means, bench.embedder(f"topic={model}"))
        results.measure(f"{model.partition('/')[2]} and K-means, true k", peer)


def _everyday(bench: Bench, by: str) -> ResultTable:
    results = _Results({n: _labelled(bench.read(n), adjusted=True) for n in EVERYDAY_SETS})
    _ours_and_peers(results, bench, by, MINILM, MPNET)
    results.measure("EVoC on MiniLM, its own k", bench.evoc)
    return results.table(
        "Grouping everyday lists", "ACC/NMI/AMI on every row: the mean of 5 seeds."
    )


def _languages(bench: Bench, by: str) -> ResultTable:
    results = _Results({name: _labelled(bench.read(name)) for name in LANGUAGE_SETS})
    _ours_and_peers(results, bench, by, _MULTILINGUAL)
    method = "ACC/NMI on every row, with the language detected: the mean of 5 seeds."
    return results.table("Grouping in other languages", method)


def _tuning(bench: Bench, by: str) -> ResultTable:
    results = _Results({name: _labelled(bench.read(name, _TUNING_ROWS)) for name in TUNING_SETS})
    _ours_and_peers(results, bench, by, MPNET)
    released = partial(bench.group, bench.embedder(_HUB_VIEWS))
    results.measure(f"Phraselight, {_HUB_VIEWS}, true k", released)
    results.measure("BERTopic's defaults, one run, its own k", bench.bertopic)
    method = (
        f"ACC/NMI on up to {bench.rows or _TUNING_ROWS:,} rows of each set: the mean of 5 seeds."
    )
    return results.table("Grouping names and things", method)


def _emoji(bench: Bench) -> ResultTable:
    pairs = bench.sample(emoji_set(bench.data))
    names, groups, _ = zip(*(emoji for emoji, _ in pairs), strict=True)
    listed = Labelled(names, groups, pictures=[path for _, path in pairs])
    results = _Results({f"{len(pairs):,} emoji": listed})
    text, image = (bench.embedder(by).views[0].parts for by in ("visual", "picture"))
    for title, parts in {"text": text, "image": image, "text and image": text + image}.items():
        embedder = Embedder((View(title, parts),))
        results.measure(f"SigLIP {title}, K-means", partial(bench.k_means, embedder))
    for by in ("auto", "picture", "visual", "picture+visual", "auto+picture+visual"):
        results.measure(f"Phraselight, {by}", partial(bench.group, bench.embedder(by)))
    method = "ACC/NMI against Unicode's groups, with the true k: the mean of 5 seeds."
    table = results.table("Emoji names, with and without their pictures", method)
    return ResultTable(table.title, table.columns[:-1], [r[:-1] for r in table.rows], table.notes)


_OWN: dict[str, Callable[[Bench, str], ResultTable]] = {
    "everyday": _everyday,
    "languages": _languages,
    "mixed": phrase_matching.mixed_languages,
    "tuning": _tuning,
    "codebook": phrase_matching.codebook,
    "duplicates": lambda bench, _: phrase_matching.duplicates(bench),
    "teaching": phrase_teaching.teaching,
    "new-topics": phrase_teaching.new_topics,
    "emoji": lambda bench, _: _emoji(bench),
}
"""The tables that read other lists than the four entity sets."""
NAMES = ("default", "context", "bertopic", *TABLES, *_OWN)
