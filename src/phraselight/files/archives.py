"""Zip archives: a check before a library unpacks one, such as an xlsx file, and zipped folders."""

import copy
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from phraselight.errors import InputError, ModelError
from phraselight.files.atomic import scratch_folder

MAX_UNPACKED = 1 << 30
MAX_PARTS = 20_000
# Office's XML packs about 10 to 1, and seldom past 50. Small parts may pack as well as they like.
MAX_RATIO = 150
_SMALL = 16 << 20
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """The saved folder at `path`. A zip file of one is unpacked for the time of the block."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        yield path
        return
    check_archive(data := path.read_bytes(), name=str(path), kind="zip")
    with scratch_folder() as folder, zipfile.ZipFile(BytesIO(data)) as archive:
        for entry in archive.namelist():
            file = folder / Path(entry).name
            if file.suffix in (".json", ".safetensors"):
                if file.exists():
                    raise InputError(f"{path} holds more than one {file.name}. Unpack it first.")
                file.write_bytes(archive.read(entry))
        try:
            yield folder
        except ModelError as error:
            raise ModelError(str(error).replace(str(folder), str(path))) from error


def check_archive(data: bytes, *, name: str, kind: str, limit: int = MAX_UNPACKED) -> None:
    """Fail unless `data` is a sound zip archive that unpacks to at most `limit` bytes.

    Messages call the file `name`, and its format `kind`, such as "xlsx".
    """
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name} is in an old Office format, or has a password. "
            f"Save it as {kind} without a password."
        )
    if not data.startswith(b"PK"):
        raise InputError(f"{name} is not in the {kind} format. Open it and save it as {kind}.")
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
            _check_sizes(parts, len(data), name, limit)
            for part in parts:
                _check_part(archive, part, name, kind)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"{name} is damaged or cut short. Download it or save it again."
        ) from error


def _check_sizes(parts: list[zipfile.ZipInfo], packed: int, name: str, limit: int) -> None:
    if len(parts) > MAX_PARTS:
        raise InputError(f"{name} has more than the limit of {MAX_PARTS:,} parts. Split it.")
    unpacked = sum(part.file_size for part in parts)
    if unpacked > limit:
        raise InputError(f"{name} unpacks to over the limit of {limit >> 20:,} MB. Split it.")
    if unpacked > max(_SMALL, MAX_RATIO * packed):
        raise InputError(
            f"{name} unpacks to over the limit of {MAX_RATIO} times its size. "
            "Copy its content to a new file."
        )


def _check_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str, kind: str) -> None:
    # Python unpacks the other methods in one piece, whatever their size. Office uses none of them.
    if part.flag_bits & 1 or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is locked or packed in an unusual way. Save it again as {kind}.")
    # Asking for one byte more than the part declares exposes one that understates its size.
    longer = copy.copy(part)
    longer.file_size += 1
    size = 0
    with archive.open(longer) as stream:
        while block := stream.read(1 << 20):
            size += len(block)
    if size != part.file_size:
        raise zipfile.BadZipFile(part.filename)
