"""What a recording holds, and whether it is whole."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from phraselight.errors import InputError
from phraselight.themes.frames import Frame

SOUND_ENDINGS = frozenset(
    ".aac .ac3 .aif .aiff .amr .caf .flac .m4a .m4b .mka .mp3 .oga .ogg .opus .wav .wma".split()
)
MEDIA_ENDINGS = SOUND_ENDINGS | frozenset(
    ".3gp .avi .flv .m2ts .m4v .mkv .mov .mp4 .mpeg .mpg .mts .mxf .ogv .ts .webm .wmv".split()
)

LOCAL_ONLY = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,flv,asf,mxf,dv,ogg,"
    "wav,w64,aiff,caf,flac,mp3,aac,ac3,eac3,amr",
}
"""ffmpeg knows a file by its content. A playlist, under any name, would have it open others."""

_STATE_THEIR_LENGTH = ("mov", "matroska", "flv", "flac", "mxf")
"""In other containers it is an estimate, which a whole file may fall short of."""
_SLACK = 0.5
_BT601 = (2, 5, 6)
"""H.273's numbers for that matrix, and for none."""
_TRANSFERS = {16: "pq", 18: "hlg"}


@dataclass(frozen=True)
class Picture:
    index: int
    frame: Frame
    """Its size as it is shown: upright, and with square pixels."""
    time_base: Fraction
    is_interlaced: bool
    is_bt601: bool
    """Whether it has the colours of standard definition: that matrix, and a limited range."""
    hdr: str | None


class Sound(NamedTuple):
    index: int  # type: ignore[assignment]
    codec: str


@dataclass(frozen=True)
class Media:
    path: Path
    duration: float | None
    """In seconds. A browser's recording does not state it."""
    picture: Picture | None
    sounds: tuple[Sound, ...]
    """The one that players choose comes first."""

    @property
    def address(self) -> str:
        return address(self.path)


def address(path: Path) -> str:
    """A name that ffmpeg cannot take for an option or a protocol."""
    return f"file:{path.absolute()}"


def probe(path: Path) -> Media:
    import av

    if not path.is_file():
        if path.exists():
            raise InputError(f"{path} is not a file. Name a video or a sound file.")
        cure = "Download it first." if ":/" in path.as_posix()[2:] else "Check the name."
        raise InputError(f"there is no file {path}. {cure}")
    try:
        with _open(path) as file:
            duration = file.duration / av.time_base if file.duration else None
            media = Media(path, duration, _picture(file), _sounds(file))
            if duration and file.format.name.startswith(_STATE_THEIR_LENGTH):
                _check_whole(path, duration)
    except PermissionError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from error
    except av.FFmpegError as error:
        raise InputError(_unreadable(path)) from error
    if not media.picture and not media.sounds:
        raise InputError(_unreadable(path))
    return media


def frame_lengths(media: Media, picture: Picture) -> list[float]:
    """The seconds from each frame to the next. Nothing is decoded for this."""
    import av

    times: set[int] = set()
    with suppress(av.FFmpegError), _open(media.path) as file:
        times.update(p.pts for p in file.demux(file.streams[picture.index]) if p.pts is not None)
    return [float((after - time) * picture.time_base) for time, after in pairwise(sorted(times))]


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}".removesuffix(".0")


def _open(path: Path) -> Any:
    import av

    # Before version 19, PyAV fails on a tag that is not UTF-8 unless it is told otherwise.
    lenient: Any = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
    return av.open(address(path), container_options=LOCAL_ONLY, **lenient)


def _unreadable(path: Path) -> str:
    with path.open("rb") as stream:
        head = stream.read(8)
    if not head or head.endswith(b"ftyp") or head.startswith(b"\x1aE\xdf\xa3"):
        return (
            f"{path} is cut off or damaged, as happens when a copy or a recording is broken off. "
            "Copy or export it again."
        )
    return (
        f"{path} is not a video or a sound file that can be read. Give the recording itself, "
        "such as an MP4, MOV, WebM, MP3 or WAV file. Captions go with --transcript."
    )


def _picture(file: Any) -> Picture | None:
    from av.stream import Disposition

    # A podcast's cover is a video stream too.
    moving = [s for s in file.streams.video if not s.disposition & Disposition.attached_pic]
    if not moving:
        return None
    stream = moving[0]
    if (first := _first_frame(file, stream)) is None:
        return None
    size = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
    return Picture(
        stream.index,
        Frame(*size[::-1]) if first.rotation % 180 == 90 else Frame(*size),
        Fraction(stream.time_base.numerator, stream.time_base.denominator),
        first.interlaced_frame,
        first.colorspace in _BT601 and first.color_range != 2,
        _TRANSFERS.get(first.color_trc),
    )


def _first_frame(file: Any, stream: Any) -> Any:
    import av

    for packet in file.demux(stream):
        # A recording of a broadcast starts with packets that refer to frames before it.
        with suppress(av.FFmpegError):
            if found := packet.decode():
                return found[0]
    return None


def _sounds(file: Any) -> tuple[Sound, ...]:
    from av.stream import Disposition

    # An iPhone's spatial track has no decoder, and comes with a stereo copy.
    known = [stream for stream in file.streams.audio if stream.codec_context]
    known.sort(key=lambda stream: not stream.disposition & Disposition.default)
    return tuple(Sound(s.index, s.codec_context.codec.canonical_name) for s in known)


def _check_whole(path: Path, duration: float) -> None:
    """ffmpeg takes a cut-off file's end for the end. The last seconds alone clear most files."""
    for start in (max(0.0, duration - 5), 0.0):
        if (reached := _reached(path, start)) >= duration - _SLACK:
            return
    raise InputError(
        f"{path} is cut off: it ends at {clock(reached)} of {clock(duration)}. Copy or export it "
        f"again. To keep what is there: ffmpeg -i FILE -c copy whole{path.suffix}"
    )


def _reached(path: Path, start: float) -> float:
    import av

    reached = 0.0
    with suppress(av.FFmpegError), _open(path) as file:
        if start:
            file.seek(int(start * av.time_base))
        for packet in file.demux():
            if packet.pts is not None:
                end = (packet.pts + (packet.duration or 0)) * packet.time_base
                reached = max(reached, float(end))
    return reached
