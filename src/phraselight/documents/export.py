"""The text of any document with its stressed words, as JSON Lines or as SSML."""

import logging
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.emphasis.markup.json import to_json
from phraselight.emphasis.spans import StressedText, Word
from phraselight.text.language import detect_language, passage_languages
from phraselight.text.passage import Passage, TextRun

TARGETS = ("json", "ssml")

log = logging.getLogger(__name__)

_SPACE = re.compile(r"[ \t\r\n\f]+")


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    markup = conversion.options.markup(conversion.target)
    if document.has_hidden:
        log.info("What is hidden in %s is left out.", conversion.name)
    if document.separate:
        texts: list[tuple[StressedText, dict[str, object]]] = [(c.shown, {}) for c in choices]
    else:
        texts = [(text, _facts(c.passage, run)) for c in choices for text, run in paragraphs(c)]
    if markup.speech is None:
        lines = [to_json(text, **facts) for text, facts in texts]
    else:
        spoken = [text for text, _ in texts if text.text.strip()]
        given = conversion.options.language
        # A short line's own language is too unsure to change a voice by.
        languages = [given] * len(spoken) if given else passage_languages([t.text for t in spoken])
        is_mixed = len(set(languages)) > 1
        lines = [
            markup.speech.paragraph(markup.body(text), language if is_mixed else None)
            for text, language in zip(spoken, languages, strict=True)
        ]
        head, tail = markup.speech.frame(given or detect_language(text.text for text in spoken))
        lines = [head] * document.first + lines + [tail] * document.last
    return "".join(f"{line}\n" for line in lines).encode()


def paragraphs(choice: Choice) -> Iterator[tuple[StressedText, TextRun]]:
    """Each line of a passage that has words, such as a slide's bullet, and its first word's run."""
    passage, shown = choice.passage, choice.shown
    starts = [word.start for word in shown.words]
    for low, high in passage.paragraphs():
        if words := shown.words[bisect_left(starts, low) : bisect_left(starts, high)]:
            first = passage.cut(words[0].start, words[0].end)[0]
            yield _tidied(passage.text, low, high, words), first


def _tidied(text: str, low: int, high: int, words: tuple[Word, ...]) -> StressedText:
    """`text[low:high]` without the line ends and indents that only laid out its source."""
    placed: list[Word] = []
    pieces, size = [], 0
    for word in words:
        before = _SPACE.sub(" ", text[low : word.start])
        before = before if placed else before.lstrip()
        start = size + len(before)
        low, size = word.end, start + word.end - word.start
        pieces += [before, text[word.start : word.end]]
        placed.append(replace(word, start=start, end=size))
    pieces.append(_SPACE.sub(" ", text[low:high]).rstrip())
    return StressedText("".join(pieces), tuple(placed))


def _facts(passage: Passage, run: TextRun) -> dict[str, object]:
    facts: dict[str, object] = {"role": run.role}
    if passage.start is not None and passage.end is not None:
        facts["time"] = {"start": round(passage.start, 3), "end": round(passage.end, 3)}
    if passage.speaker:
        facts["speaker"] = passage.speaker
    return facts
