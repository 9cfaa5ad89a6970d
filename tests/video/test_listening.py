"""Piper's speech, with the real weights of the smallest Whisper and of the English aligner."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import phraselight
from phraselight import Transcript, progress
from phraselight.errors import ModelError
from phraselight.files.media import probe
from phraselight.research.benchmarks.listening import start_errors
from phraselight.research.benchmarks.speech import RATE, music, save
from phraselight.runtime import hub
from phraselight.speech import listening, sound
from phraselight.speech.models import aligner, loading
from phraselight.speech.models.converted import CONVERTED, find_converted
from tests.runtime import local_hub
from tests.video import making
from tests.video.making import SAID, SILENCE, ffmpeg, film, near, packets, pixels

GOLD = (255, 212, 0)
OWN_CUES = """1
00:00:01,500 --> 00:00:04,600
Stop buying
expensive machines.

2
00:00:04,700 --> 00:00:12,000
The very best one is called Kaffeva, and it never broke.

"""


@pytest.fixture(scope="session")
def _heard(tmp_path_factory):
    """A folder with a talk and the cache that hearing it has left, and the talk's true words."""
    folder = tmp_path_factory.mktemp("heard")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHRASELIGHT_CACHE", str(folder / "cache"))
        truth = making.spoken(folder / "talk.wav")
        film(folder / "talk.mp4", seconds=13, sound=folder / "talk.wav")
        return folder, truth, phraselight.transcribe(folder / "talk.mp4", speech_model="tiny")


@pytest.fixture
def heard(_heard, own_cache, monkeypatch):
    """The transcript of talk.mp4, which has been listened to once."""
    folder, _, transcript = _heard
    monkeypatch.setenv("PHRASELIGHT_SPEECH_MODEL", "tiny")
    shutil.copy(next(folder.glob("cache/transcripts-*")), own_cache)
    (own_cache / CONVERTED).symlink_to(folder / "cache" / CONVERTED)
    for name in ("talk.mp4", "talk.wav"):
        shutil.copy(folder / name, name)
    Path("own.srt").write_text(OWN_CUES)
    return transcript


@pytest.fixture
def errors(_heard, heard):
    """For a transcript, how far each word that is spelt right starts from the voice."""
    return lambda found: start_errors(_heard[1], [(w.text, w.start) for w in found.words])


@pytest.fixture
def deaf(monkeypatch):
    monkeypatch.setattr(loading, "Whisper", lambda *_: pytest.fail("it listened"))


@pytest.fixture
def no_aligner(monkeypatch):
    def offline(name, _file):
        raise ModelError(f"cannot get the model {name}.")

    monkeypatch.setattr(aligner, "find_converted", lambda _: None)
    monkeypatch.setattr(hub, "settings", offline)


def test_speech_is_heard_timed_marked_and_drawn(cli, heard, errors, deaf):
    assert len(errors(heard)) >= 12
    assert max(errors(heard)) < 0.1
    result = cli("caption", "talk.mp4", "-o", "out.mp4", "--color", "#ffd400", "--always", "best")
    assert (result.code, result.out) == (0, "")
    assert packets("out.mp4") == packets("talk.mp4")
    best = next(word for word in heard.words if word.text == "best")
    assert near(pixels("out.mp4", best.start + 0.1), GOLD, 50).sum() > 30
    assert near(pixels("out.mp4", SILENCE / 2), making.GROUND, 8).all()


def test_the_same_sound_is_not_listened_to_again_until_it_is_forgotten(heard, deaf):
    ffmpeg("-i", "talk.mp4", "-vf", "negate", "-c:a", "copy", "graded.mp4")
    assert phraselight.transcribe("graded.mp4") == heard
    listening.forget(Path("talk.mp4"))
    with pytest.raises(pytest.fail.Exception, match="it listened"):
        phraselight.transcribe("graded.mp4")


def test_a_script_gives_its_spelling_and_its_skipped_sentence_is_reported(cli, errors, deaf):
    Path("script.txt").write_text(SAID.replace("The best", "Nobody needs two of those. The best"))
    result = cli("caption", "talk.mp4", "-o", "out.json", "--script", "script.txt")
    assert 'skipped "Nobody needs two of those."' in result.err
    found = Transcript.load("out.json")
    assert [word.text for word in found.words] == SAID.split()
    assert max(errors(found)) < 0.1


def test_words_are_timed_inside_own_cues_whatever_is_in_the_cache(cli, errors, deaf, own_cache):
    flags = ("--transcript", "own.srt", "--density", 0)
    for name in ("cached.json", "out.srt"):
        assert "estimated" not in cli("caption", "talk.mp4", "-o", name, *flags).err
    assert Path("out.srt").read_text() == OWN_CUES
    found = Transcript.load("cached.json")
    assert [(cue.start, cue.end) for cue in found.cues] == [(1.5, 4.6), (4.7, 12)]
    assert max(errors(found)) < 0.1
    next(own_cache.glob("transcripts-*")).unlink()
    cli("caption", "talk.mp4", "-o", "fresh.json", *flags)
    assert Path("fresh.json").read_text() == Path("cached.json").read_text()


def test_a_cue_is_timed_across_two_stretches(cli, errors, monkeypatch):
    monkeypatch.setattr(sound, "STRETCH_SECONDS", 6)
    cli("caption", "talk.wav", "-o", "out.json", "--transcript", "own.srt")
    assert max(errors(Transcript.load("out.json"))) < 0.1


def test_a_translation_is_given_estimates(cli, heard):
    Path("a.srt").write_text("1\n00:00:02,000 --> 00:00:04,500\nLet us now go our own way\n")
    assert "estimated" in cli("caption", "talk.mp4", "-o", "a.json", "--transcript", "a.srt").err
    assert Transcript.load("a.json").words[0].start == 2


def test_own_cues_need_no_model(cli, heard, deaf, no_aligner):
    result = cli("caption", "talk.mp4", "-o", "out.png", "--transcript", "own.srt")
    assert (result.code, "Word times are estimated: cannot get" in result.err) == (0, True)


def test_without_the_default_aligner_whispers_times_are_used_and_said(cli, errors, no_aligner):
    assert "Whisper's own" in cli("caption", "talk.wav", "-o", "out.json", "--hint", "Kaffeva").err
    found = Transcript.load("out.json")
    assert "Kaffeva" in found.to("srt")
    assert max(errors(found)) < 0.3
    assert cli("caption", "talk.wav", "-o", "out.srt", "--aligner", "en=some/other").code == 1


def test_own_cues_with_no_aligner_get_whispers_times(cli, errors):
    cli("caption", "talk.wav", "-o", "out.json", "--transcript", "own.srt", "--aligner", "none")
    assert max(errors(Transcript.load("out.json"))) < 0.3


def test_the_track_with_speech_is_heard_and_music_is_no_speech(cli, heard, deaf, refused):
    save(Path("tune.wav"), np.concatenate([music(6), np.zeros(2 * RATE)]))
    ffmpeg("-i", "tune.wav", "-i", "talk.mp4", "-map", 0, "-map", "1:a", "-c", "copy", "two.mov")
    assert "track 2 is heard" in cli("caption", "two.mov", "-o", "out.srt").err
    assert "no speech was heard" in refused("two.mov", "-o", "a.srt", "--track", 1)
    assert "has 2 sound tracks" in refused("two.mov", "-o", "a.srt", "--track", 3, code=2)


def test_a_long_recording_goes_on_from_its_preview(heard, monkeypatch):
    monkeypatch.setattr(sound, "STRETCH_SECONDS", 12)
    ffmpeg("-stream_loop", 1, "-i", "talk.wav", "twice.wav")
    film("twice.mp4", seconds=22, sound=Path("twice.wav"), rate=5)
    starts, hear, reports = [], listening._hear, []
    monkeypatch.setattr(
        listening, "_hear", lambda m, s, *a: starts.append(s.start) or hear(m, s, *a)
    )
    phraselight.caption("twice.mp4", "out.png", aligner="none")
    assert starts == [0]
    with progress.listening(lambda *report: reports.append(report)):
        words = phraselight.transcribe("twice.mp4", aligner="none").words
    assert starts.count(0) == 1
    first, second = (word.start for word in words if word.text == "expensive")
    assert second - first == pytest.approx(probe(Path("talk.wav")).duration, abs=0.2)
    done, totals = zip(*(report[1:] for report in reports if "Listen" in report[0]), strict=True)
    assert len(set(done)) > 2
    assert done[-1] == totals[-1]


def test_a_converted_folder_is_loaded_as_it_is_on_a_device_that_is_there(heard, refused):
    import ctranslate2

    call = ("talk.wav", "-o", "a.srt", "--speech-model", find_converted("openai/whisper-tiny"))
    assert 'does not know the language "zu"' in refused(*call, "--language", "zu", code=2)
    if not ctranslate2.get_cuda_device_count():
        assert "Give --device cpu" in refused(*call, "--device", "cuda", code=2)


def test_a_gpu_that_does_not_work_gives_way_to_the_cpu(cli, heard, monkeypatch):
    import ctranslate2

    if ctranslate2.get_cuda_device_count():
        pytest.skip("needs a machine with no GPU")
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    result = cli("caption", "talk.wav", "-o", "a.srt", "--language", "zu")
    assert "so the CPU listens" in result.err
    assert "does not know the language" in result.err


def test_a_hub_model_is_announced_and_downloaded_once(cli, heard, monkeypatch, tmp_path):
    # The hub reads every file for each request, so this one has no real weights.
    folder = find_converted("openai/whisper-tiny")
    shutil.copytree(folder, "served", ignore=shutil.ignore_patterns("model.bin"))
    Path("served/model.bin").write_bytes(b"cut")
    with local_hub.serving(tmp_path / "served", tmp_path / "hub", monkeypatch) as served:
        flags = ("-o", "a.srt", "--speech-model", local_hub.NAME)
        first, second = (cli("caption", "talk.wav", *flags).err for _ in range(2))
    assert first.startswith(f"Downloading {local_hub.NAME} (")
    assert second.startswith("error: the speech model in")
    assert served.sent.count("model.bin") == 1


WHISPER = {"config.json": '{"model_type": "whisper"}', "model.safetensors": "cut"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"config.json": '{"model_type": "bert"}'}, "not a Whisper model"),
        ({"model.bin": "cut", "tokenizer.json": "{}"}, "damaged"),
        ({"model.bin": "cut"}, "has no tokenizer.json"),
        (WHISPER, "has no tokenizer.json"),
        (WHISPER | {"tokenizer.json": "{}"}, "damaged"),
    ],
)
def test_a_wrong_model_is_named(heard, refused, files, message):
    Path("model").mkdir()
    for name, content in files.items():
        Path("model", name).write_text(content)
    assert message in refused("talk.wav", "-o", "a.srt", "--speech-model", "model")
