"""What each kind of video file can hold, and ffmpeg's options for carrying it over."""

import logging
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from phraselight.errors import warn
from phraselight.files.media import Media, Track

log = logging.getLogger(__name__)


class SoundCodec(NamedTuple):
    name: str
    encoder: str
    layouts: str
    """The channel layouts that its encoder and players take. ffmpeg picks the nearest."""


class Container(NamedTuple):
    options: tuple[str, ...]
    libraries: tuple[str, ...]
    copied: str
    """The patterns of the sound and subtitle codecs that it holds as they are."""
    sound: SoundCodec
    """What other sound becomes."""
    subtitles: str
    """The encoder of other subtitles that are text."""


H264 = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "18")
_VP9 = ("-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1")
_AAC = SoundCodec("AAC", "aac", "mono|stereo|3.0|4.0|5.0|5.1|7.1")
_OPUS = SoundCodec("Opus", "libopus", "mono|stereo|3.0|quad|5.0|5.1|6.1|7.1")
_STREAMABLE = ("-movflags", "+faststart")
_APPLE = "aac mp3 ac3 eac3 alac"

_MP4 = Container(
    # ffmpeg 5 calls FLAC in MP4 experimental.
    (*H264, "-f", "mp4", *_STREAMABLE, "-strict", "-2"),
    ("libx264",),
    f"{_APPLE} opus flac mov_text",
    _AAC,
    "mov_text",
)
CONTAINERS = {
    ".mp4": _MP4,
    ".m4v": _MP4,
    ".mov": _MP4._replace(
        options=(*H264, "-f", "mov", *_STREAMABLE), copied=f"{_APPLE} pcm_*[0-9][lb]e"
    ),
    ".mkv": Container(
        (*H264, "-f", "matroska"),
        ("libx264",),
        f"{_APPLE} opus flac vorbis mp2 dts truehd pcm_s[0-9][0-9][lb]e pcm_f32le "
        "subrip ass webvtt dv[bd]_subtitle hdmv_pgs_subtitle",
        _AAC,
        "srt",
    ),
    ".webm": Container(
        (*_VP9, "-f", "webm"), ("libvpx", "libopus"), "opus vorbis webvtt", _OPUS, "webvtt"
    ),
}

_TEXT_SUBTITLES = ("subrip", "ass", "ssa", "webvtt", "mov_text", "text")
_NOT_IN_BROWSERS = ("ac3", "eac3", "alac")
_KEPT_TAGS = frozenset(
    "title artist author album album_artist composer copyright comment description synopsis genre "
    "show episode_id date creation_time language filename mimetype".split()
)
"""Every maker has its own keys for a location or a serial number, so only these are passed on."""
_LONGEST_TAG = 4000


def carried_over(media: Media, output: Path, *, is_preview: bool) -> list[str]:
    """ffmpeg's options for all but the picture: sound, subtitles, their fonts, and tags."""
    container = CONTAINERS[output.suffix.lower()]
    arguments = ["-map_metadata:g", "-1", "-map_metadata:s", "-1", *_tags("", media.tags)]
    kept = [(track, _sound(track, container, output, is_preview)) for track in media.sounds]
    if not is_preview:
        kept += _subtitles(media, container, output)
        for played in media.sound_choices(None)[:1]:
            if container == _MP4 and played.codec in _NOT_IN_BROWSERS:
                warn(f"the sound stays {played.codec}, which some browsers lack. They play .webm.")
    # The picture is stream 0 of the result.
    for number, (track, options) in enumerate(kept, 1):
        arguments += ["-map", f"0:{track.index}", *_tags(f":s:{number}", track.tags)]
        arguments += [part for key, value in options.items() for part in (f"{key}:{number}", value)]
    return arguments


def _sound(track: Track, container: Container, output: Path, is_preview: bool) -> dict[str, str]:
    # A copy could not start at a preview's exact time.
    if not is_preview:
        if _holds(container, track):
            return {"-c": "copy"}
        name = container.sound.name
        log.info("%s cannot hold %s sound, so it becomes %s.", output, track.codec, name)
    return {
        "-c": container.sound.encoder,
        "-b": f"{64 * min(max(track.channels, 3), 8)}k",
        "-filter": f"aformat=channel_layouts={container.sound.layouts}",
    }


def _subtitles(
    media: Media, container: Container, output: Path
) -> Iterator[tuple[Track, dict[str, str]]]:
    for number, track in enumerate(media.of_kind("subtitle"), 1):
        if _holds(container, track):
            yield track, {"-c": "copy"}
        elif track.codec in _TEXT_SUBTITLES:
            yield track, {"-c": container.subtitles}
        else:
            cure = " An .mkv can." * _holds(CONTAINERS[".mkv"], track)
            warn(f"{output} cannot hold subtitle track {number} ({track.codec}).{cure}")
    if container == CONTAINERS[".mkv"]:
        for track in media.of_kind("attachment"):
            if track.tags.get("filename", "").lower().endswith((".ttf", ".otf", ".ttc")):
                yield track, {"-c": "copy"}


def _holds(container: Container, track: Track) -> bool:
    return any(fnmatch(track.codec, pattern) for pattern in container.copied.split())


def _tags(stream: str, tags: Mapping[str, str]) -> list[str]:
    kept = (f"{key}={value[:_LONGEST_TAG]}" for key, value in tags.items() if key in _KEPT_TAGS)
    return [part for tag in kept for part in (f"-metadata{stream}", tag)]
