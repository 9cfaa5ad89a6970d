"""The words of a recording in cues, and the edits that a user makes to them."""

import hashlib
import logging
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import count, groupby
from math import inf, nan
from numbers import Integral, Real
from pathlib import Path
from types import ModuleType

from phraselight.errors import UsageError
from phraselight.files.decoding import decode, name_of, read_bytes
from phraselight.files.replacing import Kind, forced, write_bytes
from phraselight.options import PathName
from phraselight.text.language import ENGLISH
from phraselight.text.look import Look
from phraselight.transcripts import broadcast, edits
from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.formats import format_of, recognizers, stored
from phraselight.transcripts.reading.asides import without_confidence
from phraselight.transcripts.reading.block import Token, block_of
from phraselight.transcripts.reading.cues import Contents, read_blocks
from phraselight.transcripts.reading.repair import LATEST
from phraselight.transcripts.rope import Rope
from phraselight.transcripts.times import fit
from phraselight.transcripts.words import without_stops

log = logging.getLogger(__name__)

_LARGEST_FILE = 50 << 20


@dataclass(frozen=True)
class Transcript:
    """Cues of timed words, in the order of their starts.

    An edit returns a new `Transcript`, which shares every other cue with this one. So its cost
    does not grow with the length, and undoing it is keeping the old one.
    """

    cues: Rope[Cue] = field(default_factory=Rope)
    language: str = ENGLISH
    edited: bool = field(default=False, compare=False)
    """Whether it holds corrections, so that no fresh draft may replace a file of it."""
    _next_id: int = field(default=0, compare=False, repr=False)
    _loaded: tuple[bytes, ...] = field(default=(), compare=False, repr=False)
    """The digest of the JSON file of ours that it was opened from, and may replace."""

    @classmethod
    def load(
        cls, path: PathName, *, encoding: str | None = None, language: str | None = None
    ) -> "Transcript":
        """Read SRT, WebVTT, SBV, ASS, or a JSON transcript: ours or a recogniser's."""
        path = Path(path)
        format, data = format_of(path), read_bytes(path, limit=_LARGEST_FILE)
        text = decode(data, name=name_of(path), encoding=encoding).text
        found = cls.parse(text, format, name_of(path), language)
        is_ours = format == "json" and stored.is_ours(text)
        return replace(found, _loaded=(hashlib.sha256(data).digest(),) if is_ours else ())

    @classmethod
    def parse(cls, text: str, format: str, name: str, language: str | None) -> "Transcript":
        """Read the text of a file, which messages call `name`. A `language` of None is detected."""
        if format == "json" and stored.is_ours(text):
            return cls.of(stored.read(text, name, language))
        parse = recognizers.parse if format == "json" else _module(format).parse
        blocks = without_confidence(parse(text, name))
        return cls.of(read_blocks(blocks, name, language, is_recognized=format == "json"))

    @classmethod
    def from_words(
        cls, segments: Iterable[Iterable[Token]], *, language: str | None = None
    ) -> "Transcript":
        """Make cues of what a recogniser heard: for each word its text, start and end."""
        blocks = [block_of(segment) for segment in segments]
        return cls.of(read_blocks(blocks, None, language, is_recognized=True))

    @classmethod
    def of(cls, contents: Contents) -> "Transcript":
        """From what a format's reader gives."""
        return cls(Rope(contents.cues), contents.language, contents.edited, contents.next_id)

    def save(
        self,
        path: PathName,
        *,
        style: str | None = None,
        color: str | None = None,
        force: bool = False,
    ) -> None:
        """Write the format that `path` ends in. `.json` keeps everything, edits included.

        `style` and `color` are the look of stressed words.
        """
        path = Path(path)
        format = format_of(path)
        content = self.to(format, Look.of(style=style, color=color)).encode()
        with forced(force):
            write_bytes(path, content, kind=self.kind, loaded=self._loaded * (format == "json"))

    def to(self, format: str, look: Look | None = None, *, punctuation: bool = True) -> str:
        """The text of a file. Without `punctuation`, subtitles lack commas and full stops."""
        if format == "json":
            return stored.write(Contents(self.cues, self.language, self._next_id, self.edited))
        cues = list(self.cues)
        if not punctuation:
            cues = [replace(cue, words=tuple(without_stops(cue.words))) for cue in cues]
        return str(_module(format).write(cues, look or Look()))

    @property
    def kind(self) -> Kind:
        """What a file of it is worth, under the rule for replacing files."""
        return Kind.CORRECTED if self.edited else Kind.DRAFT

    @property
    def words(self) -> tuple[TimedWord, ...]:
        return tuple(word for cue in self.cues for word in cue.words)

    def between(self, start: float, end: float) -> range:
        """The indexes of the cues that start in this time, and of those still shown at `start`."""
        low, high = (bisect_left(self.cues, at, key=lambda cue: cue.start) for at in (start, end))
        while low and self.cues[low - 1].end > start:
            low -= 1
        return range(low, high)

    def problems(self, i: int) -> list[str]:
        """The rules of subtitles that cue `i` breaks, as keys of `broadcast.PROBLEMS`."""
        i = self._index(i)
        return broadcast.problems(self.cues[i], next(iter(self.cues[i + 1 : i + 2]), None))

    def retype(self, i: int, text: str) -> "Transcript":
        """Give cue `i` another text, with its line breaks. **Stars** round a word stress it."""
        i, ids = self._index(i), self._ids()
        if not (cue := edits.retyped(self.cues[i], _text(text), ids)):
            raise UsageError("a cue needs at least one word. To be rid of it, delete it.")
        return self._edited({i: [replace(cue, kept=True)]}, ids)

    def retime(
        self, i: int, *, start: float | None = None, end: float | None = None
    ) -> "Transcript":
        """Give cue `i` another start or end. It may overlap others, but not pass them."""
        i = self._index(i)
        cue = self.cues[i]
        start, end = _seconds("start", start, cue.start), _seconds("end", end, cue.end)
        if end <= start:
            raise UsageError(f"a cue must end after it starts, at {start:g} s, not at {end:g} s.")
        self._check_order(i - 1, start, i + 1)
        return self._edited({i: [edits.retimed(cue, start, end)]})

    def split(self, i: int, word: int) -> "Transcript":
        """Cut cue `i` in two, so that its word at index `word` starts the second."""
        i, ids = self._index(i), self._ids()
        if not (word := self._word_index(i, word)):
            raise UsageError("a cue cannot be split before its first word. Choose a later one.")
        first, second = edits.split(self.cues[i], word, self.language, ids)
        if not first.start < second.start < second.end:
            raise UsageError("this cue is too brief to split. Make it longer first.")
        self._check_order(i, second.start, i + 1)
        return self._edited({i: [first, second]}, ids)

    def join(self, i: int) -> "Transcript":
        """Make one cue of cue `i` and the next."""
        if (i := self._index(i)) == len(self.cues) - 1:
            raise UsageError("the last cue has no next one to be joined with.")
        cue = edits.joined(self.cues[i], self.cues[i + 1], self.language)
        return self._edited({i: [cue], i + 1: []})

    def delete(self, i: int) -> "Transcript":
        """Take out cue `i`."""
        return self._edited({self._index(i): []})

    def stress(self, i: int, word: int, on: bool | None = True) -> "Transcript":
        """Stress a word of cue `i`, or not, whatever the model chooses. None leaves it to that."""
        i = self._index(i)
        word, words = self._word_index(i, word), list(self.cues[i].words)
        words[word] = replace(words[word], pin=None if on is None else bool(on))
        return self._edited({i: [replace(self.cues[i], words=tuple(words))]})

    def replace(self, old: str, new: str) -> "Transcript":
        """Fix a whole word or phrase everywhere. `old` in lower case matches any case."""
        if not (old := _text(old).strip()):
            raise UsageError("the text to replace is empty. Give a word or a phrase.")
        ids = self._ids()
        changed = edits.replaced(list(self.cues), old, _text(new).strip(), self.language, ids)
        if not changed:
            log.info('Nothing was replaced: the transcript has no "%s".', old)
            return self
        return self._edited({i: [cue] if cue else [] for i, cue in changed.items()}, ids)

    def with_word_times(self, times: Mapping[int, tuple[float, float]]) -> "Transcript":
        """Time words inside their cues, by their ids. Others there go between their neighbours."""

        def timed(cue: Cue) -> Cue:
            if not any(word.id in times for word in cue.words):
                return cue
            words = [replace(word, timed=True) for word in cue.words]
            wanted = [times.get(word.id, (nan, nan)) for word in words]
            return replace(cue, words=fit(words, cue.start, cue.end, wanted))

        return replace(self, cues=Rope(map(timed, self.cues)))

    def with_draft(self, stressed: set[int]) -> "Transcript":
        """With the words of these ids as the model's choice, in place of an earlier one."""

        def drafted(word: TimedWord) -> TimedWord:
            is_on = word.id in stressed
            return word if word.drafted == is_on else replace(word, drafted=is_on)

        cues = (replace(cue, words=tuple(map(drafted, cue.words))) for cue in self.cues)
        return replace(self, cues=Rope(cues))

    def with_short_cues(self, most_words: int) -> "Transcript":
        """With the cues that we made cut anew, into at most so many words. The user's stay."""
        cues, ids = list[Cue](), self._ids()
        runs = [list(run) for _, run in groupby(self.cues, key=lambda cue: cue.kept)]
        for run, limit in zip(runs, [*(run[0].start for run in runs[1:]), inf], strict=False):
            if run[0].kept:
                cues += run
                continue
            words = broadcast.unwrapped([word for cue in run for word in cue.words])
            within = run[0].start, max(run[-1].end, limit - broadcast.GAP)
            cues += broadcast.make_cues(
                words, self.language, ids, most_words=most_words, within=within
            )
        return replace(self, cues=Rope(cues), _next_id=next(ids))

    def _ids(self) -> Iterator[int]:
        return count(self._next_id)

    def _edited(
        self, changes: Mapping[int, Sequence[Cue]], ids: Iterator[int] | None = None
    ) -> "Transcript":
        """With other cues in place of those at some indexes."""
        cues = self.cues
        for index in sorted(changes, reverse=True):
            cues = cues.spliced(index, changes[index])
        return replace(self, cues=cues, edited=True, _next_id=next(ids or self._ids()))

    def _check_order(self, before: int, start: float, after: int) -> None:
        earliest = self.cues[before].start if before >= 0 else 0.0
        latest = self.cues[after].start if after < len(self.cues) else inf
        if not earliest <= start <= latest:
            other = earliest if start < earliest else latest
            raise UsageError(
                f"a cue that starts at {start:g} s would pass the one that starts at {other:g} s. "
                "Move that one first."
            )

    def _index(self, i: int) -> int:
        return _checked(i, len(self.cues), "cue", "transcript")

    def _word_index(self, i: int, word: int) -> int:
        return _checked(word, len(self.cues[i].words), "word", "cue")


def _module(format: str) -> ModuleType:
    return import_module(f"phraselight.transcripts.formats.{format}")


def _checked(index: object, size: int, part: str, whole: str) -> int:
    if not isinstance(index, Integral) or not -size <= int(index) < size:
        raise UsageError(f"there is no {part} {index!r}: the {whole} has {size}, counted from 0.")
    return int(index) % size


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise UsageError(f"a text must be a str, not {type(value).__name__}.")
    return value


def _seconds(name: str, value: object, default: float) -> float:
    if value is None:
        return default
    if not isinstance(value, Real) or not 0 <= float(value) <= LATEST:
        raise UsageError(f"a cue's {name} must be from 0 to {LATEST:,} seconds, not {value!r}.")
    return round(float(value), 3)
