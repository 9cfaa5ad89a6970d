"""Bytes to text and back, in whichever encoding they were saved."""

import codecs
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from io import BufferedReader, BytesIO
from itertools import chain
from pathlib import Path
from typing import cast

from phraselight.errors import InputError, UsageError, spell, warn

STDIN = Path("-")
LARGEST_FILE = 1 << 30

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_MARKS = {encoding: "\ufeff".encode(encoding) for encoding in _UNICODE}
# What Windows saves as "ANSI" around the world. Rarer code pages win only by accident.
_LEGACY = [*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949", "big5", "gbk"]
_COMMON = ["ascii", "utf-8-sig", "utf-16", "utf-32", *_UNICODE, *_LEGACY]
# Valid UTF-8 is taken as it is, unless it has signs of UTF-16 or of being no text at all.
_DOUBTFUL = re.compile(rb"\0[^\0]|\A(?:\0|%PDF-|PK\x03\x04)")
# A declaration that could be read as ASCII is not in UTF-16, whatever it says.
_AS_BROWSERS_READ = {"iso8859-1": "cp1252", "ascii": None, "utf-16-le": None, "utf-16-be": None}
_BLOCK = 1 << 16
_SAMPLE = 1 << 18
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Decoded:
    """A file's text, without its byte-order `mark`.

    A stray byte in UTF-8 stands in it as a lone surrogate, which `encode` turns back.
    """

    text: str
    encoding: str
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Save `text` as this file was saved."""
        return self.mark + text.encode(self.encoding, "surrogateescape")


def encodable(text: str) -> str:
    """`text` with U+FFFD for each stray byte or half character, and so of the same length."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def name_of(path: Path) -> str:
    """What a message calls `path`."""
    return "standard input" if path == STDIN else str(path)


def read_bytes(path: Path, *, limit: int = LARGEST_FILE) -> bytes:
    """The content of a file of at most `limit` bytes. The path "-" is standard input."""
    blocks, size = [], 0
    for block in _read(path):
        blocks.append(block)
        size += len(block)
        if max(size, 0 if path == STDIN else path.stat().st_size) > limit:
            raise InputError(f"{name_of(path)} is over the limit of {limit >> 20:,} MB. Split it.")
    return b"".join(blocks)


def read_text(path: Path, *, encoding: str | None = None) -> Decoded:
    return decode(read_bytes(path), name=name_of(path), encoding=encoding)


def decode(
    data: bytes, *, name: str, encoding: str | None = None, declared: str | None = None
) -> Decoded:
    """Decode by `encoding`, a byte-order mark, the charset that is `declared`, or a guess.

    The first of those wins. A guess other than Unicode gives a warning.
    """
    if declared and encoding is None and not data.startswith(tuple(_MARKS.values())):
        with suppress(UsageError):
            encoding = _named(declared, data)
            encoding = _AS_BROWSERS_READ.get(encoding, encoding)
    whole, rest = _decode(iter([data]), name, encoding)
    return Decoded(whole.text + rest.text, rest.encoding, whole.mark)


def read_blocks(path: Path, *, encoding: str | None = None) -> Iterator[Decoded]:
    """As `read_text`, a piece at a time as the bytes arrive. Only the first has the mark."""
    return _decode(_unsplit(_read(path)), name_of(path), encoding)


def _detect(data: bytes) -> tuple[str | None, str]:
    """The encoding of `data`, or None if it is not text, and its media type."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8", "text/plain"
    if not _DOUBTFUL.search(data, 0, 4096):
        # UTF-8 may have a few cut characters. In a code page, hardly any bytes form whole ones.
        whole = len(data.decode(errors="ignore"))
        cut = len(data.decode(errors="replace")) - whole
        if cut <= whole - len(data.decode("ascii", "ignore")):
            return "utf-8", "text/plain"
        # Lines of plain ASCII say nothing, and would crowd out the few that do.
        data = b"".join(line for line in BytesIO(data) if not line.isascii())
    import chardet

    # The escapes of colored text, or the Ctrl-Z that ends a DOS file, would make it binary.
    data = data.replace(b"\x1b[", b" [").removesuffix(b"\x1a")
    found = chardet.detect(data, max_bytes=_SAMPLE, include_encodings=_COMMON, compat_names=False)
    return found["encoding"], found["mime_type"] or "application/octet-stream"


def _read(path: Path) -> Iterator[bytes]:
    if path != STDIN and path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if path == STDIN and sys.stdin is None:
        raise InputError("standard input is closed. Name a file.")
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream:
            yield from iter(lambda: cast(BufferedReader, stream).read1(_BLOCK), b"")
    except FileNotFoundError as error:
        raise InputError(f"there is no file {path}. Check its name and folder.") from error
    except OSError as error:
        raise InputError(f"cannot read {name_of(path)}: {error.strerror or error}.") from error


def _unsplit(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks that end between UTF-8 characters, as half of one would pass for another encoding."""
    held = b""
    for block in blocks:
        held += block
        if cut := codecs.utf_8_decode(held, "ignore", False)[1]:
            yield held[:cut]
            held = held[cut:]
    yield held


def _decode(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[Decoded]:
    """A piece for each block, and a last one. Only UTF-8 may have bytes that do not fit."""
    first = next(blocks, b"")
    codec = _guess(first, name) if encoding is None else _named(encoding, first)
    mark = _MARKS[codec] if codec in _MARKS and first.startswith(_MARKS[codec]) else b""
    # Plain ASCII settles nothing: it is the same in every encoding that can be guessed.
    is_open = encoding is None and codec == "utf-8" and first.isascii()
    decoder, lines = codecs.getincrementaldecoder(codec)(), 0
    for block in chain([first[len(mark) :]], blocks, [None]):
        if is_open and block and not block.isascii():
            codec, is_open = _guess(block, name), False
            decoder = codecs.getincrementaldecoder(codec)()
        try:
            text = decoder.decode(block or b"", final=block is None)
        except UnicodeDecodeError as error:
            line = lines + error.object[: error.start].decode(codec, "replace").count("\n") + 1
            fault = f"{name}, line {line}: byte 0x{error.object[error.start]:02X} is not valid"
            if codec != "utf-8":
                raise InputError(
                    f"{fault} {codec}. Mend the line, or {_cure()}", option="encoding"
                ) from error
            warn(
                f"{fault} utf-8. Such bytes are kept as they are, and read as no letter. "
                f"If the file is not UTF-8, {_cure()}"
            )
            decoder.errors = "surrogateescape"
            text = decoder.decode(block or b"", final=block is None)
        yield Decoded(text, codec, mark)
        mark, lines = b"", lines + text.count("\n")


def _guess(data: bytes, name: str) -> str:
    encoding, media_type = _detect(data)
    if encoding is None:
        raise InputError(
            f"{name} is not text: it looks like {media_type}. If it is text, {_cure()}",
            option="encoding",
        )
    codec = _named("utf-8" if encoding == "ascii" else encoding, data)
    if codec not in _MARKS:
        warn(
            f"{name} is not UTF-8, and was read as {codec.replace('cp125', 'Windows-125')}. "
            f"If letters look wrong, {_cure()}"
        )
    return codec


def _cure() -> str:
    return f"name its encoding with {spell('encoding')}."


def _named(encoding: str, data: bytes) -> str:
    """Python's name for `encoding`, with the byte order that `data` has."""
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise UsageError(
            f'there is no encoding "{encoding}". Try utf-8, utf-16 or cp1252.',
            option="encoding",
        ) from error
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        is_big_endian = data.startswith((_MARKS[f"{codec}-be"], b"\0"))
        return f"{codec}-be" if is_big_endian else f"{codec}-le"
    return codec
