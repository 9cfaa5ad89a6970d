"""A column that parts a list's rows, such as a survey's wave or region, for counts of each part."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import UsageError, spell
from phraselight.phrases.items import check_length

ALL = "(all)"
"""In a summary's column `segment`, the rows that count the whole list. They come first."""
NO_VALUE = "(blank)"
MOST_SEGMENTS = 1000


@dataclass(frozen=True)
class Segments:
    names: tuple[str, ...]
    """In the order in which they first occur. Letter case and spacing do not tell two apart."""
    rows: NDArray[np.int32]
    """Each row's index into `names`."""

    @classmethod
    def of(cls, values: Iterable[object], count: int) -> "Segments":
        """From a value for each of `count` rows."""
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            message = f"{spell('segment')} takes a value for each row, not {values!r}."
            raise UsageError(message, option="segment")
        texts = list(map(_text, values))
        check_length("segment values", len(texts), count)
        names: dict[str, str] = {}
        for text in dict.fromkeys(texts):
            names.setdefault(text.casefold(), text)
        if len(names) > MOST_SEGMENTS:
            raise UsageError(
                f"{spell('segment')} has {len(names):,} different values, and the most is "
                f"{MOST_SEGMENTS:,}. Choose a column such as a wave or a region.",
                option="segment",
            )
        numbers = {key: number for number, key in enumerate(names)}
        rows = np.fromiter((numbers[text.casefold()] for text in texts), np.int32, count)
        return cls(tuple(names.values()), rows)

    def mask(self, value: object) -> NDArray[np.bool_]:
        """Which rows have this value."""
        keys = [name.casefold() for name in self.names]
        if (key := _text(value).casefold()) not in keys:
            known = ", ".join(self.names[:20]) + ", …" * (len(keys) > 20)
            raise UsageError(f"there is no segment {value!r}. Choose from: {known}.")
        return np.asarray(self.rows == keys.index(key))


def _text(value: object) -> str:
    # pandas makes floats of whole numbers in a column with gaps.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = " ".join(str(value).encode(errors="replace").decode().split())
    is_missing = not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>")
    return NO_VALUE if is_missing or not text else text
