"""Finding an ffmpeg that can do a job, and running it so that it never outlives us."""

import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from phraselight.errors import InputError, MissingExtraError, warn
from phraselight.files.media import LOCAL_ONLY, Media, address
from phraselight.runtime.seconds import Progress

_OLDEST = (8, 44)
"""libavfilter's version in ffmpeg 5.1, which has every option that we use."""
_RIGHT_COLORS = (10, 0)
"""Before ffmpeg 7, subtitles are drawn in the colours of standard definition on any picture."""

_NOT_WRITTEN = re.compile(
    r"No space left on device|Disk quota exceeded|File too large|Read-only file system"
)
_DAMAGED = re.compile(r"(?i)error while decoding|invalid data found|decoding error")
_LOG_PREFIX = re.compile(r"\[[^]]* @ \w+\] ")


def find(*libraries: str, any_colors: bool = False) -> str:
    """The ffmpeg on PATH, or else imageio's, that is built with `libraries`.

    With `any_colors`, one that draws the right colours on any picture comes first.
    """
    able = []
    for program in _programs():
        text = _version_text(program)
        found = re.search(r"libavfilter +(\d+)\. *(\d+)", text)
        version = (int(found[1]), int(found[2])) if found else (0, 0)
        if version >= _OLDEST and all(f"--enable-{name}" in text for name in libraries):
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


def reading(media: Media, start: float | None = None) -> list[str]:
    """The arguments that open a recording, and nothing that it may name.

    With `start` it seeks there, and filters still see the recording's own times.
    """
    seek = [] if start is None else ["-copyts", "-start_at_zero", "-ss", f"{start:.3f}"]
    guards = (part for key, value in LOCAL_ONLY.items() for part in (f"-{key}", value))
    return [*seek, *guards, "-i", address(media.path)]


def encode(
    program: str,
    media: Media,
    options: Sequence[str],
    target: Path,
    label: str,
    span: tuple[float, float] | None = None,
    folder: Path | None = None,
) -> None:
    """Write a file from `media`, or from the start and length in `span`, reporting progress."""
    cut = ["-ss", f"{span[0]:.3f}", "-t", str(span[1])] if span else []
    arguments = [*reading(media, span[0] if span else None), *options, *cut]
    arguments += ["-progress", "pipe:1", "-stats_period", "0.2", "-y", address(target)]
    progress = Progress(label, span[1] if span else media.duration)
    with running(program, arguments, media, folder) as report:
        progress.reach(0)
        for line in report:
            key, _, value = line.strip().partition(b"=")
            if key == b"out_time_us":
                progress.reach(int(value) / 1e6 if value.isdigit() else 0)
    progress.finish()


@contextmanager
def running(
    program: str, arguments: Sequence[str], media: Media, folder: Path | None = None
) -> Iterator[IO[bytes]]:
    """Yield its standard output, to be read to the end. A full disk is an OSError."""
    command = [program, "-nostdin", "-nostats", "-v", "error", *arguments]
    errors: deque[bytes] = deque(maxlen=100)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=folder
    ) as process:
        assert process.stdout and process.stderr
        reader = threading.Thread(target=errors.extend, args=(process.stderr,), daemon=True)
        try:
            reader.start()
            with _guarding(process.pid):
                yield process.stdout
                process.wait()
        finally:
            process.kill()
            process.wait()
            reader.join()
    _check(process.returncode, b"".join(errors).decode(errors="replace"), media)


@contextmanager
def _guarding(pid: int) -> Iterator[None]:
    """End a child even if we are killed outright: a guard waits for our pipe to close."""
    command = [sys.executable, "-I", "-S", "-c", f"import os; os.read(0, 1); os.kill({pid}, 9)"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as guard:
        try:
            yield
        finally:
            guard.kill()
            guard.wait()


def _check(code: int, errors: str, media: Media) -> None:
    errors = _LOG_PREFIX.sub("", errors.replace(address(media.path), "it"))
    # ffmpeg 5 exits with 0 if the disk fills up while it finishes the file.
    if reason := _NOT_WRITTEN.search(errors):
        raise OSError(reason[0])
    if code < 0:
        raise OSError(f"ffmpeg was stopped ({signal.strsignal(-code)})")
    if code:
        first = errors.strip().partition("\n")[0]
        raise InputError(
            f"ffmpeg failed on {media.path}: {first.rstrip('.') or code}. If the file plays, "
            "export it again as an MP4."
        )
    if _DAMAGED.search(errors):
        warn(f"parts of {media.path} are damaged, and were skipped. Check the result.")


def _programs() -> Iterator[str]:
    if on_path := shutil.which("ffmpeg"):
        yield str(Path(on_path).absolute())
    with suppress(ImportError, RuntimeError):
        from imageio_ffmpeg import get_ffmpeg_exe

        yield get_ffmpeg_exe()


@cache
def _version_text(program: str) -> str:
    try:
        done = subprocess.run([program, "-version"], capture_output=True, check=False)
    except OSError:
        return ""
    return done.stdout.decode(errors="replace")
