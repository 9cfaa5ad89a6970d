"""Taking in the user's files. The app reads its own copies, and nothing else of theirs."""

import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from phraselight.app.record import Kind
from phraselight.app.store import Store
from phraselight.documents.routes import ENDINGS
from phraselight.errors import InputError
from phraselight.files.media import MEDIA_ENDINGS

LARGEST_FILE = 200 << 20
LARGEST_RECORDING = 8 << 30


def is_recording(name: str) -> bool:
    return Path(name).suffix.lower() in MEDIA_ENDINGS


def kind_of(name: str) -> Kind | None:
    """None for a list or a sheet, which may be meant for either half."""
    format = ENDINGS.get(Path(name).suffix.lower(), "text")
    return None if format in ("text", "table") and not is_recording(name) else "words"


def check_size(name: str, size: int) -> None:
    limit = LARGEST_RECORDING if is_recording(name) else LARGEST_FILE
    if size > limit:
        raise InputError(
            f"“{name}” is over the app's limit of {limit >> 20:,} MB. "
            "Split it, or use the command line."
        )


async def receive(chunks: AsyncIterator[bytes], path: Path, name: str) -> None:
    with path.open("wb") as stream:
        async for chunk in chunks:
            check_size(name, stream.tell() + len(chunk))
            stream.write(chunk)


def copy_in(store: Store, file: Path) -> str:
    """The work on a file that the command line names."""
    if not file.is_file():
        fault = "is a folder" if file.is_dir() else "is not a file that exists"
        raise InputError(f"{file} {fault}. Name a file, or none to choose one on the page.")
    name = file.name.encode(errors="replace").decode()
    check_size(name, file.stat().st_size)
    with file.open("rb") as original, store.receiving(name) as source:
        with source.open("wb") as copy:
            shutil.copyfileobj(original, copy)
        return store.add(source, name, kind_of(name))
