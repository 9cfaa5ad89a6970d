"""Burning an ASS script into a recording, which is otherwise kept as it is.

Only our own words and numbers go into ffmpeg's filters. The user's text is in the script, which
has a fixed name in a folder of its own.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from phraselight.errors import InputError, spell, warn
from phraselight.files.atomic import naming_faults, scratch_folder
from phraselight.files.media import Media, clock
from phraselight.files.replacing import Kind, write_bytes, writing
from phraselight.runtime import ffmpeg
from phraselight.video.containers import CONTAINERS, carried_over
from phraselight.video.hdr import to_sdr
from phraselight.video.picture import Picture, frame_durations

log = logging.getLogger(__name__)

PREVIEW_SECONDS = 5.0
_LONGEST_FRAME = 0.45


class Canvas:
    """A recording's picture, to be drawn on and saved as `output`."""

    def __init__(self, media: Media, picture: Picture, output: Path) -> None:
        self.picture, self._media, self._output = picture, media, output
        container = CONTAINERS.get(output.suffix.lower())
        libraries = container.libraries if container else ("libzimg",) * bool(picture.hdr)
        self._program = ffmpeg.find("libass", *libraries, any_colors=not picture.is_bt601)

    def video(self, script: str, kind: Kind, start: float | None = None) -> None:
        """Write the whole video, or a preview from `start`."""
        media, is_preview = self._media, start is not None
        rate = None if is_preview else self._steady_rate()
        # 4:2:0, which is all that phones play, needs even sides.
        width, height = (side + side % 2 for side in self.picture.size)
        filters = [*[f"fps={rate}"] * bool(rate), *self._drawing(width, height)]
        options = self._picture([*filters, "format=yuv420p|yuvj420p"])
        options += CONTAINERS[self._output.suffix.lower()].options
        # Each frame keeps its own time, as a phone's frame rate varies.
        options += ["-fps_mode:v", "passthrough", "-enc_time_base:v"]
        options += [f"1/{rate}" if rate else str(self.picture.time_base)]
        options += carried_over(media, self._output, is_preview=is_preview)
        options += ["-map_chapters", "-1"] * is_preview
        span = None if start is None else (start, PREVIEW_SECONDS)
        with writing(self._output, kind=kind) as draft, _folder_with(script) as folder:
            ffmpeg.encode(self._program, media, options, draft, "Drawing", span, folder)

    def still(self, script: str, moment: float) -> None:
        """Write the frame at `moment` as a PNG file."""
        picture = self.picture
        # Without chroma subsampling, a side may be odd.
        filters = ["format=yuv444p10le", *self._drawing(*picture.size), *to_sdr(picture)]
        # A camera's JPEG frames carry EXIF data, which the PNG encoder would copy.
        filters += ["scale={}:{},setsar=1,format=rgb24,sidedata=delete".format(*picture.frame)]
        arguments = [*ffmpeg.reading(self._media, moment), *self._picture(filters)]
        arguments += ["-ss", f"{moment:.3f}", "-frames:v", "1", "-c:v", "png", "-f", "image2pipe"]
        with (
            naming_faults(self._output),
            _folder_with(script) as folder,
            ffmpeg.running(self._program, [*arguments, "pipe:1"], self._media, folder) as stream,
        ):
            content = stream.read()
        if not content:
            problem = f"{self._media.path} has no frame at {clock(moment)}"
            raise InputError(f"{problem}. Give an earlier {spell('at')}.", option="at")
        write_bytes(self._output, content, kind=Kind.PREVIEW)

    def _picture(self, filters: Sequence[str]) -> list[str]:
        chain = ",".join([*["yadif"] * self.picture.is_interlaced, *filters])
        return ["-map", f"0:{self.picture.index}", "-filter:v", chain]

    def _drawing(self, width: int, height: int) -> list[str]:
        """The filters that draw the script on a canvas of this size.

        A frame of another shape than the first, as after a phone is turned, gets bars.
        """
        (across, down), aspect = self.picture.size, self.picture.pixel_aspect
        return [
            f"scale='min({across},round({down}*dar/({aspect})))'"
            f":'min({down},round({across}*({aspect})/dar))'",
            f"setsar={aspect}:max=65535",
            f"pad={width}:{height}:(ow-iw)/2:(oh-ih)/2",
            # With the size that it is shown at, libass makes up for pixels that are not square.
            "ass=captions.ass:original_size={}x{}".format(*self.picture.frame),
        ]

    def _steady_rate(self) -> int | None:
        """A frame rate for a screen recording, which has no frames while nothing moves."""
        durations, path = frame_durations(self._media, self.picture), self._media.path
        if not durations or max(durations) < _LONGEST_FRAME:
            return None
        if max(durations) < 2 * min(durations):
            warn(
                f"{path} has too few frames for captions to keep time. Export it with 24 a second."
            )
            return None
        rate = 60 if median(durations) < 1 / 45 else 30
        log.info("%s has stretches with no frames, so it gets %d a second throughout.", path, rate)
        return rate


@contextmanager
def _folder_with(script: str) -> Iterator[Path]:
    with scratch_folder() as folder:
        with naming_faults(folder.parent):
            (folder / "captions.ass").write_bytes(script.encode(errors="replace"))
        yield folder
