"""The tables of `phraselight bench speed`. Each side of a comparison runs in the same call."""

import json
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from pathlib import Path

from phraselight.benchmarks.processes import Timing, timed
from phraselight.benchmarks.results import Cell, Figure, ResultTable
from phraselight.corpora.downloads import data_file
from phraselight.corpora.entities import read_entity_set
from phraselight.corpora.labelled import read_labelled
from phraselight.corpora.metrics import agreement
from phraselight.emphasis.scorer import BUNDLED
from phraselight.emphasis.tokens import as_typed
from phraselight.errors import require_extra

_CONTESTANTS = "phraselight.benchmarks.contestants"
_ROUNDS = 3
_COMPARED = ("Work", "Seconds", "MB", "Peer", "Peer's seconds", "Peer's MB", "Times as fast")
_GROWTH = ("Input", "Seconds", "MB", "Times the row above")


@dataclass(frozen=True)
class Track:
    """Where a part of the benchmark works. It starts with an empty cache."""

    folder: Path
    data: Path | None = None
    scale: float = 1.0
    """Shrinks every input, for a quick trial."""

    def size(self, count: int) -> int:
        return max(20, round(count * self.scale))

    def file(self, name: str, lines: Iterable[str]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8") as stream:
            stream.writelines(f"{line}\n" for line in lines)
        return self.folder / name

    def run(self, module: str, *arguments: object, cache: str = "cache") -> Timing:
        return timed(module, *arguments, cache=self.folder / cache)

    def texts(self) -> list[str]:
        texts = read_labelled(data_file("semeval2020/train.txt", self.data))
        return [as_typed(text.tokens)[0] for text in texts[: self.size(len(texts))]]


def emphasis(track: Track) -> ResultTable:
    require_extra("peers", "This benchmark")
    texts = track.texts()
    everything, one = track.file("texts.txt", texts), track.file("one.txt", texts[:1])
    # By turns, so that a busy moment does not fall on one side only.
    rounds = [
        [track.run(_CONTESTANTS, name, everything) for name in ("emphasis", "keybert")]
        for _ in range(_ROUNDS)
    ]
    sides = [[replace(t, seconds=float(t.output)) for t in s] for s in zip(*rounds, strict=True)]
    ours, theirs = (min(side, key=lambda timing: timing.seconds) for side in sides)
    starts = (
        track.run("phraselight", "emphasize", texts[0]),
        track.run(_CONTESTANTS, "keybert", one),
    )
    rows = [
        _compared(f"{len(texts):,} texts, model loaded", ours, "KeyBERT", theirs),
        _compared("Process start to the first text", starts[0], "KeyBERT", starts[1]),
    ]
    rates = [", ".join(f"{len(texts) / t.seconds:.0f}" for t in side) for side in sides]
    note = f"The first row has each side's best run. Texts a second: {rates[0]}; and {rates[1]}."
    return ResultTable("Emphasis, beside KeyBERT with MiniLM", _COMPARED, rows, [note])


def grouping(track: Track) -> ResultTable:
    require_extra("peers", "This benchmark")
    sets = (read_entity_set(name, track.data) for name in ("bc5cdr", "wnut2017", "mitmovie"))
    labels = {mention.phrase: mention.label for mentions in sets for mention in mentions}
    phrases = random.Random(0).sample(sorted(labels), track.size(10_000))
    truth, file = [labels[phrase] for phrase in phrases], track.file("phrases.txt", phrases)
    k = len(set(truth))
    ours, again = (
        track.run("phraselight", "group", file, "-k", n, "--no-header", "--to", "jsonl")
        for n in (k, k + 5)
    )
    theirs = track.run(_CONTESTANTS, "mpnet", file, k)
    found = [json.loads(line)["group"] for line in ours.output.splitlines()]
    scores = [agreement(truth, groups).nmi for groups in (found, json.loads(theirs.output))]
    rows = [
        _compared(f"{len(phrases):,} distinct phrases", ours, "mpnet and K-means", theirs),
        _compared("The same with another k", again, "its own first run", ours),
    ]
    note = f"NMI with k = {k}: {scores[0]:.3f}, and the peer's {scores[1]:.3f}."
    return ResultTable("Grouping, from process start to the last row", _COMPARED, rows, [note])


def lines(track: Track) -> ResultTable:
    texts = track.texts()
    openings = [" ".join(text.split()[:3]) for text in texts]
    rows: list[list[Cell]] = []
    for title, separator, parts, least in (
        ("{:,} lines of three words", "\n", openings, track.size(100_000)),
        ("{:,} texts on one line", " ", texts, track.size(1000)),
    ):
        timings = {}
        for count in (least, 10 * least):
            # Written as it is made, since a child inherits this process's peak memory.
            with (track.folder / "in.txt").open("w", encoding="utf-8") as stream:
                stream.writelines(part + separator for part in islice(cycle(parts), count))
            arguments = ("-i", track.folder / "in.txt", "-o", track.folder / "out.txt")
            timings[title.format(count)] = track.run("phraselight", "emphasize", *arguments)
        rows += _growth(timings)
    return ResultTable("Emphasis of ten times the input", _GROWTH, rows)


def rows(track: Track) -> ResultTable:
    vocabulary = json.loads((BUNDLED / "tokenizer.json").read_bytes())["model"]["vocab"]
    words = [word for word in vocabulary if word.isascii() and word.isalpha() and word[3:]][:5000]
    draw = random.Random(0)
    timings = {}
    for distinct in (track.size(10_000), 10 * track.size(10_000)):
        pairs = (divmod(n, len(words)) for n in draw.sample(range(len(words) ** 2), distinct))
        phrases = [f"{words[first]} {words[second]}" for first, second in pairs]
        table = (f"{phrases[row % distinct]},{row % 997}" for row in range(10 * distinct))
        file = track.file("keywords.csv", chain(["Keyword,Volume"], table))
        arguments = (file, "--weight", "Volume", "-o", track.folder / "out.csv")
        title = f"{10 * distinct:,} rows, {distinct:,} distinct"
        timings[title] = track.run("phraselight", "group", *arguments, cache=f"cache{distinct}")
    note = "Two-word phrases with a weight each, from CSV to CSV, with k chosen and an empty cache."
    return ResultTable("Grouping ten times the rows", _GROWTH, _growth(timings), [note])


def captions(track: Track) -> ResultTable:
    from phraselight.benchmarks.captions import measure

    result = measure(cues=track.size(2000))
    row = [int(result["cues"]), result["file_seconds"], result["text_seconds"], result["ratio"]]
    columns = ("Cues", "Seconds for the file", "Seconds for its text alone", "Ratio")
    return ResultTable("Marking a film's captions", columns, [row], ["The best of three runs."])


def cards(_: Track) -> ResultTable:
    from phraselight.benchmarks.cards import measure

    rates: list[list[Cell]] = [[theme, _rounded(rate)] for theme, rate in measure().items()]
    return ResultTable("Square PNG cards in a batch", ("Theme", "Cards a second"), rates)


# In this order: the last three load libraries into this process, which would swell its children.
PARTS: dict[str, Callable[[Track], ResultTable]] = {
    part.__name__: part for part in (emphasis, lines, rows, grouping, captions, cards)
}


def _compared(work: str, ours: Timing, peer: str, theirs: Timing) -> list[Cell]:
    ratio = _rounded(theirs.seconds / ours.seconds)
    return [work, *_cells(ours), peer, *_cells(theirs), ratio]


def _growth(timings: dict[str, Timing]) -> list[list[Cell]]:
    (small_title, small), (large_title, large) = timings.items()
    ratio = _rounded(large.seconds / small.seconds)
    return [[small_title, *_cells(small), None], [large_title, *_cells(large), ratio]]


def _cells(timing: Timing) -> Sequence[Cell]:
    return _rounded(timing.seconds, 2), timing.megabytes


def _rounded(value: float, decimals: int = 1) -> Figure:
    return Figure(f"{value:.{decimals}f}", value)
