"""Word times inside cues that have only a start and an end. The cues themselves do not move."""

import json
import logging
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice, takewhile
from math import inf
from statistics import fmean

import numpy as np

from phraselight.errors import ModelError, OutputError
from phraselight.files.media import Media
from phraselight.runtime.cache import Cache
from phraselight.runtime.seconds import Progress
from phraselight.speech.listening import listen
from phraselight.speech.matching import match, times_of
from phraselight.speech.models.loading import Models
from phraselight.speech.sound import RATE, Stretch, stretches
from phraselight.speech.timing import Timing, aligned, with_gaps_filled
from phraselight.speech.voice import Utterance, seconds_of, speech_track, utterances
from phraselight.transcripts.cue import Cue
from phraselight.transcripts.transcript import Transcript

log = logging.getLogger(__name__)

_VERSION = 1
_LONGEST_CUE = 60
_GROUP_SECONDS = 25
_MARGIN = 0.7
"""The seconds by which a word may lie outside its cue, since subtitles are timed loosely."""
_LEAST_CONFIDENCE = 0.3
"""Below this, a cue's words are not those that are said: it may be a translation."""

_Found = list[list[tuple[float, float, float] | None]]
"""For each cue, each spoken word's start, end and confidence."""


def with_word_times(
    models: Models, media: Media, transcript: Transcript, span: tuple[float, float] = (0, inf)
) -> Transcript:
    """Time the words that have only estimates, in the cues that `span` touches.

    No model is required for this. Without one the estimates stay, and a note says so.
    """
    cues = [cue for cue in transcript.cues if not cue.timed and cue.spoken]
    wanted = [cue for cue in cues if cue.end > span[0] and cue.start < span[1]]
    if not wanted:
        return transcript
    language, why = transcript.language[:2], "the words were not heard there"
    found: _Found = []
    if not media.sounds:
        why = f"{media.path} has no sound"
    elif models.options.aligner_name(language):
        found = _aligned(models, media, cues, language, span)
        why = str(models.unavailable or why)
    else:
        try:
            found = _matched(models, media, cues, language, span)
        except (ModelError, OutputError) as error:
            if models.options.speech_model:
                raise
            why = str(error)
    times = {}
    for cue, timings in zip(cues, found, strict=False):
        inside = [t if t and t[1] > cue.start and t[0] < cue.end else None for t in timings]
        texts = [word.text for word in cue.spoken]
        if fmean([t[2] if t else 0 for t in inside], [*map(len, texts)]) >= _LEAST_CONFIDENCE:
            tokens = with_gaps_filled([*zip(texts, inside, strict=True)])
            for word, (_, start, end) in zip(cue.spoken, tokens, strict=True):
                if word.timed:
                    times[word.id] = word.start, word.end
                elif start is not None and end is not None:
                    times[word.id] = start, end
    if left := sum(not any(word.id in times for word in cue.words) for cue in wanted):
        counts = f" in {left} of {len(wanted)} cues" * (left < len(wanted))
        log.info("Word times are estimated%s: %s.", counts, why.rstrip("."))
    return transcript.with_word_times(times)


def _aligned(
    models: Models, media: Media, cues: Sequence[Cue], language: str, span: tuple[float, float]
) -> _Found:
    found: _Found = []
    progress = Progress("Timing words", media.duration if span[1] == inf else None)
    before = Stretch(0.0, np.zeros(0, np.float32), False)
    with closing(stretches(media, speech_track(media, models.options.track))) as each:
        for stretch in each:
            rest = cues[len(found) :]
            due = rest if stretch.is_last else [*takewhile(lambda c: c.end < stretch.end, rest)]  # noqa: B023
            if stretch.end > span[0] and due:
                found += _cached(models, before, stretch, due, language)
                progress.reach(stretch.end)
            else:
                found += [[None] * len(cue.spoken) for cue in due]
            if len(found) == len(cues) or cues[len(found)].start >= span[1] or models.unavailable:
                break
            before = stretch
    progress.finish()
    return found


def _cached(
    models: Models, before: Stretch, stretch: Stretch, cues: Sequence[Cue], language: str
) -> _Found:
    listed = [(cue.start, cue.end, [word.text for word in cue.spoken]) for cue in cues]
    asked = [listed, before.key, language, models.aligner_versions]
    cache = Cache({"cues": asked, "version": _VERSION}, "transcripts")
    for _, stored in cache.find([stretch.key]):
        return list(json.loads(stored))
    # The first cues may begin in the stretch before.
    tail = before.samples[-_LONGEST_CUE * RATE :]
    samples, offset = np.concatenate([tail, stretch.samples]), stretch.start - len(tail) / RATE
    speech, found = utterances(samples), list[list[tuple[float, float, float] | None]]()
    for group in _groups(cues):
        low, high = group[0].start - offset - _MARGIN, max(c.end for c in group) - offset + _MARGIN
        words, within = [w.text for cue in group for w in cue.spoken], _cropped(speech, low, high)
        timings: list[Timing | None] = [None] * len(words)
        if (
            within
            and seconds_of(within) <= 2 * _LONGEST_CUE
            and (aligner := models.aligner(language))
        ):
            timings = aligned(aligner, samples, within, words, language)
        shifted = (t and (t.start + offset, t.end + offset, t.confidence) for t in timings)
        found += [[*islice(shifted, len(cue.spoken))] for cue in group]
    if not models.unavailable:
        cache.store([stretch.key], [json.dumps(found).encode()])
    return found


def _groups(cues: Sequence[Cue]) -> Iterator[Sequence[Cue]]:
    """Cues are aligned several at a time, so that each one's neighbours claim their own speech."""
    first = 0
    for index, cue in enumerate(cues):
        if index > first and cue.end - cues[first].start > _GROUP_SECONDS:
            yield cues[first:index]
            first = index
    yield cues[first:]


def _cropped(speech: Sequence[Utterance], low: float, high: float) -> list[Utterance]:
    cropped = (Utterance(*(min(max(time, low), high) for time in each)) for each in speech)
    return [utterance for utterance in cropped if utterance.end - utterance.start > 0.05]


def _matched(
    models: Models, media: Media, cues: Sequence[Cue], language: str, span: tuple[float, float]
) -> _Found:
    """For a language with no aligner: the times of the same words, as Whisper hears them."""
    heard = Transcript.from_words(segment.words for segment in listen(models, media, span)).words
    middles = [(word.start + word.end) / 2 for word in heard]
    found: _Found = []
    for cue in cues:
        near = heard[bisect(middles, cue.start - _MARGIN) : bisect(middles, cue.end + _MARGIN)]
        words = [word.text for word in cue.spoken]
        found.append([None] * len(words))
        for part in match(words, {0, len(words)}, near, language):
            if part.similarity is not None:
                for index, time in zip(part.written, times_of(part, words, near), strict=True):
                    found[-1][index] = (*time, part.similarity**3)
    return found
