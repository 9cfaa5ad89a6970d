"""From cues to the sentences spoken in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

from phraselight.documents.captions.cue import Cue
from phraselight.documents.passage import Passage, TextRun, gap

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
          (?: (?<!\b(?i:mrs?|ms|dr|prof|st|vs|[a-z]\.[a-z])|\b[A-HJ-Z]) \. | [!?؟] ) ["'”’]*+ (?!\S)
        | [。！？]
      )
    | \.{{2,}}+
    """,
    regex.VERBOSE | regex.MULTILINE,
)


def sentences(cues: Iterable[Cue]) -> Iterator[Passage]:
    """Each sentence once, without speakers' labels and descriptions of sounds."""
    tracks = defaultdict(list)
    for cue in cues:
        tracks[cue.track].append(cue)
    for track in tracks.values():
        held: list[TextRun] = []
        for runs in _speech(sorted(track, key=lambda cue: cue.start)):
            if runs:
                held += [*runs, gap()]
            elif held:
                yield Passage(held)
                held = []


def _speech(cues: list[Cue]) -> Iterator[list[TextRun]]:
    """Stretches of speech, with an empty one wherever a sentence ends."""
    words, trailing, last = 0, False, cues[0]
    for cue in cues:
        other_voice = cue.speaker and cue.speaker != last.speaker
        if other_voice or cue.start - last.end > _PAUSE or words >= _MOST_WORDS:
            words = 0
            yield []
        for low, high, ending in _stretches(cue.passage.text):
            if text := cue.passage.text[low:high].strip():
                if trailing and text[0].isupper():
                    words = 0
                    yield []
                words, trailing = words + len(text.split()), ending == "trail"
                yield cue.passage.cut(low, high)
            if ending in ("turn", "stop"):
                words = 0
                yield []
        last = cue
    yield []


def _stretches(text: str) -> Iterator[tuple[int, int, str]]:
    done = 0
    for match in _BREAK.finditer(text):
        if kind := match.lastgroup:
            yield done, match.start() if kind in ("aside", "turn") else match.end(), kind
            done = match.end()
    yield done, len(text), ""
