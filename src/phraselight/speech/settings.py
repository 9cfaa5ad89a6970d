"""How speech is heard and a picture encoded. The benchmark's peer is given the same."""

import os
from typing import Any

from phraselight.runtime.threads import cores

HEARING: dict[str, Any] = {
    "word_timestamps": True,
    # Whisper makes words up for silence and music, so a voice detector takes those out first.
    "vad_filter": True,
    # Given its own earlier text, it carries one mistake on, or repeats a line for minutes.
    "condition_on_previous_text": False,
}

_MOST_THREADS = 8


def threads() -> int:
    """For Whisper. With 0, CTranslate2 follows the variable."""
    return 0 if "OMP_NUM_THREADS" in os.environ else min(cores(), _MOST_THREADS)
