"""Piper's speech, heard with the real weights of the smallest Whisper."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import phraselight
from phraselight import progress
from phraselight.files.media import probe
from phraselight.research.benchmarks.speech import RATE, save
from phraselight.runtime.cache import cache_folder
from phraselight.speech import listening
from phraselight.speech.whisper import CONVERTED, SpeechModel
from tests.runtime import local_hub
from tests.video import making
from tests.video.making import SILENCE, ffmpeg, film, near, packets, pixels

GOLD = (255, 212, 0)


@pytest.fixture(scope="session")
def _heard(tmp_path_factory):
    """A folder with a talk, and the cache and the transcript that hearing it has left."""
    folder = tmp_path_factory.mktemp("heard")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHRASELIGHT_CACHE", str(folder / "cache"))
        talk = making.talk(folder / "talk.mp4")
        phraselight.caption(talk, folder / "talk.json", speech_model="tiny")
    return folder


@pytest.fixture
def heard(_heard, own_cache, monkeypatch):
    """The words of talk.mp4, which has been listened to once."""
    monkeypatch.setenv("PHRASELIGHT_SPEECH_MODEL", "tiny")
    shutil.copy(_heard / "cache/arrays.sqlite", own_cache)
    (own_cache / CONVERTED).symlink_to(_heard / "cache" / CONVERTED)
    for name in ("talk.mp4", "talk.wav", "talk.json"):
        shutil.copy(_heard / name, name)
    return words_of("talk.json")


@pytest.fixture
def deaf(monkeypatch):
    monkeypatch.setattr(SpeechModel, "loaded", property(lambda _: pytest.fail("it listened")))


def words_of(name):
    segments = json.loads(Path(name).read_bytes())["segments"]
    return {w["word"].strip(" .,").lower(): w for part in segments for w in part["words"]}


def times(words):
    return {text: (word["start"], word["end"]) for text, word in words.items()}


def test_speech_is_heard_marked_and_drawn_and_the_sound_is_identical(cli, heard, deaf):
    assert list(heard)[:4] == ["stop", "buying", "expensive", "machines"]
    assert list(heard)[-3:] == ["it", "never", "broke"]
    assert heard["stop"]["start"] == pytest.approx(SILENCE, abs=0.5)
    stressed = [word for word in heard.values() if word["emphasized"]]
    assert 1 <= len(stressed) <= 3

    result = cli("caption", "talk.mp4", "-o", "out.mp4", "--color", "#ffd400")
    assert (result.code, result.out) == (0, "")
    assert packets("out.mp4") == packets("talk.mp4")
    assert near(pixels("out.mp4", stressed[0]["start"] + 0.1), GOLD, 50).sum() > 30
    assert near(pixels("out.mp4", SILENCE / 2), making.GROUND, 8).all()


def test_a_renamed_file_with_another_picture_is_not_listened_to_again(cli, heard, deaf):
    ffmpeg("-i", "talk.mp4", "-vf", "negate", "-c:a", "copy", "graded.mp4")
    assert cli("caption", "graded.mp4", "-o", "again.json").code == 0
    assert words_of("again.json") == heard


@pytest.mark.parametrize("ending", ["srt", "vtt", "json"])
def test_word_times_survive_a_corrected_word_and_stars(cli, heard, deaf, ending):
    edited = Path(f"edited.{ending}")
    cli("caption", "talk.mp4", "-o", edited, "--density", "0")
    text = edited.read_text().replace("buying", "renting", 1).replace("best", "**best**", 1)
    edited.write_text(text)
    cli("caption", "talk.mp4", "-o", "again.json", "--transcript", edited, "--density", "0")
    again = words_of("again.json")
    assert [text for text, word in again.items() if word["emphasized"]] == ["best"]
    expected = times(heard)
    expected["renting"] = expected.pop("buying")
    assert times(again) == {text: pytest.approx(pair, abs=0.03) for text, pair in expected.items()}


def test_a_translation_takes_no_times_from_what_was_heard(cli, heard, deaf):
    Path("de.srt").write_text("1\n00:00:02,000 --> 00:00:04,000\nStop, kauft nichts Teures mehr\n")
    assert "timed" not in cli("caption", "talk.mp4", "-o", "de.ass", "--transcript", "de.srt").err


def test_a_hint_is_spelt_as_given_in_sound_alone(cli, heard):
    assert "kaffeva" not in heard
    assert cli("caption", "talk.wav", "-o", "out.srt", "--hint", "Kaffeva").code == 0
    assert "Kaffeva" in Path("out.srt").read_text()


def test_music_and_silence_are_no_speech(heard, refused):
    save(Path("tune.wav"), np.concatenate([making.music(6, RATE), np.zeros(2 * RATE)]))
    assert "no speech was heard" in refused("tune.wav", "-o", "out.srt", "--language", "en")


def test_a_long_recording_goes_on_where_it_was_stopped(heard, monkeypatch):
    monkeypatch.setattr(listening, "_STRETCH", 12)
    ffmpeg("-stream_loop", 1, "-i", "talk.wav", "twice.wav")
    length, starts, hear = probe(Path("talk.wav")).duration, [], listening.Listener._hear

    def hear_and_stop_once(self, stretch, *more):
        starts.append(stretch.start)
        if len(starts) == 2:
            raise KeyboardInterrupt
        return hear(self, stretch, *more)

    monkeypatch.setattr(listening.Listener, "_hear", hear_and_stop_once)
    with pytest.raises(KeyboardInterrupt):
        phraselight.caption("twice.wav", "out.json", language="en")
    reports = []
    with progress.listening(lambda *report: reports.append(report)):
        phraselight.caption("twice.wav", "out.json", language="en")
    assert starts.count(0) == 1
    second = words_of("out.json")["expensive"]["start"]
    assert second == pytest.approx(length + heard["expensive"]["start"], abs=0.2)
    done, totals = zip(*(report[1:] for report in reports if "Listen" in report[0]), strict=True)
    assert len(set(done)) > 2
    assert done[-1] == totals[-1] == np.ceil(2 * length)


def test_a_first_preview_listens_only_near_its_time(cli, heard, monkeypatch):
    ffmpeg("-i", "talk.wav", "-af", "adelay=40000,apad=pad_dur=40", "late.wav")
    film("late.mp4", sound=Path("late.wav"), seconds=80, rate=1)
    spans, hear = [], listening.Listener._hear
    monkeypatch.setattr(
        listening.Listener, "_hear", lambda self, s, *more: spans.append(s) or hear(self, s, *more)
    )
    assert cli("caption", "late.mp4", "-o", "a.png", "--at", "0:43", "--language", "en").code == 0
    assert [(span.start, span.end <= 70) for span in spans] == [(40, True)]
    assert not near(pixels("a.png", 0), making.GROUND).all()


def test_a_converted_models_folder_is_loaded_as_it_is(heard, refused):
    (folder,) = (cache_folder() / CONVERTED).iterdir()
    assert SpeechModel(folder).loaded.model.is_multilingual
    flags = ("--speech-model", folder, "--language", "zu")
    assert 'does not know the language "zu"' in refused("talk.wav", "-o", "a.srt", *flags, code=2)


def test_a_hub_model_is_announced_and_downloaded_once(cli, heard, monkeypatch, tmp_path):
    (folder,) = (cache_folder() / CONVERTED).iterdir()
    # The hub reads every file for each request, so this one has no real weights.
    shutil.copytree(folder, "served", ignore=shutil.ignore_patterns("model.bin"))
    Path("served/model.bin").write_bytes(b"cut")
    with local_hub.serving(tmp_path / "served", tmp_path / "hub", monkeypatch) as hub:
        flags = ("-o", "a.srt", "--speech-model", local_hub.NAME)
        first, second = (cli("caption", "talk.wav", *flags).err for _ in range(2))
    assert first.startswith(f"Downloading {local_hub.NAME} (")
    assert second.startswith("error: the speech model in")
    assert hub.sent.count("model.bin") == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"config.json": '{"model_type": "bert"}'}, "not a Whisper model"),
        ({"model.bin": "cut", "tokenizer.json": "{}"}, "damaged"),
        ({"config.json": '{"model_type": "whisper"}', "model.safetensors": "cut"}, "damaged"),
    ],
)
def test_a_wrong_model_is_named(clip, refused, files, message):
    Path("model").mkdir()
    for name, content in files.items():
        Path("model", name).write_text(content)
    assert message in refused(clip, "-o", "a.srt", "--speech-model", "model")
