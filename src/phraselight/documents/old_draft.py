"""A document that is scored once, and then corrected any number of times."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import regex

from phraselight.documents import pipeline
from phraselight.documents.document import Choice, Document
from phraselight.documents.draft import Draft as NewDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import format_of, plan
from phraselight.documents.selection import Selector
from phraselight.emphasis.ranking import DENSITY
from phraselight.emphasis.result import Emphasis
from phraselight.emphasis.selection import Scored, Selection, to_emphasis
from phraselight.errors import InputError
from phraselight.files.replacing import write_bytes
from phraselight.progress import Task

_OPENING = regex.compile(r"""(?r)[\p{Ps}\p{Pi}¿¡"']*\Z""")
_CLOSING = regex.compile(r"\A(?:\s?[!?»]|(?![\p{Ps}\p{Pi}])\p{P})*")

MOST_WORDS = 100_000
_LONGEST = 20 * MOST_WORDS
"""In characters. It spares scoring a document that is far over the limit."""


@dataclass(frozen=True)
class Corrections:
    density: float | None = None
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    pins: Mapping[str, bool] = field(default_factory=dict)
    """Words that are stressed or not whatever else is asked for, by their keys."""


class DraftWord(NamedTuple):
    passage: int
    number: int
    """Its index among the passage's words."""
    key: str
    """Its spelling and which occurrence it is, as in "bread#2". No model changes that."""
    locked: bool
    authored: bool


class Draft:
    """`known` holds the scores of texts that need not be scored again."""

    def __init__(
        self, document: Document[Any], options: Options, known: Sequence[Scored] = ()
    ) -> None:
        self.document, self.options = document, options
        _check_size(sum(len(passage.text) for passage in document.passages), _LONGEST, "characters")
        self.scored = _scores(document, options, known)
        _check_size(sum(len(text.words) for text in self.scored), MOST_WORDS, "words")
        self._selector = Selector(document, self.scored, options)
        self.words = list(self._words())
        if not self.words:
            raise InputError("there are no words to stress in this file. Choose another.")
        self._last: tuple[Selection, list[Choice], list[bool]] | None = None

    def stressed(self, corrections: Corrections) -> list[bool]:
        """Whether each of `words` is stressed. A pin moves no other word."""
        pins = corrections.pins
        return [
            pins[word.key] if word.key in pins and self.can_change(word) else is_drafted
            for word, is_drafted in zip(self.words, self._drafted(corrections)[1], strict=True)
        ]

    def can_change(self, word: DraftWord) -> bool:
        """A format adds marks, and never takes out its author's."""
        return not (word.locked or word.authored)

    def texts(self, corrections: Corrections) -> list[Emphasis]:
        """Each passage with its stressed words."""
        return self._emphases(self.stressed(corrections))

    def excerpt(self, corrections: Corrections, first: DraftWord, last: DraftWord) -> Emphasis:
        """A part of one passage, with the punctuation that clings to its ends."""
        whole = self.texts(corrections)[first.passage]
        words = whole.words[first.number : max(first.number, last.number) + 1]
        low = words[0].start - len(_OPENING.findall(whole.text[: words[0].start])[0])
        high = words[-1].end + len(_CLOSING.findall(whole.text[words[-1].end :])[0])
        moved = (replace(word, start=word.start - low, end=word.end - low) for word in words)
        return replace(whole, text=whole.text[low:high], words=tuple(moved))

    def choices(self, corrections: Corrections) -> list[Choice]:
        pairs = zip(self.words, self.stressed(corrections), strict=True)
        added = self._emphases([is_on and not word.authored for word, is_on in pairs])
        drafted = self._drafted(corrections)[0]
        return [replace(choice, added=own) for choice, own in zip(drafted, added, strict=True)]

    def corrected(self, corrections: Corrections) -> set[int]:
        """The passages in which a word is pinned."""
        return {word.passage for word in self.words if word.key in corrections.pins}

    def training_lines(self, corrections: Corrections, *, every: bool = False) -> list[str]:
        """The corrected passages, or `every` one with a stress, as `phraselight train` reads."""
        corrected = self.corrected(corrections)
        return [
            " ".join(text.to("markdown").split())
            for index, text in enumerate(self.texts(corrections))
            if text.spans and (every or index in corrected)
        ]

    def _drafted(self, corrections: Corrections) -> tuple[list[Choice], list[bool]]:
        selection = Selection.of(
            density=corrections.density, always=corrections.always, never=corrections.never
        )
        if self._last is None or self._last[0] != selection:
            chosen = self._selector.choose(selection)
            choices = [p.choice(w, w) for p, w in zip(self._selector.passages, chosen, strict=True)]
            added = (word.emphasized for choice in choices for word in choice.added.words)
            flags = [is_on or word.authored for word, is_on in zip(self.words, added, strict=True)]
            self._last = selection, choices, flags
        return self._last[1:]

    def _emphases(self, flags: Sequence[bool]) -> list[Emphasis]:
        chosen: list[set[int]] = [set() for _ in self.scored]
        for word, is_on in zip(self.words, flags, strict=True):
            if is_on:
                chosen[word.passage].add(word.number)
        return [to_emphasis(*pair) for pair in zip(self.scored, chosen, strict=True)]

    def _words(self) -> Iterator[DraftWord]:
        seen = Counter[str]()
        for index, passage in enumerate(self._selector.passages):
            for number in range(len(passage.scored.words)):
                name = self._name(index, number)
                seen[name] += 1
                states = number in passage.locked, number in passage.marked
                yield DraftWord(index, number, f"{name}#{seen[name]}", *states)

    def _name(self, passage: int, number: int) -> str:
        return self.scored[passage].words[number].text.encode(errors="replace").decode()


class FileDraft(Draft):
    """The draft of a file that is written back with its marks, and is otherwise as it was."""

    def __init__(self, source: Path, options: Options) -> None:
        self.source = source
        # These are not read at all for standard output. Nothing is written to that name.
        is_office = format_of(source, options) in ("docx", "pptx")
        output = source.with_stem(f"{source.stem}-marked") if is_office else None
        super().__init__(self._read(output, options), options)

    def write(self, corrections: Corrections, output: Path, options: Options) -> None:
        """Write what the ending of `output` names. `options` may have another look."""
        conversion, choices = plan(self.source, output, options), self.choices(corrections)
        # Writing may change a document, so each result starts from the file.
        document = self.document if conversion.is_export else self._read(output, options)
        pairs = zip(choices, document.passages, strict=True)
        choices = [replace(choice, passage=passage) for choice, passage in pairs]
        write_bytes(output, pipeline.write(document, choices, conversion))

    def _read(self, output: Path | None, options: Options) -> Document[Any]:
        # With a density, lines of text are read as one document, and not as a stream.
        (document,) = pipeline.read(plan(self.source, output, replace(options, density=DENSITY)))
        return document


def _scores(document: Document[Any], options: Options, known: Sequence[Scored]) -> list[Scored]:
    found = {text.text: text for text in known}
    new = [passage for passage in document.passages if passage.text not in found]
    # A line or two would be too little to tell the language by.
    usual = Counter(text.language for text in known).most_common(1)
    language = options.language or (usual[0][0] if usual else None)
    asked = replace(options, density=DENSITY, language=language, model=options.emphasizer)
    task = Task("Choosing words", len(new))
    found |= {text.text: text for text in NewDraft(Document(new, None), asked, task=task).scored}
    return [found[passage.text] for passage in document.passages]


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"this file has {size:,} {unit}, and at most {limit:,} can be corrected at once. "
            "Split it, or mark it with `phraselight emphasize`."
        )
