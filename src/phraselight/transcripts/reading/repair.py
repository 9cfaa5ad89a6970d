"""Putting times in order, so that a bad one harms only its own word."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from math import inf, isnan, nan

from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.times import length, shares

LATEST = 360_000
_WINDOW = 30
"""The seconds that Whisper hears at once, after which some tools count from zero again."""
_JUMP = 10
"""A leap of more seconds than this, that comes back, is a wild time."""
_HALF_AN_HOUR = 1800
_NEARBY = 50


@dataclass
class Slot:
    """Words under one pair of times, in seconds. A time that is not known is NaN."""

    text: str
    words: int
    start: float
    end: float
    is_bad: bool = False

    @property
    def letters(self) -> int:
        return length(self.text)

    @property
    def natural(self) -> float:
        """About as long as the words take a slow speaker."""
        return 0.4 + self.letters / 10

    @property
    def least(self) -> float:
        return 0.1 if self.words == 1 else max(0.1 * self.words, self.letters / 28)


def repair(slots: Sequence[Slot]) -> None:
    """Give all slots times, in order and without overlap. Those that had a bad one are flagged."""
    for slot in slots:
        if slot.start < 0 or abs(slot.start) > LATEST:
            slot.start, slot.is_bad = 0.0 if -_JUMP < slot.start < 0 else nan, True
        if slot.end < 0 or slot.end > LATEST:
            slot.end, slot.is_bad = nan, True
    _undo_restarts([slot for slot in slots if not isnan(slot.start)])
    _forget_wild_starts([slot for slot in slots if not isnan(slot.start)])
    _forget_wild_ends(slots)
    _place(slots)
    _borrow(slots)


def bad_times(slots: Sequence[Slot]) -> str:
    """For a warning: how many times `repair` flagged and where the first is, or else nothing."""
    bad = [slot for slot in slots if slot.is_bad]
    if not bad:
        return ""
    shown = "".join(filter(str.isprintable, " ".join(bad[0].text.split())))[:40]
    count = "a time that is" if len(bad) == 1 else f"{len(bad):,} times that are"
    place = f'{"at" if len(bad) == 1 else "the first at"} "{shown}", near {bad[0].start:.1f} s'
    return f"{count} negative, of no length or out of order ({place})"


def in_order(blocks: list[Block]) -> list[Block]:
    """Sorted, if some blocks are merely listed out of turn. A wild time must not move its words."""
    if all(one.start <= other.start for one, other in pairwise(blocks)):
        return blocks
    ordered = sorted(blocks, key=lambda block: block.start)
    kept = _rising([block.start for block in blocks])
    latest = blocks[max(kept)].end + _JUMP
    are_apart = all(one.start < one.end <= other.start + 0.05 for one, other in pairwise(ordered))
    strays = [block for index, block in enumerate(blocks) if index not in kept]
    can_move = all(
        0 <= block.start < latest and len(block.passage.text.split()) > 1 for block in strays
    )
    return ordered if are_apart and can_move else blocks


def _undo_restarts(slots: list[Slot]) -> None:
    """A chunk that counts from zero again is taken to start where the one before it ended."""
    restarts = [0]
    for index in range(1, len(slots)):
        if _restarts(slots, index, max(restarts[-1], index - _NEARBY)):
            restarts.append(index)
    for first, stop in pairwise([*restarts[1:], len(slots)]):
        last = slots[first - 1]
        is_sound = last.start <= last.end <= last.start + _WINDOW
        offset = last.end if is_sound else last.start + last.natural
        slots[first].is_bad = True
        for slot in slots[first:stop]:
            slot.start, slot.end = slot.start + offset, slot.end + offset


def _restarts(slots: list[Slot], index: int, first: int) -> bool:
    """Whether times count from zero again at `index`, once other causes are ruled out."""
    slot, last = slots[index], slots[index - 1]
    reached = last.end if last.end > last.start else last.start
    if slot.start > min(last.start, _WINDOW) or reached - slot.start < 1:
        return False
    if last.start - slot.start < 1:
        # A chunk of one long segment. Other cues that start together are shown together.
        return slot.start < 1 and _JUMP < reached - last.start < _JUMP + last.letters / 2
    has_wild_start = slot.end - reached > slot.letters / 25
    if has_wild_start or _follows_a_spike(slots[first:index], slot.start):
        return False
    # After a restart time climbs back step by step. After a dip it leaps back.
    for steps, (one, other) in enumerate(pairwise(slots[index : index + _NEARBY])):
        if other.start >= last.start:
            ended = one.end if one.start <= one.end <= one.start + 3 * one.natural else one.start
            # One cue that starts early is someone who speaks over another.
            return (steps > 0 or slot.start < 1) and 2 * (
                other.start - ended
            ) < reached - slot.start
    return True


def _follows_a_spike(slots: list[Slot], time: float) -> bool:
    """Whether it is those at the end of `slots`, which are later than `time`, that are wild."""
    above = len(slots)
    while above and slots[above - 1].start > time:
        above -= 1
    count = len(slots) - above
    if not above:
        return count == 1 or (count < _NEARBY and slots[0].start > _WINDOW)
    before = slots[above - 1]
    if time < 1 and time == before.start:
        return False
    return count == 1 or slots[above].start - before.start - before.natural > _JUMP


def _forget_wild_starts(slots: list[Slot]) -> None:
    for last, slot in pairwise(slots):
        if last.start > last.end and last.start > slot.start:
            last.start, last.is_bad = nan, True
        elif slot.start < last.start and (
            slot.is_bad or slot.end == slot.start or last.start <= last.end <= slot.end
        ):
            slot.start, slot.is_bad = nan, True
    placed = (slot for slot in slots if not isnan(slot.start))
    groups = [list(group) for _, group in groupby(placed, key=lambda slot: slot.start)]
    kept = _rising([group[0].start for group in groups])
    if len(groups) > 2 and _is_too_late(groups[-2][-1], groups[-1][0]):
        kept.discard(len(groups) - 1)
    for index, group in enumerate(groups):
        for slot in group if index not in kept else ():
            slot.start, slot.is_bad = nan, True


def _is_too_late(before: Slot, last: Slot) -> bool:
    """Whether the last slot follows so long a silence that its time must be wrong."""
    silence = last.start - before.start - before.natural
    if last.words == before.words == 1 and not ends_sentence(before.text):
        return silence > _WINDOW
    return silence > max(_HALF_AN_HOUR, before.start)


def _rising(times: list[float]) -> set[int]:
    """The indices of the longest series of `times` that rises."""
    tails: list[int] = []
    before = []
    for index, time in enumerate(times):
        size = bisect_left(tails, time, key=times.__getitem__)
        before.append(tails[size - 1] if size else -1)
        tails[size : size + 1] = [index]
    kept, index = set(), tails[-1] if tails else -1
    while index >= 0:
        kept.add(index)
        index = before[index]
    return kept


def _forget_wild_ends(slots: Sequence[Slot]) -> None:
    limits = list(accumulate((s.start for s in reversed(slots)), _earlier, initial=inf))[-2::-1]
    clock = 0.0
    for index, (slot, limit) in enumerate(zip(slots, limits, strict=True)):
        following = slots[index + 1] if index + 1 < len(slots) else None
        clock = max(clock, slot.start)
        # A word that was given no start may follow a long silence.
        has_start = slot.is_bad or not isnan(slot.start)
        is_long = has_start and slot.end - clock > _JUMP + slot.letters / 2
        if slot.end <= clock or is_long or (slot.words == 1 and slot.end > limit + 2):
            slot.end, slot.is_bad = nan, True
        elif slot.end > limit:
            if following and following.start == slot.start:
                following.start = nan
            slot.end = limit if following and following.start == limit else nan
        clock = max(clock, slot.end)


def _earlier(time: float, other: float) -> float:
    return other if other < time else time


def _place(slots: Sequence[Slot]) -> None:
    """Time the slots that have no known time, in the room that their neighbours leave."""
    first, clock = 0, 0.0
    for stop, slot in enumerate(slots, 1):
        limit = slots[stop].start if stop < len(slots) else inf
        if isnan(slot.end) and isnan(limit):
            continue
        group, start, end = slots[first:stop], slots[first].start, slot.end
        natural = sum(each.natural for each in group)
        if isnan(start):
            start = max(clock, end - natural if not isnan(end) else clock)
            if not first and isnan(end) and limit < inf:
                start = max(0.0, limit - natural)
        if isnan(end):
            end = min(limit, start + natural)
        _spread(group, start, max(start, end))
        first, clock = stop, slot.end


def _borrow(slots: Sequence[Slot]) -> None:
    """Widen slots too short to be seen, into the silence round them and then their neighbours."""
    is_short = [slot.end - slot.start < 0.045 * slot.words for slot in slots]
    for short, group in groupby(range(len(slots)), key=is_short.__getitem__):
        if not short:
            continue
        indices = list(group)
        before = slots[indices[0] - 1] if indices[0] else Slot("", 0, 0.0, 0.0)
        after = slots[indices[-1] + 1] if indices[-1] + 1 < len(slots) else Slot("", 0, inf, inf)
        # Those with silence between them are not neighbours.
        for _, near in groupby(indices, key=lambda index: round(slots[index].start)):
            own = [slots[index] for index in near]
            _widen(own, before, after)
            before = own[-1]


def _widen(slots: list[Slot], before: Slot, after: Slot) -> None:
    need = sum(slot.least for slot in slots)
    start = max(slots[0].start, before.end)
    end = min(after.start, max(slots[-1].end, start + need))
    start = max(before.end, min(start, end - need))
    if (lack := need - (end - start)) > 1e-9:
        early, late = (before.end - before.start) / 2, (after.end - after.start) / 2
        taken = min(1.0, lack / (early + late)) if early + late > 0 else 0.0
        before.end = start = start - taken * early
        after.start = end = end + taken * late
    _spread(slots, start, end)


def _spread(slots: Sequence[Slot], start: float, end: float) -> None:
    for slot, times in zip(slots, shares(start, end, (s.text for s in slots)), strict=True):
        slot.start, slot.end = times
