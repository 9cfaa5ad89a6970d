"""What `caption` adds to hearing and encoding, and how its memory grows with the recording."""

import subprocess
from pathlib import Path

from phraselight.research.benchmarks.listening import peer, prepared_model, recordings
from phraselight.research.benchmarks.timing import (
    COMPARED,
    GROWTH,
    Timing,
    Workspace,
    compared,
    growth,
)
from phraselight.research.results import ResultTable
from phraselight.speech.options import DEFAULT_SIZE

_HERE = "phraselight.research.benchmarks.video"


def speed(workspace: Workspace) -> ResultTable:
    seconds, model = workspace.size(60), prepared_model(workspace, DEFAULT_SIZE)
    video = _film(workspace, "720x1280", 30, seconds)
    first = _caption(workspace, video, model)
    theirs = workspace.call(f"{_HERE}:bare", workspace.file("in.txt", [str(video)]), model)
    again = _caption(workspace, video, model, "--preset", "karaoke")
    rows = [
        compared(f"{seconds} s at 720x1280", first, "faster-whisper, then ffmpeg", theirs),
        compared("The same in another look", again, "its own first run", first),
    ]
    note = f"Both have Whisper {DEFAULT_SIZE} and the same encoder settings."
    return ResultTable("Captioning a video", COMPARED, rows, [note])


def memory(workspace: Workspace) -> ResultTable:
    model, timings = prepared_model(workspace, "tiny"), {}
    for seconds in (workspace.size(180), 10 * workspace.size(180)):
        video = _film(workspace, "180x320", 5, seconds)
        timings[f"{seconds / 60:.3g} minutes"] = _caption(workspace, video, model)
    note = "Whisper tiny, the aligner and a picture of 180x320. MB is the largest process's."
    return ResultTable("Captioning ten times the video", GROWTH, growth(timings), [note])


def bare(videos: list[str], model: str) -> int:
    """The peer: the words with their times, and then the same encode with nothing drawn."""
    from phraselight.video.containers import H264

    words, output = peer(videos, model), Path(videos[0]).with_name("bare.mp4")
    _ffmpeg("-i", videos[0], *H264, "-c:a", "copy", "-movflags", "+faststart", output)
    return len(words)


def _caption(workspace: Workspace, video: Path, model: str, *flags: str) -> Timing:
    arguments = (video, "-o", workspace.folder / "out.mp4", "--speech-model", model, *flags)
    return workspace.run("phraselight", "caption", *arguments)


def _film(workspace: Workspace, size: str, rate: int, seconds: int) -> Path:
    """The synthetic talk and a moving picture, over and over."""
    part, whole = workspace.folder / "part.mp4", workspace.folder / "talk.mp4"
    if not part.exists():
        speech = next(iter(recordings(workspace).values()))[0].read_text().strip()
        inputs = ("-f", "lavfi", "-i", f"testsrc2=s={size}:r={rate}", "-i", speech)
        _ffmpeg(*inputs, "-shortest", "-t", seconds, "-preset", "ultrafast", "-ar", 48_000, part)
    _ffmpeg("-stream_loop", -1, "-i", part, "-t", seconds, "-c", "copy", whole)
    return whole


def _ffmpeg(*arguments: object) -> None:
    from phraselight.runtime.ffmpeg import find

    command = [find("libass", "libx264"), "-nostdin", "-v", "error", "-y", *map(str, arguments)]
    subprocess.run(command, check=True)
