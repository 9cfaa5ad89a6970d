"""The tracks of a video or a sound file, and a check that the file is complete."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phraselight.errors import InputError, UsageError, spell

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

_EXACT_DURATION = ("mov", "matroska", "flv", "flac", "mxf")
"""In other containers the duration is an estimate, which a complete file may fall short of."""
_SLACK_SECONDS = 0.5


@dataclass(frozen=True)
class Track:
    index: int
    kind: str
    """video, audio, subtitle or attachment."""
    codec: str
    channels: int
    is_default: bool
    tags: dict[str, str]


@dataclass(frozen=True)
class Media:
    path: Path
    duration: float | None
    """In seconds. A browser's recording does not state it."""
    tracks: tuple[Track, ...]
    tags: dict[str, str]

    def of_kind(self, kind: str) -> list[Track]:
        return [track for track in self.tracks if track.kind == kind]

    @property
    def sounds(self) -> list[Track]:
        return self.of_kind("audio")

    def sound_choices(self, track: int | None) -> list[Track]:
        """Sound track number `track`, counted from 1, or else all, the players' choice first."""
        if track is None:
            return sorted(self.sounds, key=lambda sound: not sound.is_default)
        if track > (count := len(self.sounds)):
            raise UsageError(
                f"{self.path} has {count} sound track{'s' * (count != 1)}, so there is no "
                f"{spell('track', track)}. They are counted from 1.",
                option="track",
            )
        return [self.sounds[track - 1]]


def address(path: Path) -> str:
    """A name that ffmpeg cannot take for an option or a protocol."""
    return f"file:{path.absolute()}"


def probe(path: Path) -> Media:
    """List a recording's tracks. A file that is missing, cut off or no recording is an error."""
    import av

    if not path.is_file():
        if path.exists():
            raise InputError(f"{path} is not a file. Name a video or a sound file.")
        cure = "Download it first." if ":/" in path.as_posix()[2:] else "Check the name."
        raise InputError(f"there is no file {path}. {cure}")
    try:
        with open_media(path) as file:
            duration = file.duration / av.time_base if file.duration else None
            tracks = tuple(filter(None, map(_track, file.streams)))
            media = Media(path, duration, tracks, _tags(file))
            if duration and file.format.name.startswith(_EXACT_DURATION):
                _check_complete(path, duration)
    except PermissionError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from error
    except av.FFmpegError as error:
        raise InputError(_unreadable(path)) from error
    if not media.of_kind("video") and not media.sounds:
        raise InputError(_unreadable(path))
    return media


def open_media(path: Path) -> Any:
    """The file as a PyAV container."""
    import av

    # Before version 19, PyAV fails on a tag that is not UTF-8 unless it is told otherwise.
    lenient: Any = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
    return av.open(address(path), container_options=LOCAL_ONLY, **lenient)


def clock(seconds: float) -> str:
    """A time for a message, such as 1:15 or 0:02.5."""
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}".removesuffix(".0")


def _track(stream: Any) -> Track | None:
    from av.stream import Disposition

    decoder = getattr(stream, "codec_context", None)
    # A podcast's cover is a video stream. An iPhone's spatial sound has no decoder, and comes
    # with a stereo copy.
    if stream.disposition & Disposition.attached_pic or (
        stream.type in ("video", "audio") and not decoder
    ):
        return None
    return Track(
        stream.index,
        stream.type,
        decoder.codec.canonical_name if decoder else "unknown",
        decoder.layout.nb_channels if decoder and stream.type == "audio" else 0,
        bool(stream.disposition & Disposition.default),
        _tags(stream),
    )


def _tags(owner: Any) -> dict[str, str]:
    return {
        key.lower().removeprefix("com.apple.quicktime."): value.encode(errors="replace").decode()
        for key, value in owner.metadata.items()
    }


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
        f"such as an MP4, MOV, WebM, MP3 or WAV file. Captions go with {spell('transcript')}."
    )


def _check_complete(path: Path, duration: float) -> None:
    """ffmpeg stops without an error where a file is cut off. Most files need only the seek."""
    for start in (max(0.0, duration - 5), 0.0):
        if (reached := _last_packet_end(path, start)) >= duration - _SLACK_SECONDS:
            return
    raise InputError(
        f"{path} is cut off: it ends at {clock(reached)} of {clock(duration)}. Copy or export it "
        f"again. To keep what is there: ffmpeg -i FILE -c copy whole{path.suffix}"
    )


def _last_packet_end(path: Path, start: float) -> float:
    import av

    reached = 0.0
    with suppress(av.FFmpegError), open_media(path) as file:
        if start:
            file.seek(int(start * av.time_base))
        for packet in file.demux():
            if packet.pts is not None:
                end = (packet.pts + (packet.duration or 0)) * packet.time_base
                reached = max(reached, float(end))
    return reached
