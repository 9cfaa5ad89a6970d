"""The size, colours and frame times of a recording's video track."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from phraselight.files.media import Media, open_media
from phraselight.themes.frames import Frame

# The numbers of ITU-T H.273.
UNTAGGED = 2
_BT601 = (UNTAGGED, 5, 6)
_HDR_TRANSFERS = {16: "pq", 18: "hlg"}
_FULL_RANGE = 2


@dataclass(frozen=True)
class Picture:
    index: int
    size: tuple[int, int]
    """The first frame's width and height in stored pixels, once it is upright."""
    pixel_aspect: Fraction
    frame: Frame
    """The size that it is shown at, with square pixels."""
    time_base: Fraction
    is_interlaced: bool
    is_full_range: bool
    matrix: int
    primaries: int
    transfer: int

    @property
    def hdr(self) -> str | None:
        return _HDR_TRANSFERS.get(self.transfer)

    @property
    def is_bt601(self) -> bool:
        """Whether it has the colours of standard definition."""
        return self.matrix in _BT601 and not self.is_full_range and not self.hdr


def picture_of(media: Media) -> Picture | None:
    """The first video track, if there is one and a frame of it can be decoded."""
    if not (tracks := media.of_kind("video")):
        return None
    with open_media(media.path) as file:
        stream = file.streams[tracks[0].index]
        if (first := _first_frame(file, stream)) is None:
            return None
        aspect = _fraction(stream.sample_aspect_ratio or 1)
        size, shown = (first.width, first.height), (round(first.width * aspect), first.height)
        if first.rotation % 180 == 90:
            size, shown, aspect = size[::-1], shown[::-1], 1 / aspect
        return Picture(
            stream.index,
            size,
            aspect,
            Frame(*shown),
            _fraction(stream.time_base),
            first.interlaced_frame,
            first.color_range == _FULL_RANGE,
            first.colorspace,
            first.color_primaries,
            first.color_trc,
        )


def frame_durations(media: Media, picture: Picture) -> list[float]:
    """The seconds from each frame to the next. Nothing is decoded for this."""
    import av

    times: set[int] = set()
    with suppress(av.FFmpegError), open_media(media.path) as file:
        times.update(p.pts for p in file.demux(file.streams[picture.index]) if p.pts is not None)
    return [float((after - time) * picture.time_base) for time, after in pairwise(sorted(times))]


def _first_frame(file: Any, stream: Any) -> Any:
    import av

    with suppress(av.FFmpegError):
        for packet in file.demux(stream):
            # A recording of a broadcast starts with packets that refer to frames before it.
            with suppress(av.FFmpegError):
                if found := packet.decode():
                    return found[0]
    return None


def _fraction(ratio: Any) -> Fraction:
    """PyAV 19 has a type of its own for ratios."""
    return Fraction(ratio.numerator, ratio.denominator)
