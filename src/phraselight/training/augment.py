"""New texts made from the training texts, for teachers to label."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

Tokens = tuple[str, ...]

_BREAKS = {",", ";", ":", "--", "and", "but"}


def augmented(texts: Sequence[Tokens], copies: int, seed: int) -> Iterator[Tokens]:
    """Variants of each text: with words swapped, joined to another's end, or cut to a clause."""
    rng = np.random.default_rng(seed)
    # Words seen after the same word tend to fit the same place.
    followers: dict[str, list[str]] = defaultdict(list)
    endings: dict[str, list[Tokens]] = defaultdict(list)
    for tokens in texts:
        for place in range(1, len(tokens)):
            if _is_content(tokens[place]):
                followers[tokens[place - 1].lower()].append(tokens[place])
            endings[tokens[place]].append(tokens[place:])

    def swapped(tokens: Tokens) -> Tokens:
        words = list(tokens)
        for place in range(1, len(tokens)):
            if _is_content(tokens[place]) and rng.random() < 0.4:
                choices = followers[tokens[place - 1].lower()]
                words[place] = choices[rng.integers(len(choices))]
        return tuple(words)

    def spliced(tokens: Tokens) -> Tokens:
        joints = [p for p in range(1, len(tokens) - 1) if len(endings[tokens[p]]) > 1]
        if not joints:
            return swapped(tokens)
        place = joints[rng.integers(len(joints))]
        choices = endings[tokens[place]]
        return tokens[:place] + choices[rng.integers(len(choices))]

    def clause(tokens: Tokens) -> Tokens:
        breaks = [p for p in range(2, len(tokens) - 3) if tokens[p] in _BREAKS]
        if not breaks:
            return spliced(tokens)
        place = breaks[rng.integers(len(breaks))]
        part = tokens[:place] if rng.random() < 0.5 else tokens[place + 1 :]
        return (part[0][:1].upper() + part[0][1:], *part[1:])

    changes = (swapped, spliced, clause)
    for copy in range(copies):
        yield from map(changes[copy % len(changes)], texts)


def _is_content(token: str) -> bool:
    return len(token) > 3 and token.isalpha()
