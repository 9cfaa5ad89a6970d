"""Finding an ffmpeg that can do a job, and running it so that it never outlives us."""

import re
import shutil
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from phraselight.errors import InputError, MissingExtraError, warn
from phraselight.video.media import LOCAL_ONLY, Media

_OLDEST = (8, 44)
"""libavfilter's version in ffmpeg 5.1, which has every option that we use."""
_RIGHT_COLORS = (10, 0)
"""Before ffmpeg 7, subtitles are drawn in the colours of standard definition on any picture."""

_NOT_WRITTEN = re.compile(
    r"No space left on device|Disk quota exceeded|File too large|Read-only file system"
)
_DAMAGED = re.compile(r"(?i)error while decoding|invalid data found|decoding error")
_SPEAKER = re.compile(r"\[[^]]* @ \w+\] ")


def find(*libraries: str, any_colors: bool = False) -> str:
    """The ffmpeg on PATH, or else imageio's, that is built with `libraries`.

    With `any_colors`, one that draws the right colours on any picture comes first.
    """
    able = []
    for program in _programs():
        about = _about(program)
        found = re.search(r"libavfilter +(\d+)\. *(\d+)", about)
        version = (int(found[1]), int(found[2])) if found else (0, 0)
        if version >= _OLDEST and all(f"--enable-{name}" in about for name in libraries):
            if version >= _RIGHT_COLORS or not any_colors:
                return program
            able.append(program)
    if able:
        return able[0]
    built = f" with {' and '.join(libraries)}" * bool(libraries)
    raise MissingExtraError(
        f"this needs ffmpeg 5.1 or later{built}, and neither PATH nor imageio-ffmpeg has one. "
        "Install it, or run: pip install --upgrade imageio-ffmpeg"
    )


def reading(media: Media) -> list[str]:
    """The arguments that open a recording, and nothing that it may name."""
    guards = (part for key, value in LOCAL_ONLY.items() for part in (f"-{key}", value))
    return [*guards, "-i", media.address]


@contextmanager
def running(
    program: str, arguments: Sequence[str], media: Media, folder: Path | None = None
) -> Iterator[IO[bytes]]:
    """Yield its standard output, to be read to the end. A full disk is an OSError."""
    command = [program, "-nostdin", "-nostats", "-v", "error", *arguments]
    said: deque[bytes] = deque(maxlen=100)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=folder
    ) as process:
        assert process.stdout and process.stderr
        listener = threading.Thread(target=said.extend, args=(process.stderr,), daemon=True)
        try:
            listener.start()
            yield process.stdout
            process.wait()
        finally:
            process.kill()
            process.wait()
            listener.join()
    _check(process.returncode, b"".join(said).decode(errors="replace"), media)


def _check(code: int, said: str, media: Media) -> None:
    # ffmpeg 5 exits with 0 if the disk fills up while it finishes the file.
    if reason := _NOT_WRITTEN.search(said.replace(media.address, "")):
        raise OSError(reason[0])
    if code < 0:
        raise OSError(f"ffmpeg was stopped ({signal.strsignal(-code)})")
    if code:
        first = _SPEAKER.sub("", said.replace(media.address, "it")).strip().partition("\n")[0]
        raise InputError(
            f"ffmpeg failed on {media.path}: {first.rstrip('.') or code}. If the file plays, "
            "export it again as an MP4."
        )
    if _DAMAGED.search(said):
        warn(f"parts of {media.path} are damaged, and were skipped. Check the result.")


def _programs() -> Iterator[str]:
    if on_path := shutil.which("ffmpeg"):
        yield str(Path(on_path).absolute())
    with suppress(ImportError, RuntimeError):
        from imageio_ffmpeg import get_ffmpeg_exe

        yield get_ffmpeg_exe()


@cache
def _about(program: str) -> str:
    try:
        done = subprocess.run([program, "-version"], capture_output=True, check=False)
    except OSError:
        return ""
    return done.stdout.decode(errors="replace")
