import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

import phraselight
from phraselight import errors, progress
from phraselight.files.media import probe
from tests.video.making import GROUND, ffmpeg, film, near, packets, pixels

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and such file names")
WORDS = ("--transcript", "words.srt")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-o", "out.gif"), "End its name in .mp4"),
        (("-o", "out.srt", "--preview"), "Name a .png or .mp4"),
        (("-o", "out.png", "--at", "9"), "ends at 0:02"),
        (("-o", "out.png", "--at", "1,movie=x"), "such as 75 or 1:15"),
        (("-o", "out.mp4", "--frame", "square"), "keeps its own size"),
        (("-o", "out.mp4", "--speech-model", "huge"), "Give a size"),
        (("-o", "out.mp4", "--transcript", "script.txt"), "script.txt"),
    ],
)
def test_a_wrong_call_is_refused_before_any_listening(clip, words, refused, arguments, message):
    assert message in refused(clip, *arguments, code=2)


def test_a_missing_font_is_found_before_any_listening(clip, refused):
    flags = ("--speech-model", "./gone", "--font", "No Such Font")
    assert 'no font "No Such Font"' in refused(clip, "-o", "out.mp4", *flags)


def test_no_sound_and_no_picture_each_get_their_cure(words, refused):
    film("mute.mp4", sound=None)
    assert "has no sound" in refused("mute.mp4", "-o", "out.mp4")
    cover = ("-f", "lavfi", "-i", "color=red:s=64x64:d=0.04", "-disposition:v", "attached_pic")
    ffmpeg("-f", "lavfi", "-i", "sine=d=2", *cover, "-map", 0, "-map", 1, "-c:v", "png", "a.mp3")
    assert "has only sound" in refused("a.mp3", "-o", "out.mp4", *WORDS)


@pytest.mark.parametrize(
    "form", [("a.mp4",), ("a.mp4", "-movflags", "+faststart"), ("a.mkv",), ("a.flac", "-vn")]
)
def test_a_cut_off_file_is_refused(words, refused, form):
    whole = film(*form, seconds=8, sound="anoisesrc=r=8000").read_bytes()
    assert probe(Path(form[0])).duration == pytest.approx(8, abs=0.3)
    Path(form[0]).write_bytes(whole[: 3 * len(whole) // 4])
    assert "is cut off" in refused(form[0], "-o", "out.srt", *WORDS)


@pytest.mark.parametrize("form", [("a.flv", "-ar", 44100), ("a.mkv", "-output_ts_offset", 30)])
def test_a_whole_file_that_cannot_be_sought_or_starts_late_is_captioned(draw, form):
    draw(film(*form), "out.mp4")
    assert not near(pixels("out.mp4", 1.5), GROUND).all()


def test_a_browsers_recording_needs_no_stated_length(draw, clip):
    Path("live.mkv").write_bytes(
        ffmpeg("-i", clip, "-c", "copy", "-live", 1, "-f", "matroska", "-")
    )
    assert probe(Path("live.mkv")).duration is None
    draw("live.mkv", "out.mp4")
    assert not near(pixels("out.mp4", 1.5), GROUND).all()


@pytest.mark.parametrize(
    ("content", "message"), [(None, "there is no file"), (b"", "cut off"), (b"Hi\n", "not a video")]
)
def test_what_is_no_recording_is_refused(refused, content, message):
    if content is not None:
        Path("a.mp4").write_bytes(content)
    assert message in refused("a.mp4", "-o", "out.mp4")


def test_a_transcript_must_have_words_within_the_recording(clip, words, refused):
    words.write_text("1\n01:00:01,000 --> 01:00:02,000\nAn hour late\n")
    assert "times start from zero" in refused(clip, "-o", "out.mp4", *WORDS)
    words.write_text("1\n00:00:01,000 --> 00:00:02,000\n[music]\n")
    assert "has no words" in refused(clip, "-o", "out.mp4", *WORDS)


def test_a_playlist_that_poses_as_a_video_opens_nothing(clip, words, refused):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n#EXT-X-ENDLIST\n"
        for name, text in (("a.m3u8", playlist), ("a.mp4", "ffconcat version 1.0\nfile in.mp4\n")):
            Path(name).write_text(text)
            assert "not a video" in refused(name, "-o", "out.mp4", *WORDS)
        assert "Download it first" in refused(url, "-o", "out.mp4", *WORDS)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@posix
@pytest.mark.parametrize("name", ['-i it\'s "a", [b]; c=d \\ %d ü', "concat:in.mp4|pipe:1"])
def test_any_file_name_works(clip, words, name):
    source, transcript = clip.rename(f"{name}.mp4"), words.rename(f"{name}.srt")
    for output in (Path(f"{name} 2.mp4"), Path(name, f"{name}.png")):
        phraselight.caption(source, output, transcript=transcript)
    assert packets(f"{name} 2.mp4") == packets(source)
    assert not near(pixels(f"{name} 2.mp4", 1.5), GROUND).all()
    assert output.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("ending", ["mp4", "mov"])
def test_only_a_video_that_we_captioned_is_replaced(draw, clip, refused, ending):
    other = film(f"holiday.{ending}", seconds=0.2)
    assert "--force" in refused(clip, "-o", other, "--speech-model", "./gone")
    for _ in range(2):
        draw(clip, f"out.{ending}")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named(clip, words, refused):
    Path("out.mkv").symlink_to("/dev/full")
    assert "cannot write out.mkv: No space left" in refused(clip, "-o", "out.mkv", *WORDS)


def test_a_missing_extra_gets_the_install_command(clip, refused, monkeypatch):
    monkeypatch.setitem(errors._EXTRA_MODULES, "video", ("not_installed",))
    assert 'pip install ".[video]"' in refused(clip, "-o", "out.mp4")


def test_a_listener_that_raises_stops_ffmpeg_and_keeps_the_last_result(draw, clip, monkeypatch):
    draw(clip, "out.mp4")
    before, started, start = {p: p.read_bytes() for p in Path().iterdir()}, [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )

    def cancel(label, *_):
        if label.startswith("Drawing"):
            raise KeyboardInterrupt

    with progress.listening(cancel), pytest.raises(KeyboardInterrupt):
        phraselight.caption(clip, "out.mp4", transcript="words.srt", preset="boxed")
    assert [process.returncode in (None, 0) for process in started[-2:]] == [False, False]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@posix
def test_ctrl_c_stops_ffmpeg_and_leaves_no_half_file(words):
    film("one.mp4", size="640x360", sound=None)
    ffmpeg("-stream_loop", 600, "-i", "one.mp4", "-c", "copy", "long.mp4")
    before = set(Path().iterdir())
    command = [sys.executable, "-m", "phraselight", "caption", "long.mp4", "-o", "out.mp4", *WORDS]
    # A test run in the background would hand on its deafness to Ctrl-C.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"start_new_session": True, "stderr": subprocess.PIPE, "preexec_fn": listening}
    with subprocess.Popen(command, **options) as process:
        while process.poll() is None and not any(Path().glob(".draft*.mp4")):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read() == b"Word times are estimated: long.mp4 has no sound.\n"
    assert set(Path().iterdir()) == before
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@posix
def test_ffmpeg_ends_when_the_run_is_killed():
    film("long.mp4", seconds=20_000, rate=0.01, sound=None)
    code = (
        "from pathlib import Path; from phraselight.video.playback import playable_copy;"
        "playable_copy(Path('long.mp4'), Path('out.webm'))"
    )
    with psutil.Popen([sys.executable, "-c", code]) as process:
        while process.poll() is None and not any(Path().glob(".draft*")):
            time.sleep(0.02)
        (child,) = (each for each in process.children() if "ffmpeg" in each.name())
        process.kill()
    deadline = time.monotonic() + 20
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                child.kill()
                pytest.fail("ffmpeg went on")
            time.sleep(0.02)
