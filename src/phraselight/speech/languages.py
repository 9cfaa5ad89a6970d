"""Which language each utterance is in."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import numpy as np

from phraselight.speech.models.whisper import Whisper
from phraselight.speech.sound import RATE, Samples
from phraselight.speech.voice import Clip, Utterance, seconds_of

_LEAST_SECONDS = 1.5
"""The least speech that a language is told from."""
_LEAST_PROBABILITY = 0.4
_SWITCH_ODDS = 4
"""An accent can mislead, so another language must be this much likelier than the expected one."""
_SECONDS_PER_VOTE = 3


def likeliest(odds: Mapping[str, float], expected: str | None) -> str:
    """The expected language, unless another is clearly spoken."""
    best = max(odds, key=odds.__getitem__)
    if expected and odds[best] < max(_LEAST_PROBABILITY, _SWITCH_ODDS * odds.get(expected, 0)):
        return expected
    return best


def languages_of(
    whisper: Whisper,
    samples: Samples,
    speech: Sequence[Utterance],
    expected: str,
    confirmed: Collection[Utterance],
) -> list[str]:
    """A language for each utterance. The `confirmed` ones are known to be in the expected one."""
    names = [expected, *(name for name in whisper.languages if name != expected)]
    costs = np.zeros((len(speech), len(names)))
    group: list[Utterance] = []
    for index, utterance in enumerate(speech):
        group = [] if utterance in confirmed else [*group, utterance]
        if not group:
            costs[index, 1:] = np.inf
        elif (seconds := seconds_of(group)) >= _LEAST_SECONDS and len(names) > 1:
            sound = Clip(samples, group, 0.1).samples
            odds = whisper.language_odds(whisper.encode(sound, len(sound) / RATE + 2))
            surprise = -np.log([odds.get(name, 0) + 0.005 for name in names])
            votes = seconds / _SECONDS_PER_VOTE / len(group)
            costs[index + 1 - len(group) : index + 1] = votes * surprise
            group = []
    return [names[choice] for choice in _smoothed(costs, speech)]


def _smoothed(costs: np.ndarray, speech: Sequence[Utterance]) -> list[int]:
    """The cheapest column for each row, where a change costs too, and less at a long pause."""
    switch = np.log(_SWITCH_ODDS)
    totals = [costs[0] + switch * (np.arange(costs.shape[1]) > 0)]
    changes = [switch * (1.5 - min(b.start - a.end, 1) / 2) for a, b in pairwise(speech)]
    for row, change in zip(costs[1:], changes, strict=True):
        totals.append(row + np.minimum(totals[-1], totals[-1].min() + change))
    path = [int(totals.pop().argmin())]
    for total, change in zip(reversed(totals), reversed(changes), strict=True):
        path.append(path[-1] if total[path[-1]] <= total.min() + change else int(total.argmin()))
    return path[::-1]
