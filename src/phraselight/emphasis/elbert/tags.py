"""Part-of-speech tags in the 12 universal classes (Petrov et al. 2012)."""

import threading
import warnings
from collections.abc import Sequence

from phraselight.emphasis.tokens import plain

_CLASSES = {
    "NOUN": "NN NNS NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$",
    "DET": "DT PDT WDT EX",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "RP TO POS",
    ".": "",
    "X": "FW LS SYM UH",
}
UNIVERSAL_TAGS = tuple(_CLASSES)
_UNIVERSAL = {tag: name for name, tags in _CLASSES.items() for tag in tags.split()}
# The tagger fills its lexicon on first use, and another thread would see it half full.
_LOCK = threading.Lock()


def universal(treebank_tag: str) -> str:
    return _UNIVERSAL.get(treebank_tag.split("|")[0].split("-")[0], "X")


def tag(tokens: Sequence[str]) -> list[str]:
    """TextBlob's lexicon tagger ships inside its package, where NLTK's needs a download."""
    from textblob.en import parser

    words = [plain(token) or " " for token in tokens]
    if "".join(words).isupper():
        words = [word.lower() for word in words]
    with _LOCK, warnings.catch_warnings(action="ignore", category=ResourceWarning):
        tagged = parser.find_tags(words)
    return [universal(name) if any(map(str.isalnum, word)) else "." for word, name in tagged]
