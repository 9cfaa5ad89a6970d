"""The words that `caption` is given, its fixes to them, and folders of recordings."""

import re
import shutil
from pathlib import Path

import pytest

import phraselight
from phraselight import Transcript, progress
from phraselight.errors import OutputError
from phraselight.video.captioning import render
from tests.video.making import ffmpeg

LINE = "1\n00:00:00,200 --> 00:00:01,800\nWell, cafe va is great. Really?\n"


@pytest.fixture
def line(words):
    words.write_text(LINE)
    return words


def test_words_are_replaced_and_stops_left_off(draw, clip, line):
    draw(clip, "out.srt", "--replace", "cafe va=Kaffeva", "--no-punctuation", "--density", 0)
    assert Transcript.load("out.srt").cues[0].text == "Well Kaffeva is great Really?"
    phraselight.caption(
        clip, "out.ass", transcript=line, replace={"great": "fine"}, punctuation=False
    )
    assert not {"great", "fine.", "well,"} & set(
        Transcript.load("out.ass").to("srt").lower().split()
    )


def test_a_fresh_draft_does_not_replace_the_result_of_an_edited_transcript(clip, line):
    edited = Transcript.load(line).retype(0, "Kaffeva is **fine**.")
    for output in ("out.srt", "out.mp4"):
        phraselight.caption(clip, output, transcript=edited)
        with pytest.raises(OutputError, match="holds corrections"):
            phraselight.caption(clip, output, transcript=line)
    assert re.search("Kaffeva(</b>)? is <b>fine</b>", Path("out.srt").read_text())


def test_render_stresses_nothing_of_its_own(clip, line):
    transcript = Transcript.load(line).stress(0, 3)
    render(clip, "out.json", transcript, density=1)
    assert Transcript.load("out.json") == transcript


@pytest.fixture
def week(clip, line):
    """Recordings in week/, one of them broken, and the words of each in words/."""
    for name in ("week/tue", "words/tue"):
        Path(name).mkdir(parents=True)
    for name in ("a.MOV", "tue/b.mp4", "tue/b.avi"):
        shutil.copy(clip, f"week/{name}")
    ffmpeg("-i", clip, "week/c.wav")
    for name in ("bad.mp4", "notes.txt", "._a.MOV"):
        Path("week", name).write_text("no recording")
    for name in ("a", "tue/b", "c", "bad"):
        shutil.copy(line, f"words/{name}.srt")


def names(folder):
    return {path.relative_to(folder).as_posix() for path in Path(folder).rglob("*.*")}


def test_a_folder_goes_on_past_a_bad_file(cli, week):
    result = cli("caption", "week", "-o", "out", "--transcript", "words")
    assert (result.code, "1 of 5 recordings failed" in result.err) == (1, True)
    assert "bad.mp4 is not a video" in result.err
    assert names("out") == {"a.mov", "c.srt", "tue/b.mp4.mp4", "tue/b.avi.mp4"}


def test_results_beside_their_recordings_are_not_captioned_again(week):
    shutil.rmtree("week/tue")
    Path("week/bad.mp4").unlink()
    before, reports = names("week"), []
    for to in (None, "vtt"):
        with progress.listening(lambda *report: reports.append(report)):
            phraselight.caption("week", "week", transcript="words", to=to)
    assert names("week") - before == {"a.captioned.mov", "c.srt", "a.vtt", "c.vtt"}
    assert reports[-1] == ("Recordings", 2, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("week", "-o", "out.mp4"), "must be one too"),
        (("week", "-o", "out", "--to", "gif"), "End its name in"),
        (("week", "-o", "out", "--transcript", "words.srt"), "is a folder too"),
        (("in.mp4", "-o", "out.mp4", "--to", "srt"), "is for a folder"),
        (("in.mp4", "-o", "out.mp4", "--replace", "word"), "takes OLD=NEW"),
        (("in.mp4", "-o", "out.mp4", "--device", "mps"), "cpu, cuda or cuda:N"),
        (("in.mp4", "-o", "out.mp4", "--track", "0"), "1 or more"),
        (("in.mp4", "-o", "out.mp4", "--script", "a.txt", "--transcript", "a.srt"), "Choose one"),
    ],
)
def test_a_wrong_call_is_refused(clip, refused, arguments, message):
    Path("week").mkdir()
    assert message in refused(*arguments, code=2)
