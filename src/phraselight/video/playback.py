"""A small copy of a recording that browsers play, for an editor's preview."""

from pathlib import Path

from phraselight.files import atomic
from phraselight.files.media import probe
from phraselight.runtime import ffmpeg
from phraselight.video.hdr import to_sdr
from phraselight.video.picture import picture_of

_SHORT_SIDE = 540
# A key frame every second keeps seeking quick. libvpx's threads spin while they wait, which on
# a busy machine costs many times the work.
_VP8 = (
    "-c:v",
    "libvpx",
    "-deadline",
    "realtime",
    "-cpu-used",
    "12",
    "-b:v",
    "2M",
    "-g",
    "30",
    "-threads",
    "1",
)


def playable_copy(source: Path, target: Path, *, track: int | None = None) -> None:
    """Write `source` to `target` as WebM, with the same times, in SDR and with no tags.

    WebM, because some builds of Chromium and Firefox have no H.264. `track` counts from 1.
    """
    media, options = probe(source), ["-map_metadata", "-1", "-f", "webm"]
    if picture := picture_of(media):
        shrink = min(1, _SHORT_SIDE / min(picture.frame))
        width, height = (2 * max(1, round(side * shrink / 2)) for side in picture.frame)
        filters = [f"fps=30,scale={width}:{height},setsar=1", *to_sdr(picture), "format=yuv420p"]
        options += ["-map", f"0:{picture.index}", "-filter:v", ",".join(filters), *_VP8]
    if media.sounds:
        options += [
            "-map",
            f"0:{media.sound_choices(track)[0].index}",
            "-ac",
            "2",
            "-c:a",
            "libopus",
        ]
    program = ffmpeg.find("libvpx", "libopus", *["libzimg"] * bool(picture and picture.hdr))
    with atomic.writing(target) as draft:
        ffmpeg.encode(program, media, options, draft, "Making a preview copy")
