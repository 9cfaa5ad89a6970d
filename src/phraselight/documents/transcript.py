"""A `Transcript` as a document: choosing its stressed words, and writing it in a look."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING

from phraselight.documents.document import Choice, Document
from phraselight.documents.draft import Draft
from phraselight.documents.options import Options
from phraselight.text.passage import STARRED, Passage, TextRun
from phraselight.themes.frames import Frame, frame_named
from phraselight.themes.presets import PRESETS
from phraselight.transcripts import broadcast
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.reading.block import Block, Timing, voice
from phraselight.transcripts.reading.cues import note_asides
from phraselight.transcripts.sentences import sentences
from phraselight.transcripts.transcript import Transcript
from phraselight.transcripts.words import space_between

if TYPE_CHECKING:
    from phraselight.captions.script import Script

log = logging.getLogger(__name__)

_Placed = tuple[TimedWord, TextRun, TextRun]
"""A word, and the runs of the space before it and of itself."""


def emphasize_transcript(transcript: Transcript, options: Options) -> Transcript:
    """With the model's choice of words. The user's own win over it, and move no other word."""
    return with_choices(transcript, Draft(as_document(transcript), options).choices())


def as_document(transcript: Transcript, *, settled: bool = False) -> Document[Transcript]:
    """Its sentences, for a `Draft`. If `settled`, that can only choose what is stressed already."""
    blocks, speaker = [], ""
    for placed in _turns(transcript, settled=settled):
        first, last, offset = placed[0][0], placed[-1][0], placed[0][2].start
        speaker = first.speaker or ("" if first.turn else speaker)
        timings = tuple(
            Timing(run.start - offset, run.end - offset, word.start, word.end)
            for word, _, run in placed
        )
        passage = Passage([run for _, *runs in placed for run in runs][1:])
        blocks.append(
            Block(first.start, last.end, passage, voice(speaker), timings, turn=first.turn)
        )
    return Document(list(sentences(blocks)), transcript, is_corrected=transcript.edited)


def with_choices(transcript: Transcript, choices: Sequence[Choice]) -> Transcript:
    """With the words that a draft of `as_document(transcript)` has chosen."""
    return transcript.with_draft(chosen_ids(ids_by_offset(transcript), choices))


def ids_by_offset(transcript: Transcript) -> dict[int, int]:
    """The id of the word at each place in the source of `as_document(transcript)`."""
    placed = (each for turn in _turns(transcript) for each in turn)
    return {at: word.id for word, _, run in placed for at in range(run.start, run.end)}


def chosen_ids(ids: Mapping[int, int], choices: Sequence[Choice]) -> set[int]:
    """The words that gain a mark, given `ids_by_offset`."""
    runs = (run for choice in choices for run in choice.runs)
    return {ids[at] for run in runs for at in range(run.start, run.end) if at in ids}


def lay_out(
    transcript: Transcript,
    options: Options,
    frame: tuple[int, int] | None = None,
    *,
    start: float = 0.0,
    end: float = inf,
    punctuation: bool = True,
) -> "Script":
    """The captions of a video, from `start` to `end`. They are the same there as in the whole.

    `frame` is the width and height of the picture, where that is known.
    """
    from phraselight.captions.script import make_script

    size = Frame(*frame) if frame else frame_named(options.frame)
    look, cues = options.caption_look(size), transcript.between(start, end)
    if (start, end) == (0, inf):
        note_asides(cue.words for cue in transcript.cues)
    # A number of words that the user asked for is a limit. A preset's is an aim.
    stretches = options.words is None and look.words == PRESETS[look.name].words
    return make_script(transcript, cues, look, size, stretches=stretches, punctuation=punctuation)


def write_captions(
    transcript: Transcript,
    target: str,
    options: Options,
    frame: tuple[int, int] | None = None,
    *,
    punctuation: bool = True,
) -> bytes:
    """`target` is a caption format or "json". "ass" is a script that is laid out for video."""
    if target == "ass":
        return lay_out(transcript, options, frame, punctuation=punctuation).text.encode()
    if target != "json":
        transcript = transcript.with_short_cues(options.words) if options.words else transcript
        if report := broadcast.report(transcript.cues):
            log.info("%s", report)
    return transcript.to(target, options.look, punctuation=punctuation).encode()


def _turns(transcript: Transcript, *, settled: bool = False) -> Iterator[list[_Placed]]:
    """The spoken words of each speaker in each cue, placed as if their text were a source."""
    offset, plain, starred = 0, frozenset[str](), frozenset({STARRED})
    for cue in transcript.cues:
        placed: list[_Placed] = []
        last = None
        for word in cue.spoken:
            if last and word.starts_turn(last):
                yield placed
                placed = []
            space = (
                space_between(last.text, word.text) if last and word.space == "\n" else word.space
            )
            low, high = offset + len(space), offset + len(space) + len(word.text)
            is_on = word.emphasized if settled else word.authored
            run = TextRun(word.text, low, high, starred if is_on else plain, not settled)
            placed.append((word, TextRun(space, offset, low), run))
            offset, last = high, word
        if placed:
            yield placed
