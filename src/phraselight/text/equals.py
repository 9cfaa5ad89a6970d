"""Lists of equals inside a sentence, such as "apples, pears and plums"."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from phraselight.text.wording import Wording

_COMMAS = (",", "，", "、", "،")
_LAST = frozenset(
    "and or und oder sowie et ou y e o u en of i lub oraz и или ve veya dan atau 和 与 或".split()
)
"""What goes before a list's last item, where the language has it as a conjunction."""
_OPENERS = frozenset(
    """
    after as at before by during for if in last next on once since today tomorrow tonight when
    while with yesterday first second third sometimes meanwhile instead otherwise throughout and but
    """.split()
)
"""After "In May," or "Today," a pair is no list."""
_SUBJECTS = frozenset("i we you they he she to will can".split())
"""The word after these is a verb, and so is no part of a first item that is longer than it."""
_LONGEST_ITEM = 3


def find_lists(wording: Wording) -> Iterator[list[range]]:
    """The items of each list that has three or more, without their articles."""
    if not any(gap.startswith(_COMMAS) for gap in set(wording.gaps)):
        return
    starts = [i for i, gap in enumerate(wording.gaps[:-1]) if gap != " " and not wording.joined(i)]
    stretches = [range(*edges) for edges in pairwise([*starts, len(wording.keys)])]
    first = 0
    while first < len(stretches):
        items, taken = _list_from(wording, stretches, first)
        if len(items) >= 3:
            yield items
        first += max(1, taken)


def _list_from(wording: Wording, stretches: list[range], first: int) -> tuple[list[range], int]:
    """The list whose first item ends a stretch between commas, and the stretches that it fills."""
    middle: list[range] = []
    last: range | None = None
    for index in range(first + 1, len(stretches)):
        stretch = stretches[index]
        if wording.gaps[stretch.start].strip() not in _COMMAS:
            break
        joint = next((i for i in stretch[: _LONGEST_ITEM + 2] if _is_last(wording, i)), None)
        item = _item(wording, range(stretch.start, stretch.stop if joint is None else joint))
        middle += [item] if item else []
        if joint is not None and (item or joint == stretch.start):
            last = range(joint + 1, stretch.stop)
        if joint is not None or not item:
            break
    if not middle:
        return [], 1
    size, opening = max(map(len, middle)), stretches[first]
    own = _content(wording, opening[::-1][:size])[::-1]
    has_verb = len(own) > 1 and wording.joined(own[0]) and wording.keys[own[0] - 1] in _SUBJECTS
    items = [own[has_verb:], *middle]
    if last:
        last = last[wording.keys[last.start] in wording.lexicon.determiner :]
        whole = _item(wording, last) if len(last) <= size + 1 else None
        key = wording.keys[opening.start]
        is_opening = key in _OPENERS or (len(opening) == 1 and key.endswith("ly"))
        if not whole and len(middle) == 1 and is_opening:
            return [], 1
        items.append(whole or _content(wording, last[:size]))
    return [item for item in items if item], len(middle)


def _is_last(wording: Wording, index: int) -> bool:
    key = wording.keys[index]
    return key in _LAST and (key in wording.lexicon.conjunction or not key.isascii())


def _item(wording: Wording, words: range) -> range | None:
    """`words` without their article, if they are short and plain enough for an item."""
    if words and wording.keys[words.start] in wording.lexicon.determiner:
        words = words[1:]
    is_item = 0 < len(words) <= _LONGEST_ITEM and _content(wording, words) == words
    # In "tea, not coffee" the two are no equals.
    return words if is_item and wording.keys[words.start] != "not" else None


def _content(wording: Wording, words: range) -> range:
    """`words` up to the first that says little by itself."""
    said = takewhile(lambda index: not wording.lexicon.is_light(wording.keys[index]), words)
    return words[: len(list(said))]
