"""The tables of `phraselight bench speed`. Each side of a comparison runs in the same call."""

from dataclasses import replace
from itertools import cycle, islice

from phraselight.emphasis.tokens import as_typed
from phraselight.errors import require_extra
from phraselight.research.benchmarks.emphasis_lines import find_lines
from phraselight.research.benchmarks.timing import (
    COMPARED,
    GROWTH,
    Workspace,
    compared,
    growth,
    rounded,
)
from phraselight.research.datasets.downloads import data_file
from phraselight.research.results import Cell, ResultTable
from phraselight.training.labelled import read_labelled
from phraselight.training.marked import read_lines
from phraselight.training.reading import tables_in

_CONTESTANTS = "phraselight.research.benchmarks.contestants"
_ROUNDS = 3
_ENGLISH_PEER = "sentence-transformers/all-MiniLM-L6-v2"
_MULTILINGUAL_PEER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def emphasis(workspace: Workspace) -> ResultTable:
    require_extra("peers", "This benchmark")
    texts = _texts(workspace)
    row, note = _throughput(workspace, "English", texts, _ENGLISH_PEER)
    ours = workspace.run("phraselight", "emphasize", texts[0])
    one = workspace.file("one.txt", texts[:1])
    theirs = workspace.call(f"{_CONTESTANTS}:keybert", one, _ENGLISH_PEER)
    rows = [row, compared("Process start to the first text", ours, "KeyBERT", theirs)]
    notes = [note]
    if others := _other_languages(workspace):
        row, note = _throughput(workspace, "Other languages", others, _MULTILINGUAL_PEER)
        rows.append(row)
        notes.append(note)
    else:
        notes.append("Other languages are left out. They need the project's data/emphasis.")
    return ResultTable("Emphasis, beside KeyBERT, each side's best run", COMPARED, rows, notes)


def _throughput(
    workspace: Workspace, title: str, texts: list[str], encoder: str
) -> tuple[list[Cell], str]:
    file = workspace.file("texts.txt", texts)
    # By turns, so that a busy moment does not fall on one side only.
    rounds = [
        (
            workspace.call(f"{_CONTESTANTS}:emphasis", file),
            workspace.call(f"{_CONTESTANTS}:keybert", file, encoder),
        )
        for _ in range(_ROUNDS)
    ]
    sides = [[replace(t, seconds=float(t.output)) for t in s] for s in zip(*rounds, strict=True)]
    ours, theirs = (min(side, key=lambda timing: timing.seconds) for side in sides)
    rates = [", ".join(f"{len(texts) / t.seconds:.0f}" for t in side) for side in sides]
    return (
        compared(f"{title}: {len(texts):,} texts, model loaded", ours, "KeyBERT", theirs),
        f"{title}, texts a second: {rates[0]}; and {rates[1]} for KeyBERT with {encoder}.",
    )


def _other_languages(workspace: Workspace) -> list[str]:
    folder = find_lines(None)
    paths = tables_in(folder / "languages") if folder else []
    texts = [marked.text for path in paths for _, marked in read_lines(path)]
    return texts[: workspace.size(len(texts))]


def lines(workspace: Workspace) -> ResultTable:
    texts = _texts(workspace)
    openings = [" ".join(text.split()[:3]) for text in texts]
    rows: list[list[Cell]] = []
    for title, separator, parts, least in (
        ("{:,} lines of three words", "\n", openings, workspace.size(100_000)),
        ("{:,} texts on one line", " ", texts, workspace.size(1000)),
    ):
        timings = {}
        for count in (least, 10 * least):
            # Written as it is made, since a child inherits this process's peak memory.
            with (workspace.folder / "in.txt").open("w", encoding="utf-8") as stream:
                stream.writelines(part + separator for part in islice(cycle(parts), count))
            arguments = ("-i", workspace.folder / "in.txt", "-o", workspace.folder / "out.txt")
            timings[title.format(count)] = workspace.run("phraselight", "emphasize", *arguments)
        rows += growth(timings)
    return ResultTable("Emphasis of ten times the input", GROWTH, rows)


def captions(workspace: Workspace) -> ResultTable:
    from phraselight.research.benchmarks.captions import measure

    result = measure(cues=workspace.size(2000))
    row = [int(result["cues"]), result["file_seconds"], result["text_seconds"], result["ratio"]]
    columns = ("Cues", "Seconds for the file", "Seconds for its text alone", "Ratio")
    return ResultTable("Marking a film's captions", columns, [row], ["The best of three runs."])


def cards(_: Workspace) -> ResultTable:
    from phraselight.research.benchmarks.cards import measure

    rates: list[list[Cell]] = [[theme, rounded(rate)] for theme, rate in measure().items()]
    return ResultTable("Square PNG cards in a batch", ("Theme", "Cards a second"), rates)


def _texts(workspace: Workspace) -> list[str]:
    texts = read_labelled(data_file("semeval2020/train.txt", workspace.data))
    return [as_typed(text.tokens)[0] for text in texts[: workspace.size(len(texts))]]


# In this order: the last ones load libraries into this process, which would swell its children.
PARTS = {
    "emphasis": "phraselight.research.benchmarks.speed:emphasis",
    "lines": "phraselight.research.benchmarks.speed:lines",
    "word-starts": "phraselight.research.benchmarks.listening:word_times",
    "listening": "phraselight.research.benchmarks.listening:speed",
    "video": "phraselight.research.benchmarks.video:speed",
    "video-memory": "phraselight.research.benchmarks.video:memory",
    "rows": "phraselight.research.benchmarks.phrase_speed:growing",
    "duplicates": "phraselight.research.benchmarks.phrase_speed:duplicates",
    "grouping": "phraselight.research.benchmarks.phrase_speed:beside_peers",
    "coding": "phraselight.research.benchmarks.coding:speed",
    "app": "phraselight.research.benchmarks.app:corrections",
    "captions": "phraselight.research.benchmarks.speed:captions",
    "screens": "phraselight.research.benchmarks.transcripts:screens",
    "edits": "phraselight.research.benchmarks.transcripts:edits",
    "cards": "phraselight.research.benchmarks.speed:cards",
}
"""Each is the dotted name of a function that takes a `Workspace`, and returns a `ResultTable`."""
