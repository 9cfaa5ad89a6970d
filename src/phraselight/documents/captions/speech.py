"""What in a caption is speech: not speakers' labels, notes of sounds or confidence colours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import nan

import regex

from phraselight.documents.captions.cue import SENTENCE_END, Cue
from phraselight.text.passage import Passage

_TURN = regex.compile(
    r"""
    ^[^\S\n]*+ (?P<dash> (?:[-–—](?![-\d])|>>++) [^\S\n]*+ )?
    (?P<label>
        (?P<sure> \[[^\[\]\n]{1,60}\](?=:) | [\[(]?(?i:speaker|spk)[ _\#]?(?:\d{1,3}|[A-Z?])[\])]? )
        (?: : | (?<=[\])]) ) \s*+
      | (?P<name> [^\s:：\[(!?♪] [^:：\n!?。，]{0,59}+ ) (?: :(?!\S) | ： ) \s*+
    )?
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_NAME = regex.compile(
    r"\p{Lu}[\p{L}\d.'’\-]*+(?:,?[\s_](?:\p{Lu}[\p{L}\d.'’\-]*+|#?\d{1,3}|d[aeu]|v[ao]n)){0,3}"
    r"(?: ?\([^()]*+\))?"
)
_SAID = regex.compile(
    r"""\b(?:
        i|you|we|they|he|she|it|this|that|here|there|what|why|how|is|are|was|were|said|says|so|but
      | step|tip|rule|lesson|reason|mistake|myth|fact|number|part|day|week|chapter|option|level
      | first|second|third|next|finally|last|one|two|three|example|question|answer|result|problem
      | note|warning|remember|reminder|important|update|breaking|spoiler|bonus|look|listen|honestly
    )\b""",
    regex.VERBOSE | regex.IGNORECASE,
)
"""Words that are said before a colon, and are seldom in a name."""
_BRACKETS = regex.compile(r"\A[\[(]|(?<=\A[\[(].*)[\])]\Z")
_REMARK = regex.compile(r"\([^()]*+\)")

_NOTE = regex.compile(
    r"""
    (?: (?P<sure> (?<!\w)\[[^\[\]]{0,120}+\] | 【[^【】]{0,120}+】 | <\|[\w.]{1,20}\|>
                | [♪♫♬🎵🎶]++ )
      | (?<!\w)\([^()]{1,120}+\) | （[^（）]{1,120}+）
      | (?<![\w*])\*(?!\*)[^*\n]{1,60}+\*(?![\w*])
    ) [^\S\n]*+
    """,
    regex.VERBOSE,
)
_SOUND = regex.compile(
    r"(?i)\b(?:laugh|chuckl|giggl|music|applau|cheer|sigh|gasp|cough|clears throat|sniff|silence"
    r"|inaudible|indistinct|unintelligible|crosstalk|foreign language|beep|static)"
)
_GREY = regex.compile(r"color:(?:([89A-F][0-9A-F])\1\1|WHITE|SILVER|(?:LIGHT)?GR[AE]Y)")


def speech_of(cues: Sequence[Cue]) -> list[Cue]:
    """A cue for each turn, with its speaker, and with nothing but what is said."""
    turns = [[found for found in _TURN.finditer(cue.passage.text) if found[0]] for cue in cues]
    speakers = _speakers(cues, turns)
    parts = (
        p for cue, found in zip(cues, turns, strict=True) for p in _turns(cue, found, speakers)
    )
    return [cue for cue in map(_without_notes, parts) if cue.passage.text.strip()]


def without_confidence(cues: list[Cue], ours: str) -> list[Cue]:
    """Forget colours that say how sure a recogniser was: greys, or a shade for every word.

    `ours` is the RRGGBB that marks are given, which a second run has to recognise.
    """
    shades = [
        {style for run in cue.passage.runs for style in run.styles if style.startswith("color:")}
        for cue in cues
    ]
    colors = set().union(*shades)
    painted = sum(
        len(own) > 1 and all(run.styles & own for run in cue.passage.runs if run.text.strip())
        for cue, own in zip(cues, shades, strict=True)
    )
    is_shaded = 2 * painted >= len(cues) and len(colors) > 2
    ignored = {color for color in colors if is_shaded or _GREY.fullmatch(color)} - {f"color:{ours}"}
    if not ignored:
        return cues
    return [
        replace(
            cue, passage=Passage(r._replace(styles=r.styles - ignored) for r in cue.passage.runs)
        )
        for cue in cues
    ]


def _speakers(cues: Sequence[Cue], turns: list[list[regex.Match[str]]]) -> set[str]:
    """The words before a colon that name a speaker. Meetings' names can be anything, so the whole
    file decides: most cues have one, or it comes back, or it is written as names are."""
    counts = Counter(
        turn["name"]
        for cue, found in zip(cues, turns, strict=True)
        for turn in found
        if turn["name"] and _may_be_label(cue, turn)
    )
    # "Doris Day" has a word of speech in it. It is a name if it comes back, or among other names.
    doubtful = {name for name in counts if _SAID.search(_REMARK.sub("", name))}
    is_meeting = len(counts) - len(doubtful) > 1 and counts.total() >= len(cues)
    for name in doubtful:
        is_full_name = _NAME.fullmatch(name) and len(name.split()) > 1
        if not is_full_name or (counts[name] == 1 and not is_meeting):
            del counts[name]
    named = {name for name in counts if _NAME.fullmatch(name)}
    total = counts.total()
    if total > 1 and total >= 0.6 * len(cues):
        return set(counts)
    are_common = sum(counts[name] for name in named) > 1 or 2 * total >= len(cues)
    return {
        name
        for name, count in counts.items()
        if count > 2 or (name in named and (are_common or name.isupper() or len(name.split()) > 1))
    }


def _may_be_label(cue: Cue, turn: regex.Match[str]) -> bool:
    name = _REMARK.sub("", turn["name"])
    # A recogniser gives times only to what it heard.
    is_heard = bool(cue.spoken) and cue.spoken[0].high <= turn.end("name") + 1 and not turn.start()
    return len(name.split()) <= 6 and not is_heard


def _turns(cue: Cue, found: list[regex.Match[str]], speakers: set[str]) -> Iterator[Cue]:
    low, current = 0, cue
    for turn in found:
        name = turn["sure"] or (turn["name"] if turn["name"] in speakers else "")
        if not name and not turn["dash"]:
            continue
        if cue.passage.text[low : turn.start()].strip():
            yield replace(current.without((), low, turn.start()), end=nan)
            current = replace(current, start=nan, speaker="")
        current = replace(
            current, speaker=" ".join(_BRACKETS.sub("", name).split()) or current.speaker
        )
        # Meetings repeat the label on each cue, where a sentence may be going on.
        current = replace(current, turn=bool(turn["dash"]))
        low = turn.end() if name else turn.end("dash")
    yield current.without((), low)


def _without_notes(cue: Cue) -> Cue:
    text, cuts = cue.passage.text, list[tuple[int, int]]()
    for note in _NOTE.finditer(text):
        inside = note[0].rstrip()[1:-1]
        done = cuts[-1][1] if cuts else 0
        before = text[max(done, note.start() - 20) : note.start()]
        opens = not before.strip() or bool(SENTENCE_END.match(before))
        if note[0].startswith("*"):
            # One star on each side is also how people write italics.
            opens = opens and text[note.end() : note.end() + 1] in ("", "\n")
        size, is_sound = len(inside.split()), _SOUND.search(inside)
        is_brief = size <= 5 and not SENTENCE_END.match(inside)
        if note["sure"] or (opens and is_brief) or (size <= (12 if opens else 5) and is_sound):
            # The space after a note that follows a word closely still parts two words.
            clings = bool(before[-1:].strip())
            cuts.append((note.start(), note.start() + len(note[0].rstrip() if clings else note[0])))
    # Each line of a song is a sentence.
    return replace(cue.without(cuts), turn=True) if text[:1] in "♪♫" else cue.without(cuts)
