"""A recording in, and captions or a captioned video out."""

from pathlib import Path
from typing import Any

from phraselight.errors import UsageError, spell
from phraselight.files.replacing import forced
from phraselight.options import PathName, taking
from phraselight.transcripts.transcript import Transcript
from phraselight.video.folder import caption_folder
from phraselight.video.job import Job
from phraselight.video.options import CaptionOptions


@taking(CaptionOptions)
def caption(source: PathName, output: PathName, **options: Any) -> None:
    """Caption a video, a sound file or a folder of them, with the right words stressed.

    The ending of `output` chooses a video with the captions drawn in (.mp4, .mov, .mkv, .webm),
    one frame of it (.png), or captions (.srt, .vtt, .sbv, .ass, .json). The keywords are the flags
    of `phraselight caption`, and `transcript` also takes a `Transcript`. What is heard is cached,
    so a second call does not listen again.
    """
    chosen = CaptionOptions(**options)
    with forced(chosen.force):
        if Path(source).is_dir():
            caption_folder(Path(source), Path(output), chosen)
        elif chosen.to and Path(output).suffix.lower() != f".{chosen.to.lower().lstrip('.')}":
            problem = f"{spell('to')} is for a folder. For one file, the output's ending decides."
            raise UsageError(problem, option="to")
        else:
            Job(Path(source), Path(output), chosen).run()


def render(source: PathName, output: PathName, transcript: Transcript, **options: Any) -> None:
    """As `caption`, but with the transcript's own stress and word times, exactly as they are."""
    chosen = CaptionOptions(**options)
    with forced(chosen.force):
        Job(Path(source), Path(output), chosen).write(transcript)
