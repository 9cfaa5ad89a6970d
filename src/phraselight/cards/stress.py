"""Which words a card stresses: a draft's choice, of which a card bears less."""

import unicodedata
from dataclasses import replace

import regex

from phraselight.documents.document import Document
from phraselight.documents.draft import Draft
from phraselight.documents.options import Options
from phraselight.emphasis.result import Emphasis, Word
from phraselight.errors import InputError, UsageError
from phraselight.text.marks import read_marks
from phraselight.text.passage import Passage

LONGEST_TEXT = 2000

_VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]")


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)


def checked_text(text: str | Emphasis) -> str:
    """What a reader will see of `text`, if a card can be made of it."""
    if not isinstance(text, str | Emphasis):
        raise UsageError(f"a card takes a str or an Emphasis, not {type(text).__name__}.")
    content = text if isinstance(text, str) else text.text
    if len(content) > LONGEST_TEXT:
        raise InputError(
            f"the text has {len(content):,} characters, over a card's limit of {LONGEST_TEXT:,}. "
            "Shorten it, or split it over several cards."
        )
    if is_blank(plain := read_marks(content).text):
        raise InputError("the text is empty. Give a card at least one word.")
    if bad := next((c for c in content if unicodedata.category(c) == "Cs"), None):
        raise InputError(f"the text holds U+{ord(bad):04X}, a broken character. Type it again.")
    return plain


def starred(text: str) -> Emphasis:
    """`text` with only the stress that its author has marked."""
    plain, spans = read_marks(text)
    return Emphasis(plain, tuple(Word(plain[a:b], a, b, 1.0, True) for a, b in spans))


def stress(text: str | Emphasis, options: Options) -> Emphasis:
    """The words to stress. An `Emphasis` has made its choice already."""
    if isinstance(text, Emphasis):
        if options.top is not None or options.always or options.never or options.model:
            raise UsageError(
                "an Emphasis has its words chosen already. Give a str, or leave out top, always, "
                "never and model."
            )
        return text
    own = starred(text)
    # Beside an author's marks only `always` adds words, so the model need not even be loaded.
    if own.words and not options.always:
        return own
    draft = Draft(Document([Passage.of(text).without_stars()], None, separate=True), options)
    chosen = draft.choices()[0].added
    if own.words:
        return _joined(own, chosen)
    # Large, colored type is louder than bold.
    most = min(2 + len(chosen.words) // 10, 7)
    # A number with its unit, or a word with its negation, is one for `top`, and is never parted.
    for top in range(most, 0, -1):
        if options.top is None and sum(word.emphasized for word in chosen.words) > most:
            chosen = draft.with_options(top=top).choices()[0].added
    return chosen


def _joined(own: Emphasis, chosen: Emphasis) -> Emphasis:
    added = [
        replace(word, score=1.0)
        for word in chosen.words
        if word.emphasized and all(word.end <= o.start or o.end <= word.start for o in own.words)
    ]
    return replace(chosen, words=tuple(sorted([*own.words, *added], key=lambda word: word.start)))
