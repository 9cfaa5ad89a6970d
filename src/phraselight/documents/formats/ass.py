"""ASS and SSA scripts, marked with override tags."""

from bisect import bisect_right

from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.errors import warn
from phraselight.text.look import Look
from phraselight.text.scripts import has_right_to_left
from phraselight.transcripts.formats.ass import is_finished, parse, tags
from phraselight.transcripts.formats.markup import letters_of
from phraselight.transcripts.reading.asides import speech_of
from phraselight.transcripts.reading.block import Block
from phraselight.transcripts.sentences import sentences

_GOLD = (255, 212, 0)


def read(conversion: Conversion) -> Document[list[Block]]:
    options = conversion.options
    if not is_finished(conversion.text):
        blocks = parse(conversion.text, conversion.name)
        return Document(list(sentences(list(speech_of(blocks)))), blocks)
    if options.lays_out or options.style or options.color:
        warn(
            f"{conversion.name} is laid out already, and stays as it is. For another look, start "
            "again from the captions or the transcript."
        )
    return Document([], [])


def write(document: Document[list[Block]], choices: list[Choice], conversion: Conversion) -> bytes:
    options = conversion.options
    # Many ASS styles are bold throughout, where bold alone would show nothing.
    wanted = options.look if options.style or options.color else Look("bold", _GOLD)
    shown = [block.passage for block in document.body if block.passage.runs]
    shown.sort(key=lambda passage: passage.runs[0].start)
    starts = [passage.runs[0].start for passage in shown]
    reversed_cues = [has_right_to_left(passage.text) for passage in shown]
    insertions = []
    for run, look in marks_in_order(choices, wanted):
        before = "".join(item[6:] for item in run.styles if item.startswith("color:"))
        start, end = tags(letters_of(look), look.hex, before)
        if reversed_cues[bisect_right(starts, run.start) - 1]:
            # Otherwise libass lays out the stretches between tags from left to right.
            start = start.replace("}", "\\fe-1}")
        insertions += [Insertion(run.start, start), Insertion(run.end, end)]
    return conversion.spliced(insertions)
