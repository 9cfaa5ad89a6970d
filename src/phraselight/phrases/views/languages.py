"""Whether a list that is mostly English also has rows in other languages."""

import random
import re
from collections.abc import Sequence

from phraselight.phrases.views.encoders import bundled
from phraselight.text.language import ENGLISH, detect_language
from phraselight.text.scripts import has_other_script

_SAMPLE = 400
_LEAST_SHARE, _LEAST_COUNT = 0.04, 3
_MORE_PIECES = 1.15
_PART_NUMBER = re.compile(r"[a-z]{2}\d{2}|\d{2}[a-z]\d", re.IGNORECASE)


def is_mixed(phrases: Sequence[str]) -> bool:
    """Whether enough of `phrases` are not English to need the multilingual encoder."""
    sample = random.Random(0).sample(phrases, min(_SAMPLE, len(phrases)))
    least = max(_LEAST_COUNT, _LEAST_SHARE * len(sample))
    # A product's brand and part number place it, in whatever language the rest is.
    worded = (text for text in sample if not (_is_name(text) or _PART_NUMBER.search(text)))
    suspects = [text for text in worded if detect_language(text) != ENGLISH]
    # On one or two plain words, the detector is often wrong.
    if sum(0.5 if text.isascii() and text.count(" ") < 2 else 1 for text in suspects) < least:
        return False
    # The detector also takes names for foreign. Both encoders cut those into
    # about as many pieces, but the English one cuts a foreign word into more.
    models = bundled.ENGLISH, bundled.MULTILINGUAL
    pieces = ([len(ids) - 2 for ids in bundled.load_bundled(m).pieces(suspects)] for m in models)
    return least <= sum(
        has_other_script(text) or english >= _MORE_PIECES * multilingual
        for text, english, multilingual in zip(suspects, *pieces, strict=True)
    )


def _is_name(phrase: str) -> bool:
    """As "Lycée de Bordeaux" is. A short answer such as "Zu teuer" is not."""
    words = [word for word in phrase.split() if len(word) > 3]
    return bool(words) and not phrase.isupper() and all(word[0].isupper() for word in words)
