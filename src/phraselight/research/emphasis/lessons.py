"""The texts that the bundled models learn from, each with its target scores and links."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np

from phraselight.emphasis.scorer import load_scorer, score_corpus
from phraselight.emphasis.tokens import tokenize
from phraselight.files.atomic import write_bytes
from phraselight.research.datasets import authors
from phraselight.research.emphasis.manuals import MANUALS, read_manual
from phraselight.research.emphasis.terms import TermFinder
from phraselight.text.lexicon import fold, lexicon
from phraselight.text.marks import Marked
from phraselight.training.augment import Tokens
from phraselight.training.extra import extra_texts
from phraselight.training.labelled import LabelledText, read_labelled, split_fold
from phraselight.training.marked import from_marks
from phraselight.training.reading import read_data
from phraselight.training.unlabelled import read_short_texts

log = logging.getLogger(__name__)

LINES = Path("data", "emphasis")
MULTILINGUAL = "talk/multilingual"
_SAVED = "english.json"
LABELS = "labels"
"""Stands among a mix's teachers for a text's own labels."""


@dataclass(frozen=True)
class Folders:
    work: Path
    """Holds each teacher, and what each step makes."""
    data: Path
    share: Path
    """Where Debian's packages put their files."""

    @cached_property
    def manuals(self) -> list[Marked]:
        return [line for name in MANUALS for line in read_manual(self.share / "doc" / name)]

    def authors(self, sources: tuple[str, ...]) -> list[Marked]:
        return authors.read_authors(self.data / authors.AUTHORS, sources)

    def prose(self) -> list[LabelledText]:
        """The sentences with their authors' marks that may be trained on."""
        return from_marks([*self.authors(authors.TRAINING), *self.manuals])

    def quotes(self) -> tuple[list[LabelledText], list[LabelledText]]:
        """SemEval's training texts, and the tenth of them that is held out."""
        return split_fold(read_labelled(self.data / "semeval2020/train.txt"))


def english_lessons(folders: Folders) -> list[LabelledText]:
    """Each kind of text is scored by the teachers that know it best."""
    quotes, held_quotes = folders.quotes()
    lines, held_lines = read_data([LINES / "train"])
    parts = [read_labelled(folders.data / f"cad21/train-p{part}.txt") for part in (1, 2)]
    slides = split_fold(parts[0] + parts[1])[0][::2]
    dev = read_labelled(folders.data / "semeval2020/dev.txt")
    barred = [text.tokens for text in (*dev, *held_quotes, *held_lines)]

    def extra(
        originals: Sequence[LabelledText], copies: int, others: Sequence[str], count: int
    ) -> list[LabelledText]:
        drawn = [_tokens(text) for text in Random(0).sample(others, min(count, len(others)))]
        found = extra_texts([text.tokens for text in originals], copies, drawn, barred, seed=0)
        return [LabelledText(tokens, ()) for tokens in found]

    sayings = read_short_texts(folders.share / "games/fortunes")
    examples = read_short_texts(folders.share / "wordnet")
    plain_prose = [line.text for line in folders.manuals if not line.spans]
    statements = [line for line in lines if line.genre != "filler"]
    finder = TermFinder(folders.share / "wordnet")
    # No pattern gives a set phrase away, so each has to be seen.
    with_phrases = [example for example in examples if finder.has_set_phrase(example)]
    mixes: list[tuple[list[LabelledText], dict[str, float]]] = [
        (quotes * 2, {LABELS: 1, "quotes": 1, "votes": 1}),
        (slides, {LABELS: 1, "quotes": 1.5, "talk": 1.5}),
        (folders.prose(), {LABELS: 3, "talk": 2}),
        (extra(quotes, 12, sayings, 10_000), {"quotes": 1, "votes": 1}),
        (extra(statements, 3, [], 0), {"talk": 1}),
        (extra([], 0, examples, 4000), {"prose": 1, "talk": 2}),
        (extra([], 0, with_phrases, 5000), {"prose": 1, "talk": 2}),
        (extra([], 0, plain_prose, 6500), {"prose": 3, "talk": 2}),
    ]
    lessons = []
    for texts, mix in mixes:
        lessons += linked(taught(texts, mix, folders), finder, own=0.5)
    # The lines' marks were checked for whole terms, so they overrule the parser.
    checked = taught(statements, {LABELS: 3, "talk": 2}, folders)
    checked += [line for line in lines if line.genre == "filler"]
    return lessons + linked(checked, finder, own=1)


def multilingual_lessons(folders: Folders) -> tuple[list[LabelledText], list[LabelledText]]:
    """Texts to learn from, and to hold out. Most links are English ones, which carry over."""
    lines, held_out = read_data([LINES / "languages"])
    own = [_parted(text) for text in taught(lines, {LABELS: 1, MULTILINGUAL: 2}, folders)]
    barred = [text.tokens for text in held_out]
    variants = []
    for language in sorted({line.language for line in lines}):
        originals = [line.tokens for line in lines if line.language == language]
        variants += extra_texts(originals, 12, [], barred, seed=0)
    scored = taught([LabelledText(tokens, ()) for tokens in variants], {MULTILINGUAL: 1}, folders)
    english, _ = load_english(folders)
    short = [text for text in english if len(text.tokens) <= 16 and 1 in text.links]
    with_terms = [text for text in own if 1 in text.links]
    return own * 3 + with_terms * 3 + scored + Random(0).sample(short, 9000), held_out


def _parted(text: LabelledText) -> LabelledText:
    """The text with no link to or from a function word, unless a mark gives one."""
    light = [lexicon(text.language).is_light(fold(token)) for token in text.tokens]
    links = (
        0.0 if link is None and any(light[max(0, index - 1) : index + 1]) else link
        for index, link in enumerate(text.links)
    )
    return replace(text, links=tuple(links))


def taught(
    texts: Sequence[LabelledText], mix: Mapping[str, float], folders: Folders
) -> list[LabelledText]:
    """The texts, with a weighted mean of some teachers' scores as their shares."""
    log.info("Scoring %d texts with %s.", len(texts), ", ".join(mix))
    tokens = [text.tokens for text in texts]
    each = [
        [text.shares for text in texts]
        if name == LABELS
        else score_corpus(load_scorer(folders.work / name), tokens)
        for name in mix
    ]
    return [
        replace(text, shares=tuple(np.average(scores, 0, list(mix.values())).tolist()))
        for text, *scores in zip(texts, *each, strict=True)
    ]


def linked(texts: Sequence[LabelledText], finder: TermFinder, own: float) -> list[LabelledText]:
    """The texts with the parser's links. Where a text has a link too, that has the weight `own`."""
    results = []
    for text, parsed in zip(texts, finder.links([text.tokens for text in texts]), strict=True):
        pairs = zip(text.links or parsed, parsed, strict=True)
        links = (link if mine is None else link + own * (mine - link) for mine, link in pairs)
        results.append(replace(text, links=tuple(links)))
    return results


def save_english(folders: Folders) -> None:
    lessons = [asdict(lesson) for lesson in english_lessons(folders)]
    write_bytes(folders.work / _SAVED, json.dumps(lessons).encode())


def load_english(folders: Folders) -> tuple[list[LabelledText], list[LabelledText]]:
    """The saved English lessons, and the texts that were held out of them."""
    saved = json.loads((folders.work / _SAVED).read_bytes())
    held_out = folders.quotes()[1] + read_data([LINES / "train"])[1]
    return [LabelledText(**fields) for fields in saved], held_out


def _tokens(text: str) -> Tokens:
    return tuple(token for token, _ in tokenize(text))
