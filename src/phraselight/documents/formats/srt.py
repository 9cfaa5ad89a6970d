"""SubRip and WebVTT captions, marked with tags. Nothing else in the file changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.emphasis.result import Emphasis, Word
from phraselight.errors import spell, warn
from phraselight.text.passage import Passage
from phraselight.text.scripts import has_right_to_left
from phraselight.transcripts.formats import srt, tags
from phraselight.transcripts.formats.markup import letters_of
from phraselight.transcripts.reading.asides import speech_of, without_confidence
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.reading.repair import Slot, bad_times, repair
from phraselight.transcripts.reading.repeats import Echo, once_each
from phraselight.transcripts.sentences import sentences


def read(conversion: Conversion) -> Document[list[Echo]]:
    """The document's body is the text that the file repeats."""
    look, name = conversion.options.look, conversion.name
    blocks = srt.parse(conversion.text, name, vtt=conversion.format == "vtt")
    ours = frozenset({look.style, f"color:{look.hex}"})
    blocks, echoes, _ = once_each(without_confidence(blocks, look.hex), ours)
    blocks = list(speech_of(blocks))
    slots = [Slot(b.passage.text, len(b.passage.text.split()), b.start, b.end) for b in blocks]
    repair(slots)
    if found := bad_times(slots):
        warn(f"{name} has {found}. Times are left as they were written.")
    blocks = [replace(b, start=s.start, end=s.end) for b, s in zip(blocks, slots, strict=True)]
    return Document(list(sentences(_markable(blocks, conversion))), echoes)


def write(document: Document[list[Echo]], choices: list[Choice], conversion: Conversion) -> bytes:
    source, vtt, marks = conversion.text, conversion.format == "vtt", list[Insertion]()
    for run, look in marks_in_order(_with_echoes(choices, document.body), conversion.options.look):
        start, end = tags.spell(letters_of(look), look.hex, vtt=vtt)
        marks += [Insertion(run.start, start), Insertion(run.end, end)]
    if style := tags.vtt_style("".join(mark.text for mark in marks), source):
        line_end = re.findall(r"\r\n|\r|\n|$", source[:1000])[0] or "\n"
        marks.insert(0, Insertion(srt.header_end(source), line_end.join([*style, "", ""])))
    return conversion.spliced(marks)


def _markable(blocks: list[Block], conversion: Conversion) -> list[Block]:
    """The blocks that may take a tag. In a right-to-left line, libass would reverse the parts."""
    options = conversion.options
    safe = [block for block in blocks if not has_right_to_left(block.passage.text)]
    asked = bool(options.always) or (options.top, options.share, options.density) != (None,) * 3
    if len(safe) < len(blocks):
        to_ass = spell("to", "ass")
        warn(
            f"{conversion.name} has right-to-left cues, whose words ffmpeg shows out of order "
            "around a tag. "
            + (
                f"Burn it with force_style=Encoding=-1, or give {to_ass}."
                if asked
                else f"They were left alone. To mark them, give {to_ass}, {spell('top')} or "
                f"{spell('always')}."
            ),
        )
    return blocks if asked else safe


def _with_echoes(choices: list[Choice], echoes: Sequence[Echo]) -> list[Choice]:
    """`choices`, and the same for each repeat, so that a mark stays while its word is shown."""
    if not echoes:
        return choices
    choices = list(choices)
    marked = {at for choice in choices for run in choice.runs for at in range(run.start, run.end)}
    for original, copy in echoes:
        pairs = zip(_letters(original), _letters(copy), strict=False)
        words = []
        for is_marked, group in groupby(pairs, key=lambda pair: pair[0][1] in marked):
            if is_marked:
                indices, places = zip(*(letter for _, letter in group), strict=True)
                low, high = indices[0], indices[-1] + 1
                words.append(Word(copy.text[low:high], low, high, 1.0, True))
                marked.update(places)
        choices.append(Choice(copy, Emphasis(copy.text, tuple(words))))
    return choices


def _letters(passage: Passage) -> Iterator[tuple[int, int]]:
    """Where each character but white space is: in the passage's text, and in the source."""
    done = 0
    for run in passage.runs:
        for index, character in enumerate(run.text):
            if not character.isspace():
                yield done + index, min(run.start + index, run.end - 1)
        done += len(run.text)
