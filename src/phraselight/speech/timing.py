"""Word times within a stretch: from an aligner, or else Whisper's own, held to the voice."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from phraselight.speech.models.aligner import Aligner
from phraselight.speech.sound import Samples
from phraselight.speech.voice import Clip, Utterance
from phraselight.transcripts.reading.block import Token
from phraselight.transcripts.times import shares

_ALIGNER_PADDING = 0.25
_TAIL = 0.25
"""A word's sound may go on for this many seconds after the aligner's last letter of it."""
_WHISPER_LEAD = 0.055
"""The seconds by which Whisper's times are early."""
_SHORTEST_WORD, _LONGEST_WORD = 0.08, 1.5
_SECONDS_PER_LETTER = 0.06


class Timing(NamedTuple):
    start: float
    end: float
    utterance: Utterance
    confidence: float = 0.0
    """How clearly an aligner heard these very letters, from 0 to 1."""


def aligned(
    aligner: Aligner,
    samples: Samples,
    speech: Sequence[Utterance],
    words: Sequence[str],
    language: str,
) -> list[Timing | None]:
    """When each word is said within `speech`. None for a word that is not heard."""
    clip = Clip(samples, speech, _ALIGNER_PADDING)
    timings: list[Timing | None] = []
    following = float("inf")
    for word in reversed(aligner.align(clip.samples, words, language)):
        if word is None:
            timings.append(None)
            continue
        utterance, start, end = clip.locate(word.start, word.end)
        fade = max(end, min(end + _TAIL, utterance.end))
        end = following if following - end <= _TAIL else fade
        timings.append(Timing(start, end, utterance, word.confidence))
        following = start
    return timings[::-1]


def clamped(clip: Clip, times: Sequence[tuple[float, float]]) -> list[Timing]:
    """Whisper's times in `clip`, corrected. It starts a word after a pause inside the pause."""
    timings = []
    for start, end in times:
        start = max(start, end - _LONGEST_WORD)
        utterance, start, end = clip.locate(start + _WHISPER_LEAD, end + _WHISPER_LEAD)
        start = max(utterance.start, min(start, utterance.end - _SHORTEST_WORD))
        end = min(utterance.end, max(end, start + _SHORTEST_WORD))
        timings.append(Timing(start, end, utterance))
    return timings


def with_gaps_filled(
    timed: Sequence[tuple[str, Sequence[Any] | None]], offset: float = 0.0
) -> list[Token]:
    """Each word with its start and end, plus `offset`.

    A word with no time that stands at a pause goes beside its own sentence, and not across the
    pause. Elsewhere it keeps None, and the transcript puts it between its neighbours.
    """
    words = [word for word, _ in timed]
    spans = [(time[0] + offset, time[1] + offset) if time else None for _, time in timed]
    for is_timed, group in groupby(range(len(words)), key=lambda index: bool(timed[index][1])):
        run = list(group)
        before = spans[run[0] - 1] if run[0] else None
        after = spans[run[-1] + 1] if run[-1] + 1 < len(words) else None
        texts = [words[index] for index in run]
        needed = _SECONDS_PER_LETTER * sum(map(len, texts))
        if is_timed or (before and after and after[0] - before[1] < 2 * needed):
            continue
        if after and not (before and _ends_clause(texts[-1])):
            spans[run[0] : run[-1] + 1] = shares(max(0.0, after[0] - needed), after[0], texts)
        elif before:
            spans[run[0] : run[-1] + 1] = shares(before[1], before[1] + needed, texts)
    return [
        (word, round(span[0], 3), round(span[1], 3)) if span else (word, None, None)
        for word, span in zip(words, spans, strict=True)
    ]


def _ends_clause(word: str) -> bool:
    return not word[-1:].isalnum()
