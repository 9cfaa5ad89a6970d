"""`phraselight caption`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from phraselight.cli.options import given, with_flags
from phraselight.video.options import CaptionOptions


@with_flags(CaptionOptions)
def caption(
    media: Annotated[Path, Argument(metavar="MEDIA", help="A video, a sound file or a folder.")],
    output: Annotated[
        Path,
        Option(
            "-o",
            "--output",
            help="A video (.mp4, .mov, .mkv, .webm), one frame (.png), or captions (.srt, .vtt, "
            ".sbv, .ass, .json). For a folder, a folder.",
        ),
    ],
    **flags: Any,
) -> None:
    """Caption a video, with the right words stressed.

    To correct it, write the words out with -o talk.srt, fix them or put **stars** on them, and
    run again with --transcript talk.srt.
    """
    from phraselight.video import captioning

    captioning.caption(media, output, **given(flags))
