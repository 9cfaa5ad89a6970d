"""The four sets of entity mentions that phrase vectors are measured on, and the tuning sets."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from phraselight.errors import InputError
from phraselight.files.decoding import read_text
from phraselight.files.tables import read_table
from phraselight.research.datasets.downloads import data_file


class Mention(NamedTuple):
    phrase: str
    label: str
    sentence: str = ""


@dataclass(frozen=True)
class EntitySet:
    title: str
    files: tuple[str, ...]
    labels: Mapping[str, str] | None = None
    """The labels that count, each with the class that it counts as. None keeps them all."""


_PEOPLE = dict.fromkeys(("ACTOR", "DIRECTOR", "CHARACTER"), "person")
ENTITY_SETS = {
    "conll2003": EntitySet(
        "CoNLL2003",
        ("eng.train", "eng.testa", "eng.testb"),
        {label: label for label in ("PER", "ORG", "LOC")},
    ),
    "bc5cdr": EntitySet("BC5CDR", ("train.json", "dev.json", "test.json")),
    "wnut2017": EntitySet(
        "W-NUT 2017", ("wnut17train.conll", "emerging.dev.conll", "emerging.test.annotated")
    ),
    "mitmovie": EntitySet(
        "MIT-Movie",
        ("engtrain.bio.txt", "engtest.bio.txt"),
        _PEOPLE | {"TITLE": "title", "SONG": "title"},
    ),
}
TUNING_SETS = ("categories", "politics", "products", "science")
EVERYDAY_SETS = ("requests", "news")
LANGUAGE_SETS = tuple(f"requests-{code}" for code in ("de", "nl", "tr", "ar", "ja"))

_PAIR = ("phrase", "label")
_TAG = re.compile(r"O|[BI]-\S+")


def read_set(name: str, data: Path | None = None) -> list[Mention]:
    """A tuning set, or every mention of every split of an entity set, as the paper pools them."""
    if name not in ENTITY_SETS:
        return read_pairs(data_file(f"tuning/{name}.csv", data))
    chosen = ENTITY_SETS[name]
    paths = [data_file(f"{name}/{file}", data) for file in chosen.files]
    read = read_spans if paths[0].suffix == ".json" else read_tagged
    mentions = [mention for path in paths for mention in read(path)]
    if chosen.labels is None:
        return mentions
    return [m._replace(label=chosen.labels[m.label]) for m in mentions if m.label in chosen.labels]


def read_pairs(path: Path) -> list[Mention]:
    """A table with the columns `phrase` and `label`."""
    table = read_table(path, header=True, wanted=_PAIR)
    if not set(_PAIR) <= set(table.columns):
        raise InputError(f"{path} needs the columns phrase and label.")
    mentions = list(map(Mention, *map(table.texts, _PAIR)))
    for row, mention in enumerate(mentions):
        if not (mention.phrase.strip() and mention.label.strip()):
            raise InputError(f"{table.place(row)}: expected a phrase and its label.")
    return mentions


def read_tagged(path: Path) -> Iterator[Mention]:
    """A token and its tag on each line, in either order, in IOB1 or IOB2."""
    sentence: list[tuple[str, str]] = []
    for number, line in enumerate([*_lines(path), ""], start=1):
        cells = re.split(r"[ \t]+", line.strip())
        if not line.strip() or cells[0] == "-DOCSTART-":
            yield from _mentions(sentence)
            sentence = []
        elif len(cells) > 1 and _TAG.fullmatch(cells[-1]):
            sentence.append((cells[0], cells[-1]))
        elif len(cells) > 1 and _TAG.fullmatch(cells[0]):
            sentence.append((cells[-1], cells[0]))
        else:
            raise InputError(f"{path}, line {number}: expected a token and a tag such as B-PER.")


def read_spans(path: Path) -> Iterator[Mention]:
    """JSON Lines of `sentences` and `ner`. A span's last token belongs to it."""
    for number, line in enumerate(_lines(path), start=1):
        try:
            entry = json.loads(line) if line.strip() else {"sentences": [], "ner": []}
            tokens = [token for sentence in entry["sentences"] for token in sentence]
            for first, last, label in (span for spans in entry["ner"] for span in spans):
                phrase = " ".join(tokens[first : last + 1])
                is_inside = 0 <= first <= last < len(tokens)
                if not (is_inside and phrase.strip() and isinstance(label, str)):
                    raise InputError(
                        f"{path}, line {number}: expected a span's first token, last token "
                        "and label."
                    )
                yield Mention(phrase, label, " ".join(tokens))
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: expected sentences and ner.") from error


def _lines(path: Path) -> list[str]:
    return re.split(r"\r\n|\r|\n", read_text(path).text)


def _mentions(sentence: Sequence[tuple[str, str]]) -> Iterator[Mention]:
    spans: list[tuple[list[str], str]] = []
    previous = "O"
    for token, tag in sentence:
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            spans[-1][0].append(token)
        elif tag != "O":
            spans.append(([token], tag[2:]))
        previous = tag
    text = " ".join(token for token, _ in sentence)
    return (Mention(" ".join(tokens), label, text) for tokens, label in spans)
