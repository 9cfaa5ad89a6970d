"""Where a sentence ends: the one definition, for documents, captions, cards and the app."""

from itertools import pairwise

import regex

TITLES = frozenset("mr mrs ms mx dr dra drs prof st sr sra srta mme mlle dott capt sgt lt".split())
"""Short titles that go before a name, in lower case. Their full stop ends no sentence."""
CAPITAL_TITLES = frozenset("Rev Gen Col Sen Gov Hon Fr Hr Mt".split())
"""More of them, which in lower case are ordinary words."""

_TITLE = rf"(?<!\d\s(?=ms))\b(?:(?i:{'|'.join(TITLES)})|{'|'.join(CAPITAL_TITLES)})"
_INITIAL = r"(?<![^\s\p{Ps}\p{Pi}.\-])(?!I)\p{Lu}|\p{L}\.\p{L}"
_CLOSERS = r"[\p{Pe}\p{Pf}\"'“«*]"
_END = (
    rf"(?:(?<!{_TITLE}|{_INITIAL})\.|\.\.|[!?…؟।]){_CLOSERS}{{0,9}}(?:\s»)?(?!\S)"
    r"|[。！？][\p{Pe}\p{Pf}*]{0,9}+(?![。！？])"
)
_ENDS = regex.compile(_END)
_TAIL = 24
"""The characters that an end can take, with its closing quotes and the title before it."""


def ends_sentence(text: str) -> bool:
    """Whether `text`, such as one word with its punctuation, stops where a sentence ends."""
    text = text.rstrip()
    if not text or text[-1].isalnum():
        return False
    ends = _ENDS.finditer(text, max(0, len(text) - _TAIL))
    return any(end.end() == len(text) for end in ends)


def sentence_ends(text: str) -> list[int]:
    """The offset after each sentence's closing punctuation, whatever the next word's case."""
    return [end.end() for end in _ENDS.finditer(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The sentences of written prose, which cover `text`. None starts with a small letter."""
    ends = [end for end in sentence_ends(text) if not text[end : end + 9].lstrip()[:1].islower()]
    last = len(text.rstrip())
    return list(pairwise([0, *(end for end in ends if end < last), len(text)]))
