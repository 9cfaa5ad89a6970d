"""What in a caption is not speech: speakers' labels, dashes, notes of sounds, confidence colors.

Where that is in doubt the text is speech, since a label that shows does less harm than a word
that is lost.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from math import nan
from typing import NamedTuple

import regex

from phraselight.text.lexicon import fold, lexicon
from phraselight.text.passage import Passage
from phraselight.text.sentences import ends_sentence
from phraselight.transcripts.reading.block import Block, voice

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
)
_ROLE = regex.compile(
    r"""(?ix)\b(?:
        speaker|host|guest|narrator|interviewe[er]|moderator|presenter|announcer|reporter|caller
      | commentator|man|woman|boy|girl|voice|ipad|iphone
    )\b"""
)
_HEADING = regex.compile(
    r"""(?ix)\b(?:
        i|you|we|they|he|she|it|this|that|here|there|what|why|how|is|are|was|were|said|says|so|but
      | first|second|third|next|finally|last|one|two|three|before|after|then|now|today|tomorrow
      | remember|important|breaking|look|listen|honestly|please|stop|new|free|optional|serves|makes
      | (?: step|tip|rule|lesson|reason|mistake|myth|fact|number|part|day|week|chapter|option|level
          | example|question|answer|result|problem|solution|note|notice|hint|reminder|update|bonus
          | spoiler|warning|caution|danger|attention|alert|error|disclaimer|ingredient|direction
          | instruction|method|material|tool|price|cost|total|time|date|size|weight|serving|yield
          | pro|con|goal|summary|verdict|conclusion|source|title|subject|topic|location|address
          | contact|website|status|deadline|requirement|feature|benefit|exercise|task|recipe
          | warranty|guarantee|offer|sale|deal|discount|delivery|policy )s?
      | achtung|vorsicht|warnung|hinweis|zutaten|tipp|schritt|atención|advertencia|cuidado|nota
      | ingredientes|consejo|paso|ingrédients|remarque|astuce|étape|attenzione|ingredienti|atenção
    )\b | \A(?:注意|警告|材料|提示)\Z"""
)
"""Words that are said before a colon, and are seldom in a name."""
_NOUN = regex.compile(r"(?i)\p{L}{3,}(?:age|[st]ion|ment|ness|ing|[ae]nce|ure|ity|(?<![ius])s)")
"""The endings of English words that are seldom names: "Storage", "Allergens"."""
_BRACKETS = regex.compile(r"\A[\[(]|(?<=\A[\[(].*)[\])]\Z")
_REMARK = regex.compile(r" ?\([^()]*+\)")

_NOTE = regex.compile(
    r"""
      (?P<sure> 【[^【】]{0,120}+】 | <\|[\w.]{1,20}\|> | [♪♫♬🎵🎶]++ )
    | (?<!\w)\[[^\[\]]{0,120}+\] | (?<!\w)\([^()]{1,120}+\) | （[^（）]{1,120}+）
    | (?<![\w*])\*(?!\*)[^*\n]{1,60}+\*(?![\w*])
    """,
    regex.VERBOSE,
)
_SOUND = regex.compile(
    r"""(?ix)\b(?:
        laugh|chuckl|giggl|applau|cheer(?:s|ing)|sigh(?!t)|gasp|cough|clears?\s.*throat|sniff
      | silence|inaudible|indistinct|unintelligible|crosstalk|foreign\slanguage|whisper|mumbl|groan
      | grunt|sob(?:s|bing)|scream|shout|yell(?!ow)|[ie][nx]hal(?:es|ing)|sneez|scoff|chatter|murmur
      | music(?:al)?(?:\Z|[,;]|\s(?:play|continu|fad|swell|st[aou]|end|begin|resum|build|in|o[nv]))
      | lach(?:en|t)|gelächter|musi[kq]|música|risas?\b|rires?\b|risos|risate|смех|музыка|аплод
    ) | \A(?:笑い?声?|拍手|音楽|掌声|音乐|웃음|박수|음악)\Z"""
)
_NOISE = regex.compile(
    r"""(?ix)\b(?!\A\w+(?<!s|\w\wing)\s(?!\w+(?:s|ing)\b))(?:
        (?: slam|bang|knock|creak|ring|beep|bleep|buzz|bark|howl|growl|chirp|clap|click|crash|honk
          | hum|rumbl|rustl|roar|rev|screech|shatter|splash|squeak|thud|tick|whistl|whir|whoosh
          | ding|chim|cr[yi]|pant|yawn|snor|breath|sing|speak|blow|play|footstep|gunshot|siren|noise
          | explosion|thunder|static|pause|sound )(?:e|e?s|\w?ing)?
      | doors?\s(?:open|clos|shut)\w*
    )\b"""
)
"""Words that name a sound only in a note's clipped style: "door slams", but not "ring twice"."""
_IN_CAPITALS = regex.compile(r"[\p{Lu}\s,]+(?:S|ING)")
_NOTICE = regex.compile(r"\p{Lu}\p{Ll}+(?: \p{Ll}+(?<!s|ing))+")
"""In square brackets, "Terms apply" is written as a sentence, and "Phone vibrates" as a sound."""
_STATEMENT = regex.compile(
    r"""(?ix)\b(?:
        not?|never|only|is|are|was|were|will|can|may|must|i|you|your|we|our|by|\w+n't
      | please|see|keep|use|try|free
    )\b"""
)
_NO_SOUND = regex.compile(r"(?i)not?\s(?:audi|sound|speech|dialog|repl|respon|answer|clear)\w*")
_ARTICLE = regex.compile(r"(?i)\b(?:the|an?|this|that|it|for|to)\b")
_GREY = regex.compile(r"color:(?:([89A-F][0-9A-F])\1\1|WHITE|SILVER|(?:LIGHT)?GR[AE]Y)")


class Stretch(NamedTuple):
    """The characters from `low` to `high` of a block's text."""

    low: int
    high: int
    is_aside: bool
    speaker: str
    turn: bool
    """Whether it is the first speech after a dash."""


def stretches(blocks: Sequence[Block], known: Container[str] = ()) -> list[list[Stretch]]:
    """Each block's text, cut into speech and asides. `known` are names of speakers."""
    turns = [[found for found in _TURN.finditer(b.passage.text) if found[0]] for b in blocks]
    speakers = _speakers(blocks, turns, known)
    return [list(_stretches(*pair, speakers)) for pair in zip(blocks, turns, strict=True)]


def speech_of(blocks: Sequence[Block]) -> Iterator[Block]:
    """A block for each turn, with nothing but what is said."""
    for block, own in zip(blocks, stretches(blocks), strict=True):
        turns: list[list[Stretch]] = []
        for stretch in own:
            if not stretch.is_aside:
                if not turns or stretch.turn or stretch.speaker != turns[-1][0].speaker:
                    turns.append([])
                turns[-1].append(stretch)
        turns = [t for t in turns if any(block.passage.text[s.low : s.high].strip() for s in t)]
        for turn in turns:
            yield replace(
                block.keeping([stretch[:2] for stretch in turn]) if len(own) > 1 else block,
                start=block.start if turn is turns[0] else nan,
                end=block.end if turn is turns[-1] else nan,
                voices=voice(turn[0].speaker),
                turn=turn[0].turn,
            )


def without_confidence(blocks: list[Block], ours: str = "") -> list[Block]:
    """Forget colors that say how sure a recogniser was: greys, or a shade for every word.

    `ours` is the RRGGBB that marks are given, which a second run has to recognise.
    """
    shades = [
        {style for run in block.passage.runs for style in run.styles if style.startswith("color:")}
        for block in blocks
    ]
    colors = set().union(*shades)
    painted = sum(
        len(own) > 1 and all(run.styles & own for run in block.passage.runs if run.text.strip())
        for block, own in zip(blocks, shades, strict=True)
    )
    is_shaded = 2 * painted >= len(blocks) and len(colors) > 2
    ignored = {color for color in colors if is_shaded or _GREY.fullmatch(color)} - {f"color:{ours}"}
    if not ignored:
        return blocks
    runs = ([run._replace(styles=run.styles - ignored) for run in b.passage.runs] for b in blocks)
    return [replace(block, passage=Passage(own)) for block, own in zip(blocks, runs, strict=True)]


def _speakers(
    blocks: Sequence[Block], turns: list[list[regex.Match[str]]], known: Container[str]
) -> set[str]:
    """The words before a colon that name a speaker. Each needs evidence: that it looks like a
    person, that it comes back, or that the file is a meeting's, where names can be anything."""
    labels = [
        turn
        for block, found in zip(blocks, turns, strict=True)
        for turn in found
        if turn["name"] and _may_be_label(block, turn)
    ]
    counts, sure, possible = Counter(turn["name"] for turn in labels), set(), set()
    for turn in labels:
        label, name = turn["name"], _REMARK.sub("", turn["name"])
        is_named, count = bool(_NAME.fullmatch(name)), counts[label]
        # Capitals say nothing where the speech is in capitals too.
        is_loud = name.isupper() and not turn.string[turn.end() : turn.end() + 80].isupper()
        is_given = is_named and fold(name.split()[0].rstrip(".")) in lexicon("en").name_start
        if label in known:
            sure.add(label)
        elif not _HEADING.search(name):
            possible.add(label)
            is_person = is_given or (_ROLE.search(name) and len(name.split()) <= 3)
            is_label = count > 2 or (is_named and (count > 1 or is_loud or turn["dash"]))
            # A speaker starts a sentence. In "WARRANTY: two years", the colon is inside one.
            first = turn.string[turn.end() : turn.end() + 1]
            goes_on = first.isdigit() or (first.islower() and not is_given)
            if goes_on and count == turn.string.count(":") == 1 and not _ROLE.fullmatch(name):
                continue
            if is_person or (is_label and not _NOUN.fullmatch(name)):
                sure.add(label)
        # "Doris Day" has such a word in it, but so has "Pro Tip".
        elif is_named and _HEADING.sub("", name).strip(" #0123456789") and len(name.split()) > 1:
            possible.add(label)
    is_meeting = sure and sum(counts[label] for label in possible) >= max(2, 0.6 * len(blocks))
    return sure | possible if is_meeting else sure


def _may_be_label(block: Block, turn: regex.Match[str]) -> bool:
    # A recogniser gives times only to what it heard.
    first = block.timings[0].high if block.timings else None
    is_heard = first is not None and first <= turn.end("name") + 1 and not turn.start()
    return len(_REMARK.sub("", turn["name"]).split()) <= 6 and not is_heard


def _stretches(
    block: Block, turns: list[regex.Match[str]], speakers: set[str]
) -> Iterator[Stretch]:
    text = block.passage.text
    # Each aside, with the speaker after it if that changes, and whether it starts a turn.
    cuts: list[tuple[int, int, str | None, bool]] = [(at, at, n, False) for at, n in block.voices]
    for turn in turns:
        label = turn["sure"] or (turn["name"] if turn["name"] in speakers else "")
        name = " ".join(_BRACKETS.sub("", label).split())
        if name or turn["dash"]:
            cuts.append((turn.start(), turn.end(0 if name else "dash"), name, bool(turn["dash"])))
    starts = {0, *(high for _, high, _, _ in cuts)}
    for note in _NOTE.finditer(text):
        before = text[max(0, note.start() - 24) : note.start()].rstrip(" ")
        opens = note.start() in starts or before[-1:] in "\n])" or ends_sentence(before)
        if _is_sound(note, opens=opens):
            # Each line of a song is a sentence.
            cuts.append((*note.span(), None, note.start() == 0 and text[0] in "♪♫"))
    cuts.append((len(text), len(text), None, False))
    done, speaker, is_turn = 0, "", False
    for low, high, name_after, starts_turn in sorted(cuts, key=lambda cut: cut[:2]):
        if low > done:
            yield Stretch(done, low, False, speaker, is_turn)
            is_turn = is_turn and not text[done:low].strip()
        if name_after or (name_after is not None and low > 0):
            speaker = name_after
        done, is_turn = max(done, low), is_turn or starts_turn
        if high > done:
            yield Stretch(done, high, True, speaker, False)
            done = high


def _is_sound(note: regex.Match[str], *, opens: bool) -> bool:
    """Whether a note in brackets names a sound. `opens` says that it starts a sentence."""
    inside, sign = note[0][1:-1].strip(), note[0][0]
    size = len(inside.split())
    if note["sure"] or not inside:
        return True
    if sign == "*":
        # One star on each side is also how people write italics, as in "I love *music*".
        opens = opens and note.string[note.end() : note.end() + 9].lstrip(" ")[:1] in ("", "\n")
        if not opens and not inside.endswith("s"):
            return False
    if _STATEMENT.search(inside):
        return sign == "[" and bool(_NO_SOUND.fullmatch(inside))
    if _SOUND.search(inside):
        return size <= (12 if opens else 5)
    is_clipped = size <= 4 and not _ARTICLE.search(inside) and not ends_sentence(inside)
    if sign == "[":
        # Square brackets are kept for notes, but also set off an editor's words in a quotation.
        is_note = opens and is_clipped and not _NOTICE.fullmatch(inside)
        return is_note or inside.isupper() or bool(_NOISE.search(inside))
    return opens and is_clipped and bool(_NOISE.search(inside) or _IN_CAPITALS.fullmatch(inside))
