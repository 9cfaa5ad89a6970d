"""From blocks to cues. A user's own cues are kept, and a stream of words is cut into new ones."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby, pairwise
from math import inf, isnan, nan
from typing import NamedTuple

from phraselight.errors import warn
from phraselight.text.language import detect_language, language_code
from phraselight.text.passage import Passage, TextRun, gap
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts import broadcast
from phraselight.transcripts.cue import Cue, TimedWord, text_of
from phraselight.transcripts.reading.block import Block, Timing
from phraselight.transcripts.reading.repair import LATEST, Slot, bad_times, repair
from phraselight.transcripts.reading.repeats import once_each
from phraselight.transcripts.reading.words import Placed, words_in
from phraselight.transcripts.times import SHORTEST_WORD, fit, shares, spread
from phraselight.transcripts.words import LONGEST_UNSPACED, space_between, spaced

log = logging.getLogger(__name__)

_MOST_JOINED = 40


class Contents(NamedTuple):
    """All that a caption file holds."""

    cues: Sequence[Cue]
    language: str
    next_id: int
    edited: bool = False


class _Read(NamedTuple):
    """A block with its words, and a slot for each run of spoken words that share a time."""

    block: Block
    words: list[TimedWord]
    slots: list[tuple[Slot, list[TimedWord]]]


def read_blocks(
    blocks: Sequence[Block], name: str | None, language: str | None, *, is_recognized: bool
) -> Contents:
    """Make cues of blocks. With the source's `name`, bad times and no speech get a warning.

    A recogniser's segments are no one's cues. They count only where words have no times.
    """
    ids = count()
    blocks, echoes, is_stream = once_each(blocks)
    if name and echoes:
        log.info("%s repeats its words from cue to cue. Each is taken once.", name)
    if _are_words(blocks):
        blocks, is_stream = list(_words_joined(blocks)), True
        if name and not is_recognized:
            log.info("%s has a cue for each word. They are joined into new cues.", name)
    is_stream |= is_recognized and any(block.timings for block in blocks)
    found = [
        _Read(block, [each.word for each in placed], list(_slots(block, placed)))
        for block, placed in words_in(blocks, ids)
    ]
    slots = [slot for each in found for slot, _ in each.slots]
    repair(slots)
    texts = (text_of(each.words) for each in found)
    language = language_code(language) if language else detect_language(texts)
    if is_stream or is_recognized:
        note_asides(each.words for each in found)
    if is_stream:
        cues = _from_stream(found, language, ids)
    elif is_recognized:
        cues = list(_from_segments(found, language, ids))
    else:
        cues = _own_cues(found, ids)
    if name and not slots:
        warn(f"{name} has no speech in it.")
    if name and (bad := bad_times(slots)):
        warn(f"{name} has {bad}. Such words are timed by their neighbours.")
    return Contents(cues, language, next(ids))


def note_asides(cues: Iterable[Sequence[TimedWord]]) -> None:
    """Tell the user which of their words are being left out."""
    runs = (
        run for words in cues for is_aside, run in groupby(words, lambda w: w.aside) if is_aside
    )
    texts = dict.fromkeys(" ".join(text_of(run).split()) for run in runs)
    if listed := [f'"{text[:40]}"' for text in texts if any(map(str.isalpha, text))]:
        more = f" and {len(listed) - 6:,} more" * (len(listed) > 6)
        log.info("Left out as speakers or sounds: %s%s.", ", ".join(listed[:6]), more)


def _own_cues(found: list[_Read], ids: Iterator[int]) -> list[Cue]:
    """Each keeps its times. One whose times are impossible gets those that `repair` found."""
    cues: list[Cue] = []
    following = inf
    for block, words, slots in reversed(found):
        start, end, is_sound = block.start, block.end, 0 <= block.start < block.end <= LATEST
        if slots:
            first, last = slots[0][0], slots[-1][0]
            is_bad = any(slot.is_bad for slot, _ in slots) and not block.timings
            is_sound &= start - 2 < first.start < end + 2 and start <= following
            if is_bad and (first.start != start or end > following):
                is_sound = False
            elif is_bad and is_sound:
                # A title may be held far longer than it takes to say.
                first.is_bad = False
            start, end = (start, end) if is_sound else (first.start, last.end)
        start = round(max(0.0, min(start, following, LATEST)), 3)
        end = round(end, 3) if start + 0.001 <= end <= LATEST else start + broadcast.SHORTEST
        if block.timings:
            times = {word.id: (word.start, word.end) for word in _timed(slots)}
            fitted = fit(words, start, end, [times.get(word.id, (nan, nan)) for word in words])
        else:
            fitted = spread(words, start, end)
        cues.append(Cue(next(ids), start, end, fitted, kept=True, settings=block.settings))
        following = start if slots else following
    cues.reverse()
    return sorted(cues, key=lambda cue: cue.start)


def _from_stream(found: list[_Read], language: str, ids: Iterator[int]) -> list[Cue]:
    segments = list(_speech(found, is_timed=any(each.block.timings for each in found)))
    hints = {words[0].id for words in segments}
    return broadcast.make_cues([w for words in segments for w in words], language, ids, hints=hints)


def _from_segments(found: list[_Read], language: str, ids: Iterator[int]) -> Iterator[Cue]:
    """A cue for each segment that has no word times, or several if it is too long for one."""
    for words in _speech(found, is_timed=False):
        start, end = words[0].start, words[-1].end
        is_one_turn = not any(word.starts_turn(last) for last, word in pairwise(words))
        if is_one_turn and broadcast.fits(lines := broadcast.wrapped(words, language)):
            yield Cue(next(ids), start, end, lines, kept=True)
        else:
            yield from broadcast.make_cues(words, language, ids, within=(start, end))


def _speech(found: list[_Read], *, is_timed: bool) -> Iterator[list[TimedWord]]:
    """The spoken words of each block, on one line, each with its speaker and after the last."""
    last = TimedWord(0, "", 0.0, 0.0)
    for block, words, slots in found:
        spaces = (word.space for word in Cue(0, 0, 0, tuple(words)).spoken)
        spoken = []
        for word, space in zip(_timed(slots), spaces, strict=True):
            start = round(max(word.start, last.end), 3)
            last = replace(
                word,
                start=start,
                end=round(max(word.end, start + SHORTEST_WORD), 3),
                space=space_between(last.text, word.text) if space == "\n" else space,
                speaker=word.speaker or ("" if word.turn else last.speaker),
                # Among blocks with word times, one of a single word needs none.
                timed=bool(block.timings) or (is_timed and len(words) == 1),
            )
            spoken.append(last)
        if spoken:
            yield spoken


def _timed(slots: list[tuple[Slot, list[TimedWord]]]) -> Iterator[TimedWord]:
    for slot, words in slots:
        times = shares(slot.start, slot.end, (word.text for word in words))
        yield from (replace(w, start=a, end=b) for w, (a, b) in zip(words, times, strict=True))


def _slots(block: Block, placed: list[Placed]) -> Iterator[tuple[Slot, list[TimedWord]]]:
    """The spoken words of a block, those under one time together."""
    timings = _within(block)
    groups: list[tuple[Slot, list[TimedWord]]] = []
    index, previous = 0, -1
    for word, low, high in (each for each in placed if not each.word.aside):
        while index < len(timings) and timings[index].high <= low:
            index += 1
        stop = index
        while stop < len(timings) and timings[stop].low < high:
            stop += 1
        start, end = (timings[index].start, timings[stop - 1].end) if stop > index else (nan, nan)
        if not groups or (timings and (stop == index or index != previous)):
            groups.append((Slot("", 0, start, end), []))
        groups[-1][0].end = end
        groups[-1][1].append(word)
        previous = stop - 1 if stop > index else -1
    for number, (slot, words) in enumerate(groups):
        slot.text, slot.words = text_of(words), len(words)
        if not number and isnan(slot.start):
            slot.start = block.start
        if number == len(groups) - 1 and isnan(slot.end):
            slot.end = block.end
        yield slot, words


def _within(block: Block) -> Sequence[Timing]:
    """The block's word times. One far outside the block is wild, unless most are: then the block
    is wrong, or they count from its start."""
    start, timings = block.start, block.timings
    outside = [timing.start < start - 2 or timing.start > block.end + 2 for timing in timings]
    if 2 * sum(outside) < len(outside):
        pairs = zip(timings, outside, strict=True)
        return [t._replace(start=inf, end=inf) if is_out else t for t, is_out in pairs]
    if all(timing.end <= block.end - start + 0.5 for timing in timings) and start > 0:
        return [t._replace(start=t.start + start, end=t.end + start) for t in timings]
    return timings


def _are_words(blocks: list[Block]) -> bool:
    """Whether word times are given as a cue for each word, or for each part of one."""
    texts = [block.passage.text for block in blocks]
    words = sum(
        len(text.split()) == 1 and len(UNSPACED_LETTER.findall(text)) <= LONGEST_UNSPACED
        for text in texts
    )
    if len(texts) < 2 or words < 0.8 * len(texts) or any(block.timings for block in blocks):
        return False
    # "Ready?", "Set." and "Go!" are cues of their own, and so is whatever comes seconds apart.
    # Titles, and short lines of Chinese, need only come slower than speech.
    slow = sum(
        following.start - block.start > (0.8 if text[0].isalpha() and not text.islower() else 2)
        for text, (block, following) in zip(texts, pairwise(blocks), strict=False)
    )
    return 2 * sum(map(ends_sentence, texts)) <= len(texts) and 2 * slow < len(texts)


def _words_joined(blocks: list[Block]) -> Iterator[Block]:
    texts, first = spaced([block.passage.text for block in blocks]), 0
    for stop, (block, following) in enumerate(pairwise([*blocks, None]), 1):
        if block and following and following.speaker in ("", blocks[first].speaker):
            is_apart = following.start - block.end > 1 or stop - first >= _MOST_JOINED
            is_inside = texts[stop][0].isalnum() and space_between(texts[stop - 1], texts[stop])
            is_whole = texts[stop][0].isspace() or UNSPACED_LETTER.match(texts[stop])
            if is_inside or not is_whole or not (is_apart or ends_sentence(block.passage.text)):
                continue
        yield _as_one(blocks[first:stop], texts[first:stop])
        first = stop


def _as_one(blocks: list[Block], texts: list[str]) -> Block:
    runs: list[TextRun] = []
    timings, done = [], 0
    for block, text in zip(blocks, texts, strict=True):
        runs += [gap(" " * (len(text) - len(block.passage.text))), *block.passage.runs]
        timings.append(Timing(done, done + len(text), block.start, block.end))
        done += len(text)
    return replace(blocks[0], start=nan, end=nan, passage=Passage(runs), timings=tuple(timings))
