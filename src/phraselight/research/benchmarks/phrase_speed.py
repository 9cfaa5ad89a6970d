"""How fast grouping is, as whole processes: beside the usual recipes, and as lists grow."""

import json
import random
from collections.abc import Iterator
from itertools import chain

from phraselight.errors import require_extra
from phraselight.phrases.clustering.agreement import agreement
from phraselight.phrases.views.catalog import MPNET
from phraselight.phrases.views.encoders.encoder import MINILM
from phraselight.research.benchmarks.timing import COMPARED, GROWTH, Workspace, compared, growth
from phraselight.research.datasets.entities import read_set
from phraselight.research.results import ResultTable

_RECIPE = "phraselight.research.benchmarks.contestants:k_means"
_GROUPS = 50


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
