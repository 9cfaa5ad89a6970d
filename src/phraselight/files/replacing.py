"""The one rule for a file that is already there: we never replace what we could not write back.

A file is judged by what it holds, whatever its name. `atomic` applies the rule to every write.
"""

import json
import mmap
import os
import re
import zipfile
from pathlib import Path

from phraselight.errors import InputError, OutputError
from phraselight.files.decoding import detect, read_text
from phraselight.files.workbooks import extras_of

TEXT = "text"
WORKBOOK = "a workbook"
VIDEO = "a video"
VIDEO_MAKER = "Phraselight captions"
_PDF = "a PDF document"
_PICTURE = "a picture"
_UNKNOWN = "binary data"

_ENDINGS = {
    ".docx": "a Word document",
    ".jpeg": _PICTURE,
    ".jpg": _PICTURE,
    ".npy": _UNKNOWN,
    ".pdf": _PDF,
    ".png": "a PNG picture",
    ".pptx": "a slide deck",
    ".svg": "an SVG picture",
    ".webp": _PICTURE,
    ".xlsx": WORKBOOK,
}
_OFFICE_FOLDERS = {"word/": ".docx", "ppt/": ".pptx", "xl/": ".xlsx"}
_MEDIA_TYPES = {
    "application/octet-stream": _UNKNOWN,
    "application/pdf": _PDF,
    "image/png": _ENDINGS[".png"],
    "image/": _PICTURE,
    "video/": VIDEO,
    "audio/": "a recording",
}
# chardet takes these for text, or does not know them.
_OPENINGS = {
    rb"\s*(?:<[?!][^>]*>\s*)*<svg[\s>]": _ENDINGS[".svg"],
    rb"\{\\rtf": "an RTF document",
    rb"\xd0\xcf\x11\xe0": "an old or locked Office file",
    # NumPy's and safetensors' arrays, which open with a long header of text.
    rb'(?s)\x93NUMPY|.{4}\0{4}\{"': _UNKNOWN,
}
_MAKERS = {
    _PDF: b"<xmp:CreatorTool>Typst",
    _PICTURE: b"<xmp:CreatorTool>Phraselight",
    VIDEO: VIDEO_MAKER.encode(),
}
# What each of our manifests has had, beside its format number, in every release.
_MANIFEST_KEYS = {
    "groups.json": {"groups", "made_by"},
    "model.json": {"kind"},
    "pictures-index.json": {"generator", "pictures"},
}


def check_replacement(path: Path, kind: str | None) -> None:
    """Fail if content of this `kind`, or of any kind if None, may not replace the file `path`."""
    check_unlocked(path)
    held = kind_held(path)
    # Binary data of no known kind is most often our own, such as vectors or a damaged cache.
    if held != TEXT and kind not in (None, held) and (held != _UNKNOWN or kind == TEXT):
        raise refusal(path, f"it holds {held}, and the result is {kind}")
    if held == WORKBOOK and (extras := extras_of(path)):
        raise refusal(path, f"the result would not keep its {extras}")
    if held in _MAKERS and not _is_made_by(path, _MAKERS[held]):
        raise refusal(path, f"it is {held} that another program made")


def check_unlocked(path: Path) -> None:
    # Moving a file into place asks only the folder for leave, and root needs none.
    if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OutputError(f"{path} is read-only. Name another file, or make this one writable.")


def check_manifest(path: Path) -> None:
    """Fail unless the manifest at `path` is one that Phraselight wrote."""
    check_unlocked(path)
    try:
        fields = json.loads(read_text(path).text)
    except (ValueError, RecursionError, InputError):
        fields = None
    keys = _MANIFEST_KEYS.get(path.name, set())
    if not (isinstance(fields, dict) and type(fields.get("format")) is int and keys <= set(fields)):
        raise OutputError(
            f"{path} is another program's, or is damaged, and would be replaced. "
            "Name a new or empty folder."
        )


def refusal(path: Path, reason: str) -> OutputError:
    return OutputError(f"{path} was not replaced: {reason}. Name another file, or move this one.")


def kind_named(path: Path) -> str | None:
    """What we write under this name, or None if it has no ending."""
    return _ENDINGS.get(path.suffix.lower(), TEXT) if path.suffix else None


def kind_held(path: Path) -> str:
    """What a file holds, as a message calls it."""
    with path.open("rb") as stream:
        head = stream.read(1 << 13)
        # A crash can leave a file of nothing but zeros.
        if not head.strip(b"\0") and not stream.read(1):
            return TEXT
    if head.startswith(b"PK\x03\x04"):
        return _kind_of_archive(path)
    for opening, kind in _OPENINGS.items():
        if re.match(opening, head.removeprefix(b"\xef\xbb\xbf")):
            return kind
    encoding, media_type = detect(head)
    if encoding:
        return TEXT
    known = (kind for start, kind in _MEDIA_TYPES.items() if media_type.startswith(start))
    return next(known, f"data of the type {media_type}")


def _kind_of_archive(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        parts = []
    for folder, ending in _OFFICE_FOLDERS.items():
        if "[Content_Types].xml" in parts and any(part.startswith(folder) for part in parts):
            return _ENDINGS[ending]
    return "a zip archive"


def _is_made_by(path: Path, maker: bytes) -> bool:
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(maker) >= 0
