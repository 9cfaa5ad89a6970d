"""A script drawn on a recording, which is otherwise kept as it is.

Only our own words and numbers go into ffmpeg's options and filters. The user's text is in the
script, which has a fixed name in a folder of its own.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from statistics import median
from typing import IO, NamedTuple

from phraselight.errors import InputError, warn
from phraselight.files.atomic import naming_faults, scratch_folder
from phraselight.files.replacing import Kind, write_bytes, writing
from phraselight.video import ffmpeg
from phraselight.video.media import Media, Picture, address, clock, frame_lengths
from phraselight.video.seconds import Progress
from phraselight.video.settings import H264, VP9

log = logging.getLogger(__name__)


class Container(NamedTuple):
    options: tuple[str, ...]
    picture: tuple[str, ...]
    libraries: tuple[str, ...]
    holds: str
    """The patterns of the sound codecs that can be copied into it."""
    sound: tuple[str, str]
    """The name and the encoder of the codec that other sound becomes."""


_STREAMED = ("-movflags", "+faststart")
_AAC, _APPLE = ("AAC", "aac"), "aac mp3 ac3 eac3 alac"
# ffmpeg 5 calls FLAC in MP4 experimental.
_MP4 = Container(
    ("-f", "mp4", *_STREAMED, "-strict", "-2"), H264, ("libx264",), f"{_APPLE} opus flac", _AAC
)
CONTAINERS = {
    ".mp4": _MP4,
    ".m4v": _MP4,
    ".mov": Container(
        ("-f", "mov", *_STREAMED), H264, ("libx264",), f"{_APPLE} pcm_*[0-9][lb]e", _AAC
    ),
    ".mkv": Container(
        ("-f", "matroska"),
        H264,
        ("libx264",),
        f"{_APPLE} opus flac vorbis mp2 dts truehd pcm_s[0-9][0-9][lb]e pcm_f32le",
        _AAC,
    ),
    ".webm": Container(
        ("-f", "webm"), VP9, ("libvpx", "libopus"), "opus vorbis", ("Opus", "libopus")
    ),
}

CLIP = 5.0
"""The seconds of a preview."""

_LONGEST_FRAME = 0.45
_NOT_IN_BROWSERS = ("ac3", "eac3", "alac")
_TO_SDR = (
    "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:0.8:desat=0,"
    "zscale=t=iec61966-2-1"
)


class Canvas:
    """A recording's picture, to be drawn on and saved as `output`."""

    def __init__(self, media: Media, picture: Picture, output: Path) -> None:
        self.picture, self._media, self._output = picture, media, output
        container = CONTAINERS.get(output.suffix.lower())
        libraries = container.libraries if container else ("libzimg",) * bool(picture.hdr)
        self._program = ffmpeg.find("libass", *libraries, any_colors=not picture.is_bt601)

    def video(self, script: str, start: float | None = None) -> None:
        """All of it, or a few seconds from `start`."""
        container = CONTAINERS[self._output.suffix.lower()]
        # 4:2:0, which is all that phones play, needs even sides.
        filters = ["pad=ceil(iw/2)*2:ceil(ih/2)*2", "format=yuv420p|yuvj420p"]
        rate = self._steady_rate() if start is None else None
        arguments = [*self._captioned(start, filters, rate), *container.picture, *container.options]
        # Each frame keeps its own time, as a phone's frame rate varies.
        arguments += ["-fps_mode", "passthrough", "-enc_time_base:v"]
        arguments += [f"1/{rate}" if rate else str(self.picture.time_base)]
        # A copy could not start at a preview's exact time.
        arguments += self._sound(container, copies=start is None)
        arguments += ["-t", str(CLIP), "-map_chapters", "-1"] * (start is not None)
        arguments += ["-metadata", "encoding_tool=Phraselight captions"]
        arguments += ["-progress", "pipe:1", "-stats_period", "0.2", "-y"]
        progress = Progress("Drawing", self._media.duration if start is None else CLIP)
        with (
            writing(self._output, kind=Kind.DRAFT if start is None else Kind.PREVIEW) as draft,
            self._running(script, [*arguments, address(draft)]) as report,
        ):
            progress.reach(0)
            for line in report:
                key, _, value = line.strip().partition(b"=")
                if key == b"out_time_us":
                    progress.reach(int(value) / 1e6 if value.isdigit() else 0)
        progress.finish()

    def still(self, script: str, moment: float) -> None:
        filters = [_TO_SDR] * bool(self.picture.hdr)
        filters += ["scale={}:{},setsar=1,format=rgb24".format(*self.picture.frame)]
        arguments = self._captioned(moment, filters)
        arguments += ["-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "pipe:1"]
        with naming_faults(self._output), self._running(script, arguments) as stream:
            content = stream.read()
        if not content:
            raise InputError(
                f"{self._media.path} has no frame at {clock(moment)}. Give an earlier --at."
            )
        write_bytes(self._output, content, kind=Kind.PREVIEW)

    @contextmanager
    def _running(self, script: str, arguments: Sequence[str]) -> Iterator[IO[bytes]]:
        with scratch_folder() as folder:
            with naming_faults(folder.parent):
                (folder / "captions.ass").write_bytes(script.encode(errors="replace"))
            with ffmpeg.running(self._program, arguments, self._media, folder) as stream:
                yield stream

    def _steady_rate(self) -> int | None:
        """A screen recording has no frames while nothing moves, so captions would stand still."""
        lengths, path = frame_lengths(self._media, self.picture), self._media.path
        if not lengths or max(lengths) < _LONGEST_FRAME:
            return None
        if max(lengths) < 2 * min(lengths):
            warn(
                f"{path} has too few frames for captions to keep time. Export it with 24 a second."
            )
            return None
        rate = 60 if median(lengths) < 1 / 45 else 30
        log.info("%s has stretches with no frames, so it gets %d a second throughout.", path, rate)
        return rate

    def _captioned(
        self, start: float | None, then: Sequence[str], rate: int | None = None
    ) -> list[str]:
        picture = self.picture
        # With the size that it is shown at, libass makes up for pixels that are not square.
        drawn = "ass=captions.ass:original_size={}x{}".format(*picture.frame)
        filters = ",".join(
            [*["yadif"] * picture.is_interlaced, *[f"fps={rate}"] * bool(rate), drawn, *then]
        )
        whole = [*ffmpeg.reading(self._media), "-map", f"0:{picture.index}", "-vf", filters]
        if start is None:
            return whole
        # The filter must see the recording's own times, and the result must start at zero.
        seek = ["-ss", f"{start:.3f}"]
        return ["-copyts", "-start_at_zero", *seek, *whole, *seek]

    def _sound(self, container: Container, *, copies: bool) -> list[str]:
        arguments, (name, encoder) = [], container.sound
        for number, (index, codec) in enumerate(self._media.sounds):
            fits = any(fnmatch(codec, pattern) for pattern in container.holds.split())
            arguments += ["-map", f"0:{index}", f"-c:a:{number}"]
            arguments += ["copy"] if fits and copies else [encoder, f"-b:a:{number}", "192k"]
            if copies and not fits:
                log.info("%s cannot hold %s sound, so it becomes %s.", self._output, codec, name)
            elif copies and not number and container == _MP4 and codec in _NOT_IN_BROWSERS:
                warn(f"the sound stays {codec}, which some browsers lack. For those, name a .webm.")
        return arguments
