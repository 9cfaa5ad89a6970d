"""A script's words and spelling, at the times that they were heard."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from phraselight.errors import InputError, UsageError, spell, warn
from phraselight.files.decoding import decode, read_bytes
from phraselight.files.media import clock
from phraselight.options import PathName
from phraselight.speech.matching import Match, match, times_of
from phraselight.speech.timing import with_gaps_filled
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.cue import TimedWord, text_of
from phraselight.transcripts.reading.block import Token
from phraselight.transcripts.times import Times
from phraselight.transcripts.transcript import Transcript
from phraselight.transcripts.words import word_spans

_LARGEST_FILE = 2 << 20
_NOT_PLAIN = (".srt", ".vtt", ".sbv", ".ass", ".json", ".doc", ".docx", ".odt", ".pdf", ".rtf")
_MARKDOWN_LINE = re.compile(r"(?m)^[ \t]*(?:#{1,6}|[-*+>]|\d{1,3}[.)])[ \t]+")
_LEAST_SHARED = 0.35
"""The share of the shorter text's words that must be in the other."""
_MOST_MISHEARD = 3
"""Whisper may miss or garble so many words in a row. Past that, the speaker left the script."""
_MOST_REPORTED = 20


class Script:
    """A text file, or the text itself if `source` is a string that cannot be a file's name."""

    def __init__(self, source: PathName, encoding: str | None = None) -> None:
        if isinstance(source, str) and _is_text(source):
            self.name, text = "the script", source
        else:
            self.name, text = str(source), _read(Path(source), encoding)
        text = _MARKDOWN_LINE.sub("", "\n".join(text.splitlines()))
        ends = [0, *(end for _, end in word_spans(text))]
        raw = [text[low:high] for low, high in pairwise(ends)]
        self._words = [" " * word[:1].isspace() + word.strip() for word in raw]
        if not any(map(str.isalnum, text)):
            raise InputError(f"{self.name} has no words.", option="script")
        self._paragraphs = {n for n, word in enumerate(raw) if word.count("\n") > 1}
        self._breaks = {0, len(raw)} | {
            n for n, (last, word) in enumerate(pairwise(raw), 1) if _is_break(last, word)
        }

    def timed(self, transcript: Transcript, recording: Path) -> list[list[Token]]:
        """The words to show, by paragraph: the script's that were said, and the ad-libs."""
        heard = [word for word in transcript.words if not word.aside]
        parts = match(self._words, self._breaks, heard, transcript.language[:2])
        shared = sum(len(part.written) for part in parts if part.is_alike)
        if shared < _LEAST_SHARED * min(len(self._words), len(heard)):
            raise InputError(
                f'{self.name} is not the script of {recording}, which starts: "{_quote(heard)}". '
                f"Name the right one, or leave {spell('script')} out.",
                option="script",
            )
        paragraphs: list[list[tuple[str, Times | None]]] = [[]]
        notes = []
        for part in parts:
            if part.similarity is not None or self._is_misheard(part):
                times: Iterable[Times | None] = [None] * len(part.written)
                times = times_of(part, self._words, heard) if part.heard and part.written else times
                for index, time in zip(part.written, times, strict=True):
                    if index in self._paragraphs:
                        paragraphs.append([])
                    paragraphs[-1].append((self._words[index], time))
                continue
            said = heard[part.heard.start : part.heard.stop]
            paragraphs[-1] += [(" " * bool(w.space) + w.text, (w.start, w.end)) for w in said]
            notes.append(self._note(part, said, heard))
        if notes:
            more = [f"and {len(notes) - _MOST_REPORTED} more"] * (len(notes) > _MOST_REPORTED)
            lines = "".join(f"\n  {note}" for note in notes[:_MOST_REPORTED] + more)
            warn(f"{recording} parts from {self.name}. The captions follow the speech:{lines}")
        return [with_gaps_filled(words) for words in paragraphs if words]

    def _is_misheard(self, part: Match) -> bool:
        """Whether the script's words stand, although Whisper heard others or none there."""
        written, heard = part.written, part.heard
        is_sentence = bool(written) and {written.start, written.stop} <= self._breaks
        if is_sentence and not heard:
            return False
        return len(written) <= _MOST_MISHEARD and len(heard) - len(written) < _MOST_MISHEARD

    def _note(self, part: Match, said: Sequence[TimedWord], heard: Sequence[TimedWord]) -> str:
        skipped = _shorten("".join(self._words[n] for n in part.written))
        changes = [f'skipped "{skipped}"'] * bool(skipped) + [f'added "{_quote(said)}"'] * bool(
            said
        )
        index = part.heard.start
        time = heard[index].start if index < len(heard) else heard[-1].end
        return f"{clock(time)} {', '.join(changes)}"


def _is_text(source: str) -> bool:
    has_ending = re.search(r"\.\w{1,5}\Z", source)
    return "\n" in source or not (has_ending or os.path.exists(source))  # noqa: PTH110


def _read(path: Path, encoding: str | None) -> str:
    if path.suffix.lower() in _NOT_PLAIN:
        raise UsageError(
            f"{path} is not plain text. Save a script as a .txt file. Captions that have times "
            f"go with {spell('transcript')}.",
            option="script",
        )
    return decode(read_bytes(path, limit=_LARGEST_FILE), name=str(path), encoding=encoding).text


def _is_break(last: str, word: str) -> bool:
    """Whether a sentence, a line, a speaker's label or a stage direction ends between two words."""
    is_set_apart = last.endswith((":", "]", ")")) or word.lstrip().startswith(("[", "("))
    return "\n" in word or is_set_apart or ends_sentence(last.strip())


def _quote(words: Sequence[TimedWord]) -> str:
    return _shorten(text_of(words[:40]))


def _shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 70 else f"{text[:69]}…"
