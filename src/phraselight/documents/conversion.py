"""One file to convert: its source, its target and the options. A format is given only this."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from phraselight.documents.options import Options
from phraselight.files.decoding import Decoded, decode, name_of, read_bytes

LARGEST_DOCUMENT = 50 << 20

_HEAD = 8192
_CHARSET = re.compile(
    r"""(?is)<!--.*?(?:-->|\Z)|<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=[\s"']*([\w:.-]+)"""
)


class Insertion(NamedTuple):
    offset: int
    text: str


@dataclass(frozen=True)
class Conversion:
    """`source`, read as `format`, is to be written as `target`. No `output` is standard output."""

    source: Path
    output: Path | None
    format: str
    target: str
    options: Options
    is_export: bool = False
    """Whether only the text is wanted, which `export` writes for every format."""

    @property
    def name(self) -> str:
        """What a message calls the source."""
        return name_of(self.source)

    @property
    def text(self) -> str:
        return self._read[1].text

    def encoded(self, text: str) -> bytes:
        """`text`, saved as the source was."""
        return self._read[1].encode(text)

    def spliced(self, insertions: Iterable[Insertion]) -> bytes:
        """The source's own bytes, with marks between them. Offsets are in `text`, in order."""
        data, decoded = self._read
        text, encoding = decoded.text, decoded.encoding
        again = decoded.encode(text)
        if again == data or len(again) != len(data):
            return decoded.encode(insert(text, insertions))
        # Shift JIS and Big5 have two codes for some characters, and encoding picks one of them.
        pieces, done, position = [decoded.mark], 0, len(decoded.mark)
        for offset, mark in insertions:
            size = len(text[done:offset].encode(encoding))
            pieces += [data[position : position + size], mark.encode(encoding)]
            done, position = offset, position + size
        return b"".join([*pieces, data[position:]])

    @cached_property
    def _read(self) -> tuple[bytes, Decoded]:
        data = read_bytes(self.source, limit=LARGEST_DOCUMENT)
        declared = _declared_charset(data) if self.format in ("html", "ssml") else None
        return data, decode(data, name=self.name, encoding=self.options.encoding, declared=declared)


def _declared_charset(data: bytes) -> str | None:
    """Python's name for the charset that an XML declaration or a <meta> gives, if any."""
    import webencodings

    labels = filter(None, _CHARSET.findall(data[:_HEAD].decode("latin-1")))
    return next(
        (found.codec_info.name for found in map(webencodings.lookup, labels) if found), None
    )


def insert(source: str, insertions: Iterable[Insertion]) -> str:
    """Insertions must be in the order of their offsets."""
    pieces, done = [], 0
    for offset, text in insertions:
        pieces += [source[done:offset], text]
        done = offset
    return "".join([*pieces, source[done:]])
