"""Format 1 kept recordings and transcripts as work on words, with corrections keyed by time."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from phraselight.files import atomic
from phraselight.files.media import MEDIA_ENDINGS
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.times import shares
from phraselight.transcripts.transcript import Transcript
from phraselight.transcripts.words import key_of, word_spans

Step = dict[str, Any]

_KEY = re.compile(r"(.*)@([\d.]+)#\d+", re.DOTALL)
_DRIFT = 2.0
"""The seconds by which today's reader may time a word otherwise, where a file does not."""
_MID_SENTENCE = 0.4
"""How many seconds nearer than the end of a sentence another word must be to be taken for it."""


def is_captions(record: dict[str, Any]) -> bool:
    return Path(record["source"]).suffix in {*MEDIA_ENDINGS, ".json", ".json3"}


def upgraded(record: dict[str, Any], folder: Path) -> list[Step]:
    replay = _Replay(folder, record["source"])
    groups = map(replay.take, record["steps"])
    return [new[0] if len(new) == 1 else {"type": "batch", "steps": new} for new in groups]


class _Replay:
    """Takes the old steps on a `Transcript`, and gives the new steps that do the same."""

    def __init__(self, folder: Path, source: str) -> None:
        self._folder, self._source = folder, source
        self._original = self._transcript = Transcript()
        self._file = self._stored = ""
        self._taken: list[Step] = []
        self._rules: set[str] = set()
        self._times: dict[int, tuple[float, float]] = {}
        """Each word's times as the old steps know them. Today's edits move them in other ways."""

    def take(self, step: Step) -> list[Step]:
        if step["type"] == "read":
            return self._read(step)
        self._taken.append(step)
        return list(self._converted(step))

    def _converted(self, step: Step) -> Iterator[Step]:
        match step:
            case {"type": "retyped", "start": start, "end": end, "text": text}:
                yield from self._retype(start, end, text)
            case {"type": "pin", "words": keys, "stressed": stressed}:
                yield from self._pin({word.id for k in keys for word in self._named(k)}, stressed)
            case {"type": "rule", "word": phrase, "rule": rule}:
                self._rules.add(phrase)
                named = (word for word in self._said() if key_of(word.text) == key_of(phrase))
                yield from self._pin({w.id for w in named if rule and w.pin is not None}, None)
                yield step
            case {"type": "reset"}:
                yield from self._pin({w.id for w in self._said() if w.pin is not None}, None)
                yield from ({"type": "rule", "word": w, "rule": None} for w in sorted(self._rules))
                yield {"type": "density", "value": None}
            case {"type": "restyle", "look": look}:
                yield step | {
                    "look": {key: look.get(key) for key in ("preset", "position", "color")}
                }
            case _:
                yield step

    def _read(self, step: Step) -> list[Step]:
        old, file = step["setup"], step.get("transcript") or self._source
        setup = {key: old[key] for key in ("encoding", "language") if old.get(key)}
        found = Transcript.load(self._folder / file, **setup)
        setup["hint"] = [
            hint.strip() for hint in (old.get("hints") or "").split(",") if hint.strip()
        ]
        if not file.endswith(".json"):
            setup["transcript"] = file
        if found == self._original:
            return [{"type": "read", "setup": setup, "transcript": self._stored}]
        content = found.to("json").encode()
        self._stored = f"{hashlib.sha256(content).hexdigest()[:12]}.json"
        atomic.write_bytes(self._folder / self._stored, content)
        # Another transcript dropped what was retyped, and kept all else.
        is_first, is_same_file, self._file = not self._file, file == self._file, file
        self._taken = [each for each in self._taken if is_same_file or each["type"] != "retyped"]
        self._original = self._transcript = found
        self._times = {word.id: (word.start, word.end) for word in found.words}
        return [
            *[{"type": "reset"}] * (not is_first),
            {"type": "read", "setup": setup, "transcript": self._stored},
            *(new for each in self._taken for new in self._converted(each)),
        ]

    def _said(self) -> list[TimedWord]:
        return [word for word in self._transcript.words if not word.aside]

    def _named(self, key: str) -> list[TimedWord]:
        """The word of a key such as "bread@2.50#1"."""
        if not (parts := _KEY.fullmatch(key)):
            return []
        name, start = key_of(parts[1]), float(parts[2])
        near = [word for word in self._said() if abs(self._times[word.id][0] - start) < _DRIFT]
        # It may be a part of "well-known", or the whole of "30 %".
        found = [word for word in near if key_of(word.text) == name] or [
            word for word in near if name in key_of(word.text) or name.startswith(key_of(word.text))
        ]
        return sorted(found, key=lambda word: abs(self._times[word.id][0] - start))[:1]

    def _pin(self, ids: set[int], stressed: bool | None) -> Iterator[Step]:
        for i, cue in enumerate(self._transcript.cues if ids else ()):
            for place, word in enumerate(cue.words):
                if word.id in ids:
                    self._transcript = self._transcript.stress(i, place, stressed)
                    yield {"type": "pin", "cue": cue.id, "words": [word.id], "stressed": stressed}

    def _retype(self, start: float, end: float, text: str) -> Iterator[Step]:
        """An old step retyped one sentence, which may run over several cues."""
        said, times = self._said(), self._times
        if not said:
            return
        breaks = [0.0, *(_MID_SENTENCE * (not ends_sentence(word.text)) for word in said[:-1]), 0.0]
        places = range(len(said))
        first = min(places, key=lambda n: abs(times[said[n].id][0] - start) + breaks[n])
        last = min(places[first:], key=lambda n: abs(times[said[n].id][1] - end) + breaks[n + 1])
        typed = _shared_out(said[first : last + 1], text)
        for i, cue in reversed(list(enumerate(self._transcript.cues))):
            if not any(word.id in typed for word in cue.words):
                continue
            if not (new := _text_with(cue, typed)):
                self._transcript = self._transcript.delete(i)
                yield {"type": "delete", "cue": cue.id}
            elif new != cue.text:
                self._transcript = self._transcript.retype(i, new)
                yield {"type": "retype", "cue": cue.id, "text": new}
        now = self._said()
        self._time_new_words(now[first : len(now) - (len(said) - last - 1)], start, end)

    def _time_new_words(self, sentence: Sequence[TimedWord], start: float, end: float) -> None:
        """They took the time of the words that they replaced, or else a part of a neighbour's."""
        times, place = self._times, 0
        for is_old, run in groupby([word.id in times for word in sentence]):
            low, high = place, (place := place + len(list(run)))
            if is_old:
                continue
            begins = times[sentence[low - 1].id][1] if low else start
            ends = times[sentence[high].id][0] if high < len(sentence) else end
            if ends - begins < 0.02 and low:
                begins, low = times[sentence[low - 1].id][0], low - 1
            words = sentence[low:high]
            spans = shares(begins, max(begins, ends), [word.text for word in words])
            times.update(zip((word.id for word in words), spans, strict=True))


def _shared_out(old: Sequence[TimedWord], text: str) -> dict[int, str]:
    """For each old word, the part of `text` that takes its place, with the space before it."""
    spans = list(word_spans(text))
    parts = [text[low:high] for low, high in pairwise([0, *(high for _, high in spans)])]
    keys = [key_of(word.text) for word in old], [key_of(part.strip()) for part in parts]
    typed = dict.fromkeys((word.id for word in old), "")
    for _, low, high, first, stop in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        for n in range(stop - first):
            place = low + n * (high - low) // (stop - first) if high > low else max(0, low - 1)
            typed[old[place].id] += parts[first + n]
    return typed


def _text_with(cue: Cue, typed: dict[int, str]) -> str:
    lines = []
    for line in cue.lines:
        parts = [typed.get(word.id, word.text) for word in line]
        spaced = (
            part if part[0].isspace() else word.space + part
            for word, part in zip(line, parts, strict=True)
            if part
        )
        lines.append("".join(spaced).strip())
    return "\n".join(filter(None, lines))
