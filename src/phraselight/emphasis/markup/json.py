"""A result as one line of JSON."""

import json
import re

from phraselight.emphasis.spans import StressedText

# Some readers end a line at the first three, and UTF-8 cannot hold the rest.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def to_json(emphasis: StressedText, **facts: object) -> str:
    words = [vars(word) | {"score": round(word.score, 4)} for word in emphasis.words]
    line = json.dumps({"text": emphasis.text, "words": words, **facts}, ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match.group()):04x}", line)
