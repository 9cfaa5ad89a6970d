"""The timed words of a whole recording. Each stretch is cached as soon as it is heard."""

import json
from contextlib import closing
from itertools import groupby, pairwise
from math import inf
from pathlib import Path
from typing import NamedTuple

from phraselight.errors import InputError, spell, warn
from phraselight.files.media import Media, clock, probe
from phraselight.runtime.cache import Cache
from phraselight.runtime.revision import revision
from phraselight.runtime.seconds import Progress
from phraselight.speech.models.loading import Models
from phraselight.speech.recognizing import Recognizer
from phraselight.speech.sound import Stretch, stretches
from phraselight.speech.timing import with_gaps_filled
from phraselight.speech.voice import speech_track, utterances
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.reading.block import Token

_VERSION = 3
"""Raise it when the same sound would now give other words or times."""


class Segment(NamedTuple):
    """Words that Whisper heard in one go."""

    language: str
    words: list[Token]


class _Heard(NamedTuple):
    segments: list[Segment]
    foreign: list[tuple[float, str]]
    """Where the speech is not in the language that the user gave, and what it sounds like."""


def listen(models: Models, media: Media, span: tuple[float, float] = (0, inf)) -> list[Segment]:
    """What is said in the stretches that `span` touches, or else in the next one with speech."""
    if not media.sounds:
        raise InputError(
            f"{media.path} has no sound. Export it with its sound, or give its words with "
            f"{spell('transcript')}."
        )
    options, segments, foreign = models.options, list[Segment](), []
    progress = Progress("Listening", media.duration if span[1] == inf else None)
    with closing(stretches(media, speech_track(media, options.track))) as each:
        for stretch in (stretch for stretch in each if stretch.end > span[0]):
            language = options.whisper_language or (segments[-1].language if segments else None)
            heard = _cached(models, stretch, language, progress)
            segments += heard.segments
            foreign += heard.foreign
            progress.reach(stretch.end)
            if segments and stretch.end >= span[1]:
                break
    progress.finish()
    for time, sounds_like in foreign[:1]:
        warn(
            f'at {clock(time)}, {media.path} sounds like the language "{sounds_like}", and may be '
            f"translated. Without {spell('language')}, each language is written as it is spoken."
        )
    if models.unavailable:
        warn(f"word times are Whisper's own, which are less exact: {models.unavailable}")
    return _without_false_stops(segments)


def forget(source: Path) -> None:
    """Erase from the cache all that was heard or aligned in a recording."""
    media = probe(source)
    for track in media.sounds:
        Cache({}, "transcripts").forget([stretch.key for stretch in stretches(media, track)])


def _without_false_stops(segments: list[Segment]) -> list[Segment]:
    """Whisper ends a window with a full stop even where the next goes on in lower case."""
    for segment, following in pairwise(segments):
        text, start, end = segment.words[-1]
        is_stop = text.endswith(".") and text.count(".") == 1 and ends_sentence(text.strip())
        if is_stop and following.words[0][0].strip().islower():
            segment.words[-1] = text[:-1], start, end
    return segments


def _cached(models: Models, stretch: Stretch, language: str | None, progress: Progress) -> _Heard:
    def cache() -> Cache:
        # Made anew after listening, since a model has a revision only once it is downloaded.
        options = models.options
        asked = [language, bool(options.language), options.hints, models.aligner_versions]
        whisper = revision(options.whisper_name)
        return Cache({"whisper": whisper, "asked": asked, "version": _VERSION}, "transcripts")

    for _, stored in cache().find([stretch.key]):
        segments, foreign = json.loads(stored)
        return _Heard([Segment(name, [*map(tuple, words)]) for name, words in segments], foreign)
    heard = _hear(models, stretch, language, progress)
    if not models.unavailable:
        cache().store([stretch.key], [json.dumps(heard).encode()])
    return heard


def _hear(models: Models, stretch: Stretch, language: str | None, progress: Progress) -> _Heard:
    if not (speech := utterances(stretch.samples)):
        return _Heard([], [])
    recognizer, segments = Recognizer(models, stretch.samples, language), []
    progress.reach(stretch.start)
    for end, window in recognizer.windows(speech):
        for name, group in groupby(window, key=lambda word: word.language):
            words = [(word.text, word.timing) for word in group]
            segments.append(Segment(name, with_gaps_filled(words, stretch.start)))
        progress.reach(stretch.start + end)
    return _Heard(segments, [(stretch.start + time, name) for time, name in recognizer.foreign])
