"""How near word starts are to the voice, and listening's speed and errors beside faster-whisper."""

import json
from collections.abc import Sequence
from math import isnan
from pathlib import Path

from phraselight.errors import require_extra
from phraselight.research.benchmarks.timing import COMPARED, Workspace, compared, rounded
from phraselight.research.results import Cell, ResultTable
from phraselight.speech.options import DEFAULT_ALIGNERS, DEFAULT_SIZE, SpeechOptions
from phraselight.speech.spelling import spoken_form

Words = Sequence[tuple[str, float]]
"""Each word with its start."""

_HERE = "phraselight.research.benchmarks.listening"
_PAUSES = (0.4, 0.2, 0.7, 0.3, 3.0, 0.2, 0.5, 1.2, 0.3, 0.4, 0.2, 9.0)
_NOISE_DECIBELS = 5


def word_times(workspace: Workspace) -> ResultTable:
    whisper, rows = prepared_model(workspace, DEFAULT_SIZE), list[list[Cell]]()
    for name, (sound, truth) in recordings(workspace).items():
        script = workspace.file("script.txt", [" ".join(word for word, _ in truth)])
        ways = {"Heard": (), "From a script": ("script", script), "No aligner": ("aligner", "none")}
        for way, option in ways.items():
            found = json.loads(workspace.call(f"{_HERE}:ours", sound, whisper, *option).output)
            errors = start_errors(truth, found)
            near = 100 * sum(error <= 0.1 for error in errors) / len(errors)
            rows.append([name, way, len(errors), rounded(near), round(1000 * max(errors))])
    columns = ("Speech", "Words timed", "Words", "% within 100 ms", "Worst, ms")
    note = f"Whisper {DEFAULT_SIZE}. A word counts if it is spelt as in the reference."
    return ResultTable("Word starts", columns, rows, [note])


def speed(workspace: Workspace) -> ResultTable:
    whisper, rows = prepared_model(workspace, DEFAULT_SIZE), list[list[Cell]]()
    for name, (sound, truth) in recordings(workspace).items():
        runs = [workspace.call(f"{_HERE}:{side}", sound, whisper) for side in ("ours", "peer")]
        rates = (rounded(100 * word_error_rate(truth, json.loads(run.output))) for run in runs)
        rows.append([*compared(name, runs[0], "faster-whisper", runs[1]), *rates])
    note = (
        f"Whole processes, with Whisper {DEFAULT_SIZE} in int8. Ours includes alignment. The peer "
        "has its voice filter, word times and default beam search."
    )
    return ResultTable("Listening", (*COMPARED, "WER, %", "Peer's WER, %"), rows, [note])


def start_errors(truth: Words, found: Words) -> list[float]:
    """The seconds by which each word that is spelt right starts early or late."""
    from rapidfuzz.distance import Levenshtein

    errors = (
        abs(truth[block.a + n][1] - found[block.b + n][1])
        for block in Levenshtein.opcodes(_plain(truth), _plain(found)).as_matching_blocks()
        for n in range(block.size)
    )
    return [error for error in errors if not isnan(error)]


def word_error_rate(truth: Words, found: Words) -> float:
    """Letter case and punctuation do not count, and numbers are spelt out."""
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.distance(_plain(truth), _plain(found)) / len(truth)


def recordings(workspace: Workspace) -> dict[str, tuple[Path, Words]]:
    """By name, a file that names a recording, and the recording's words."""
    real = sorted(workspace.data.glob("speech/*.flac")) if workspace.data else []
    listed = workspace.file("real.txt", map(str, real))
    made = workspace.call(f"{_HERE}:make_recordings", listed, workspace.folder, workspace.scale)
    return {
        name: (workspace.file(f"{number}.txt", [path]), words)
        for number, (name, path, words) in enumerate(json.loads(made.output))
    }


def prepared_model(workspace: Workspace, size: str) -> str:
    """Whisper's converted folder. It is made in another process, to keep this one small."""
    require_extra("video", "This benchmark")
    done = workspace.call(f"{_HERE}:convert_models", workspace.file("none.txt", []), size)
    return str(json.loads(done.output))


def convert_models(_: list[str], size: str) -> str:
    from phraselight.speech.models.aligner import Aligner
    from phraselight.speech.models.whisper import model_folder

    Aligner.load(DEFAULT_ALIGNERS["en"])
    return str(model_folder(SpeechOptions(speech_model=size).whisper_name))


def make_recordings(real: list[str], folder: str, scale: str) -> list[tuple[str, str, Words]]:
    from phraselight.research.benchmarks import speech
    from phraselight.text.sentences import sentence_spans

    text = " ".join(speech.TALK.split())
    sentences = [text[low:high].strip() for low, high in sentence_spans(text)]
    sentences = sentences[: max(2, round(len(sentences) * float(scale)))]
    talk = speech.joined(speech.speak(sentences, speech.JOHN), _PAUSES)
    sets = {"Synthetic": talk, "Synthetic, noisy": speech.noisy(talk, _NOISE_DECIBELS)}
    if real:
        sets["Real"] = speech.joined([speech.load(Path(path)) for path in real], (3, 9, 0.5))
    made: list[tuple[str, str, Words]] = []
    for name, (samples, words) in sets.items():
        speech.save(path := Path(folder, f"{len(made)}.wav"), samples)
        made.append((f"{name}, {len(samples) / speech.RATE:.0f} s", str(path), words))
    return made


def ours(sounds: list[str], model: str, *option: str) -> Words:
    from phraselight.speech.transcribing import transcribe

    options = dict(zip(option[::2], option[1::2], strict=True))
    return [(w.text, w.start) for w in transcribe(sounds[0], speech_model=model, **options).words]


def peer(sounds: list[str], model: str) -> Words:
    import numpy as np

    import phraselight.runtime.sessions  # noqa: F401 (turns ONNX Runtime's telemetry off)

    # isort: split
    from faster_whisper import WhisperModel

    from phraselight.files.media import probe
    from phraselight.speech.models.whisper import threads
    from phraselight.speech.sound import stretches

    # Its own decoder fails on PyAV 19.
    media = probe(Path(sounds[0]))
    samples = np.concatenate([part.samples for part in stretches(media, media.sounds[0])])
    segments, _ = WhisperModel(model, "cpu", compute_type="int8", cpu_threads=threads()).transcribe(
        samples, word_timestamps=True, vad_filter=True, condition_on_previous_text=False
    )
    return [(word.word, word.start) for segment in segments for word in segment.words]


def _plain(words: Words) -> list[str]:
    return [spoken_form(word, "en") for word, _ in words]
