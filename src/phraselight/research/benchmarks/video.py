"""What `caption` adds to hearing and encoding, and how its memory grows with the recording."""

import json
import subprocess
from pathlib import Path

from phraselight.errors import require_extra
from phraselight.research.benchmarks.timing import (
    COMPARED,
    GROWTH,
    Timing,
    Workspace,
    compared,
    growth,
)
from phraselight.research.results import ResultTable

_HERE = "phraselight.research.benchmarks.video"
_TALK = (
    "Most people water their plants far too often.",
    "The roots need air as much as they need water, and wet soil has none.",
    "Push one finger into the pot, and wait if it feels damp.",
    "In winter that can take three weeks.",
    "A yellow leaf is not a sign of thirst.",
    "Move the plant closer to the window before you buy any fertiliser.",
    "I lost twenty ferns before somebody told me this.",
    "Now the oldest one reaches the ceiling, and it has never been repotted.",
)
_ROUNDS = 2


def speed(workspace: Workspace) -> ResultTable:
    from phraselight.speech.whisper import DEFAULT

    seconds = workspace.size(60)
    video, model = _film(workspace, "720x1280", 30, seconds), _model(workspace, DEFAULT)
    ours, theirs = [], []
    # By turns, so that a busy moment does not fall on one side only.
    for number in range(_ROUNDS):
        ours.append(_caption(workspace, video, model, f"cache{number}"))
        theirs.append(
            workspace.call(f"{_HERE}:bare", workspace.file("in.txt", [str(video)]), model)
        )
    again = _caption(workspace, video, model, "cache0", "--preset", "karaoke")
    best, peer = (min(side, key=lambda timing: timing.seconds) for side in (ours, theirs))
    rows = [
        compared(f"{seconds} s at 720x1280", best, "faster-whisper, then ffmpeg", peer),
        compared("The same in another look", again, "its own first run", best),
    ]
    note = (
        f"The whole command takes {best.seconds / peer.seconds:.2f} times the peer's time. Both "
        f"have Whisper {DEFAULT} and the same settings. Each side's best of {_ROUNDS} runs."
    )
    return ResultTable("Captioning a video", COMPARED, rows, [note])


def memory(workspace: Workspace) -> ResultTable:
    model, timings = _model(workspace, "tiny"), {}
    for seconds in (workspace.size(180), 10 * workspace.size(180)):
        video = _film(workspace, "180x320", 5, seconds)
        timings[f"{seconds / 60:.3g} minutes"] = _caption(workspace, video, model, f"c{seconds}")
    note = "Unbroken speech, Whisper tiny and a picture of 180x320. MB is the largest process's."
    return ResultTable("Captioning ten times the video", GROWTH, growth(timings), [note])


def bare(videos: list[str], model: str) -> int:
    """The peer: the words with their times, and then the same encode with nothing drawn."""
    from faster_whisper import WhisperModel

    from phraselight.speech.settings import HEARING, threads
    from phraselight.video.containers import H264

    whisper = WhisperModel(model, "cpu", compute_type="int8", cpu_threads=threads())
    words = sum(len(segment.words) for segment in whisper.transcribe(videos[0], **HEARING)[0])
    output = Path(videos[0]).with_name("bare.mp4")
    _ffmpeg("-i", videos[0], *H264, "-c:a", "copy", "-movflags", "+faststart", output)
    return words


def prepare_model(_: list[str], size: str) -> str:
    from phraselight.speech.whisper import SpeechModel

    return str(SpeechModel(size).folder())


def prepare_speech(texts: list[str], path: str) -> None:
    from phraselight.research.benchmarks.speech import save, speak

    save(Path(path), speak(texts))


def _caption(workspace: Workspace, video: Path, model: str, cache: str, *flags: str) -> Timing:
    arguments = (video, "-o", workspace.folder / "out.mp4", "--speech-model", model, *flags)
    return workspace.run("phraselight", "caption", *arguments, cache=cache)


def _model(workspace: Workspace, size: str) -> str:
    """The converted model's folder. It is made in another process, to keep this one small."""
    require_extra("video", "This benchmark")
    done = workspace.call(f"{_HERE}:prepare_model", workspace.file("none.txt", []), size)
    return str(json.loads(done.output))


def _film(workspace: Workspace, size: str, rate: int, seconds: int) -> Path:
    """Half a minute of speech and of a moving picture, over and over."""
    speech, part, whole = (workspace.folder / n for n in ("speech.wav", "part.mp4", "talk.mp4"))
    if not part.exists():
        workspace.call(f"{_HERE}:prepare_speech", workspace.file("talk.txt", _TALK), speech)
        inputs = ("-f", "lavfi", "-i", f"testsrc2=s={size}:r={rate}", "-i", speech)
        _ffmpeg(*inputs, "-shortest", "-preset", "ultrafast", "-ar", 48_000, part)
    _ffmpeg("-stream_loop", -1, "-i", part, "-t", seconds, "-c", "copy", whole)
    return whole


def _ffmpeg(*arguments: object) -> None:
    from phraselight.runtime.ffmpeg import find

    command = [find("libass", "libx264"), "-nostdin", "-v", "error", "-y", *map(str, arguments)]
    subprocess.run(command, check=True)
