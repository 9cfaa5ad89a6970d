"""From cues to the sentences spoken in them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import regex

from phraselight.documents.captions.cue import Cue
from phraselight.text.bonds import find_ties
from phraselight.text.language import detect_language
from phraselight.text.passage import Passage, gap
from phraselight.text.scripts import UNSPACED_LETTER

_PAUSE = 2.0
"""Seconds of silence that end a sentence."""
_MOST_WORDS = 24
"""Automatic captions have no full stops. The model does best on texts about this long."""

_NAME = r"\p{Lu}[\p{L}\d.'’\-]{0,24}+"
_BREAK = regex.compile(
    rf"""
      (?P<aside> \[[^\[\]]*+\] | \([^()]*+\) | （[^（）]*+） | 【[^【】]*+】 | ^\*[^*\n]++\*$ )
    | (?P<turn>
          ^[ ]{{0,9}} (?:(?:[-–—]|>>+)[ ]{{0,9}})?
          {_NAME} (?:[ _](?:{_NAME}|\#?\d{{1,3}})){{0,2}} (?:[ ]?\([^()]*+\))? :(?!\S)
        | ^[ ]{{0,9}} (?:[-–—](?![-\d])|>>+)
        | [♪♫]
      )
    | (?P<trail> (?:\.{{2,}}+|…) ["'”’]*+ (?!\S) )
    | (?P<stop>
          (?: (?<!\b(?i:mrs?|ms|dr|prof|st|vs|[a-z]\.[a-z])|\b[A-HJ-Z]) \. | [!?؟।] )
          ["'”’*]*+ (?!\S)
        | [。！？]
      )
    | \.{{2,}}+
    """,
    regex.VERBOSE | regex.MULTILINE,
)


class _Stretch(NamedTuple):
    cue: Cue
    low: int
    high: int


def sentences(cues: Sequence[Cue]) -> Iterator[Passage]:
    """The sentences of cues that are in order, without asides and words before a colon."""
    tracks = defaultdict(list)
    for cue in cues:
        tracks[cue.track].append(cue)
    language = cache(lambda: detect_language(cue.passage.text for cue in cues))
    for track in tracks.values():
        for is_speech, group in groupby(_speech(track, language), key=bool):
            if is_speech:
                yield _sentence([stretch for stretch in group if stretch])


def _sentence(stretches: list[_Stretch]) -> Passage:
    runs = (run for cue, low, high in stretches for run in (*cue.passage.cut(low, high), gap()))
    (first, low, _), (last, _, high) = stretches[0], stretches[-1]
    start, end = first.start, last.end
    if (index := bisect_right(first.spoken, low, key=lambda word: word.high)) < len(first.spoken):
        start = first.spoken[index].start
    if stop := bisect_left(last.spoken, high, key=lambda word: word.low):
        end = last.spoken[stop - 1].end
    return Passage(runs, start, end, first.speaker)


def _speech(cues: list[Cue], language: Callable[[], str]) -> Iterator[_Stretch | None]:
    """Stretches of speech, with None wherever a sentence ends."""
    words, trailing, last = 0, False, cues[0]
    for cue in cues:
        other_voice = cue.turn or (cue.speaker and cue.speaker != last.speaker)
        is_full = words >= _MOST_WORDS and (
            words >= 2 * _MOST_WORDS or not _are_tied(last, cue, language())
        )
        if other_voice or cue.start - last.end > _PAUSE or is_full:
            words = 0
            yield None
        for low, high, ending in _stretches(cue.passage.text):
            if text := cue.passage.text[low:high].strip():
                if trailing and text[0].isupper():
                    words = 0
                    yield None
                words += len(text.split()) + len(UNSPACED_LETTER.findall(text)) // 2
                trailing = ending == "trail"
                yield _Stretch(cue, low, high)
            if ending in ("turn", "stop"):
                words = 0
                yield None
        last = cue


def _are_tied(last: Cue, cue: Cue, language: str) -> bool:
    """Whether a negation or an amount goes on from one cue into the next."""
    before = " ".join(last.passage.text.split()[-6:])
    ties = find_ties(" ".join([before, *cue.passage.text.split()[:6]]), language)
    return any(tie.start < len(before) < tie.end for tie in ties)


def _stretches(text: str) -> Iterator[tuple[int, int, str]]:
    done = 0
    for match in _BREAK.finditer(text):
        if kind := match.lastgroup:
            yield done, match.start() if kind in ("aside", "turn") else match.end(), kind
            done = match.end()
    yield done, len(text), ""
