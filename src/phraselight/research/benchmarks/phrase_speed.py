"""How fast grouping is, as whole processes: beside the usual recipes, and as lists grow."""

import json
import random
from collections.abc import Iterator
from itertools import chain, islice
from string import ascii_lowercase

from phraselight.errors import require_extra
from phraselight.phrases.clustering.agreement import agreement
from phraselight.phrases.views.catalog import MPNET
from phraselight.phrases.views.encoders.encoder import MINILM
from phraselight.research.benchmarks.timing import COMPARED, GROWTH, Workspace, compared, growth
from phraselight.research.datasets.entities import read_set
from phraselight.research.results import ResultTable

_RECIPE = "phraselight.research.benchmarks.contestants:k_means"
_GROUPS = 50
_THRESHOLD = 0.6


def beside_peers(workspace: Workspace) -> ResultTable:
    require_extra("peers", "This benchmark")
    sets = (read_set(name, workspace.data) for name in ("bc5cdr", "wnut2017", "mitmovie"))
    labels = {mention.phrase: mention.label for mentions in sets for mention in mentions}
    phrases = random.Random(0).sample(sorted(labels), workspace.size(10_000))
    truth, file = [labels[phrase] for phrase in phrases], workspace.file("phrases.txt", phrases)
    k = min(_GROUPS, len(phrases) // 4)
    ours, chosen = (
        workspace.run(
            "phraselight", "group", file, *flags, "--no-header", "--to", "jsonl", cache=cache
        )
        for cache, flags in (("first", ("-k", k)), ("second", ()))
    )
    peers = {
        f"{name} and K-means": workspace.call(_RECIPE, file, model, k)
        for name, model in (("MiniLM", MINILM), ("mpnet", MPNET))
    }
    work = f"{len(phrases):,} phrases into {k} groups"
    rows = [compared(work, ours, name, theirs) for name, theirs in peers.items()]
    rows.append(compared("The same, choosing k", chosen, "its own run above", ours))
    found = [json.loads(line)["group"] for line in ours.output.splitlines()]
    runs = [found, *(json.loads(theirs.output) for theirs in peers.values())]
    note = "NMI: ours {:.3f}, MiniLM's {:.3f}, mpnet's {:.3f}. Every cache starts empty."
    note = note.format(*(agreement(truth, run).nmi for run in runs))
    return ResultTable("Grouping, from process start to the last row", COMPARED, rows, [note])


def growing(workspace: Workspace) -> ResultTable:
    timings = {}
    for distinct in (workspace.size(10_000), 10 * workspace.size(10_000)):
        file = workspace.file("keywords.csv", chain(["Keyword,Volume"], _rows(workspace, distinct)))
        arguments = (file, "--weight", "Volume", "-o", workspace.folder / f"out{distinct}.csv")
        title = f"{10 * distinct:,} rows, {distinct:,} distinct"
        timings[title] = workspace.run("phraselight", "group", *arguments, cache=f"cache{distinct}")
    note = "Two-word phrases with a weight each, from CSV to CSV, with k chosen and an empty cache."
    return ResultTable("Grouping ten times the rows", GROWTH, growth(timings), [note])


def _rows(workspace: Workspace, distinct: int) -> Iterator[str]:
    mentions = read_set("news", workspace.data)
    words = sorted({word for mention in mentions for word in mention.phrase.split()})
    pairs = (
        divmod(n, len(words)) for n in random.Random(0).sample(range(len(words) ** 2), distinct)
    )
    phrases = [f"{words[first]} {words[second]}" for first, second in pairs]
    return (f"{phrases[row % distinct]},{row % 997}" for row in range(10 * distinct))


def duplicates(workspace: Workspace) -> ResultTable:
    known = read_set("duplicates", workspace.data)[: workspace.size(10_000) // 4]
    timings, lists = {}, []
    for count in (workspace.size(10_000), 10 * workspace.size(10_000)):
        lists.append([m.phrase for m in known] + [*islice(_titles(workspace), count - len(known))])
        flags = ("--by", "spelling", "--threshold", _THRESHOLD, "--no-header", "--to", "jsonl")
        file = workspace.file("titles.txt", lists[-1])
        timings[f"{count:,} titles"] = workspace.run("phraselight", "group", file, *flags)

    from phraselight.phrases.clustering.duplicates import link, spelling_rows
    from phraselight.research.benchmarks.phrase_matching import pairwise_f1

    rows, truth = growth(timings), [mention.label for mention in known]
    for row, timing, titles in zip(rows, timings.values(), lists, strict=True):
        found = [json.loads(line)["group"] for line in timing.output.splitlines()[: len(known)]]
        exact = link(spelling_rows(titles)[: len(known)], _THRESHOLD).labels.tolist()
        row += [pairwise_f1(truth, found), pairwise_f1(truth, exact)]
    note = (
        f"{len(known):,} titles have known duplicates, on which pairwise F1 is counted. The last "
        "column compares every two of those, without the index or the other titles."
    )
    columns = (*GROWTH, "F1", "F1 of every pair")
    return ResultTable("Finding duplicates in ten times the titles", columns, rows, [note])


def _titles(workspace: Workspace) -> Iterator[str]:
    """Real titles, and then the same again and again, each time with other brands and numbers."""
    titles = sorted({mention.phrase for mention in read_set("products", workspace.data)})
    random.Random(0).shuffle(titles)
    for shift in range(len(ascii_lowercase)):
        letters, digits = (
            str.maketrans(signs, signs[shift % len(signs) :] + signs[: shift % len(signs)])
            for signs in (ascii_lowercase, "0123456789")
        )
        for brand, _, rest in (title.translate(digits).partition(" ") for title in titles):
            yield f"{brand.translate(letters)} {rest}"
