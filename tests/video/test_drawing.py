"""The picture and the sound stay the user's."""

from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

import phraselight
from phraselight.files.media import probe
from phraselight.runtime import ffmpeg as programs
from tests.video.making import GROUND, ffmpeg, film, frames, near, packets, pixels


def ink(picture):
    """The left, top, right and bottom of what is not the ground."""
    rows, columns = np.nonzero(~near(picture, GROUND))
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def tagged(matrix, range="tv", primaries="bt709", transfer="bt709", format="yuv420p"):
    tags = f"color_primaries={primaries}:color_trc={transfer}"
    scale = f"scale=out_color_matrix={matrix}:out_range={range}"
    return "-vf", f"{scale},format={format},setparams={tags}", "-pix_fmt", format


def tags(path):
    first = frames(path)[0]
    return first.colorspace, first.color_range, first.color_primaries, first.color_trc


@pytest.fixture(params=["first", "imageio"])
def either_ffmpeg(request, monkeypatch):
    if request.param == "imageio":
        monkeypatch.setenv("PATH", "")


def test_a_phone_recording_comes_out_upright_and_ready_to_stream(draw, either_ffmpeg):
    film("side.mp4", "-vf", "drawbox=0:0:40:180:red:fill", size="320x180")
    ffmpeg("-display_rotation", -90, "-i", "side.mp4", "-c", "copy", "phone.mov")
    draw("phone.mov", "out.mp4")
    first, shown = frames("out.mp4")[0], pixels("out.mp4", 1.4)
    assert (first.width, first.height, first.rotation) == (180, 320, 0)
    assert first.format.name == "yuv420p"
    assert near(shown[:30], (255, 0, 0)).all()
    left, top, right, bottom = ink(shown[50:])
    assert right - left > 2 * (bottom - top)
    content = Path("out.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    assert packets("out.mp4") == packets("phone.mov")


def test_each_frame_of_a_varying_rate_keeps_its_time(draw, either_ffmpeg):
    uneven = "settb=1/600,setpts=PTS+13*mod(N\\,3)"
    film("in.mp4", "-vf", uneven, "-fps_mode", "passthrough", "-enc_time_base:v", "1/600")
    draw("in.mp4", "out.mp4")
    before, after = ([frame.time for frame in frames(name)] for name in ("in.mp4", "out.mp4"))
    assert len(set(np.diff(before).round(3))) > 1
    assert after == before


def test_captions_move_on_while_a_screen_recording_stands_still(draw, either_ffmpeg):
    film("in.mp4", "-vf", "select=not(between(t\\,0.5\\,2.5))", "-fps_mode", "vfr", seconds=3)
    assert "30 a second" in draw("in.mp4", "out.mp4").err
    shown = [frame.to_ndarray(format="rgb24") for frame in frames("out.mp4")]
    assert [near(shown[n], GROUND).all() for n in (20, 45, 75)] == [True, False, True]


@pytest.mark.parametrize(
    "options", [tagged("bt709"), tagged("bt709", "pc"), tagged("bt470", "tv", "bt470bg")]
)
def test_colour_tags_are_kept_and_captions_have_the_colour_asked_for(draw, options):
    film("in.mp4", *options, size="360x640")
    draw("in.mp4", "out.mp4", "--color", "#20e040", "--font-size", 220)
    assert tags("out.mp4") == tags("in.mp4")
    shown = pixels("out.mp4", 1.6)
    assert np.median(shown[near(shown, (32, 224, 64), 45)], axis=0) == pytest.approx(
        (32, 224, 64), abs=6
    )
    assert near(shown[:50], GROUND, 5).all()


@pytest.mark.parametrize(("transfer", "white"), [("arib-std-b67", 0.75), ("smpte2084", 0.58)])
def test_hdr_keeps_its_tags_and_white_captions_do_not_glare(draw, transfer, white):
    film("in.mp4", *tagged("bt2020", "tv", "bt2020", transfer, "yuv420p10le"), size="360x640")
    flags = ("--color", "white", "--font-size", 220)
    draw("in.mp4", "out.mp4", *flags)
    assert tags("out.mp4") == tags("in.mp4")
    luma = frames("out.mp4")[16].to_ndarray()[:640]
    assert (np.median(luma[luma > 120]) - 16) / 219 == pytest.approx(white, abs=0.02)
    draw("in.mp4", "out.png", *flags)
    assert pixels("out.png", 0).min(axis=-1).max() > 225


def test_an_odd_side_gains_a_pixel_and_no_sound_is_needed(draw):
    film("in.mkv", "-vf", "scale=181:321,setsar=1", "-pix_fmt", "yuv444p", sound=None)
    draw("in.mkv", "out.mp4")
    first = frames("out.mp4")[0]
    assert (first.width, first.height, first.format.name) == (182, 322, "yuv420p")


def test_letters_keep_their_shape_on_pixels_that_are_not_square(draw):
    film("square.mp4", size="640x360")
    film("wide.mp4", "-vf", "setsar=4/3", size="480x360")
    for name in ("square", "wide"):
        draw(f"{name}.mp4", f"{name}.png")
    assert ink(pixels("wide.png", 0)) == pytest.approx(ink(pixels("square.png", 0)), abs=3)


@pytest.mark.parametrize(
    ("codec", "ending", "becomes", "note"),
    [
        ("pcm_s16le", "mov", "pcm_s16le", ""),
        ("pcm_s16le", "mp4", "aac", "cannot hold pcm_s16le sound, so it becomes AAC"),
        ("libopus", "webm", "opus", ""),
        ("libmp3lame", "mkv", "mp3", ""),
        ("ac3", "mp4", "ac3", "some browsers"),
    ],
)
def test_sound_is_copied_where_the_container_allows(draw, codec, ending, becomes, note):
    source, output = film("in.mkv", "-c:a", codec), Path(f"out.{ending}")
    assert note in draw(source, output).err
    assert [sound.codec for sound in probe(output).sounds] == [becomes]
    streams = {b"".join(data for _, data in packets(path)) for path in (source, output)}
    assert len(streams) == 1 + (becomes == "aac")


def test_every_sound_track_is_kept(draw, clip):
    second = ("-f", "lavfi", "-i", "sine=900:d=2", "-map", 0, "-map", 1, "-c:v", "copy")
    ffmpeg("-i", clip, *second, "two.mp4")
    draw("two.mp4", "out.mp4")
    for track in (0, 1):
        assert packets("out.mp4", track=track) == packets("two.mp4", track=track)


def test_a_preview_shows_the_captions_of_its_own_time(cli, either_ffmpeg):
    film("in.mp4", seconds=20)
    Path("late.srt").write_text("1\n00:00:12,000 --> 00:00:13,000\nMix **well**\n")
    late = ("caption", "in.mp4", "--transcript", "late.srt", "-o")
    assert "a preview at 0:11" in cli(*late, "out.mp4", "--preview", "--at", "0:11").err
    assert probe(Path("out.mp4")).duration == pytest.approx(5, abs=0.15)
    is_empty = [near(pixels("out.mp4", time), GROUND).all() for time in (0.5, 1.5, 4)]
    assert is_empty == [True, False, True]
    cli(*late, "out.png", "--color", "red")
    assert near(pixels("out.png", 0), (255, 0, 0), 60).sum() > 30


def test_a_script_of_ours_is_fitted_to_the_video_and_drawn_as_it_was_edited(cli, draw, clip):
    draw(clip, "out.ass", "--color", "#ff0000")
    script = Path("out.ass").read_text()
    assert "PlayResX: 180\nPlayResY: 320" in script
    Path("out.ass").write_text(script.replace("&H0000FF&", "&H00FF00&"))
    phraselight.caption(clip, "out.png", transcript="out.ass", at=1.6)
    assert near(pixels("out.png", 0), (0, 255, 0), 70).sum() > 30


def test_the_flags_of_selection_are_followed(cli, clip):
    Path("a.srt").write_text("1\n00:00:00,000 --> 00:00:02,000\nSadly, bread needs the flour.\n")
    flags = ("--density", 1, "--always", "the", "--never", "bread")
    cli("caption", clip, "-o", "out.srt", "--transcript", "a.srt", *flags)
    assert "</b>, bread <b>needs the flour</b>" in Path("out.srt").read_text()


@pytest.mark.parametrize(("built", "is_used"), [("--enable-libass", True), ("", False)])
def test_the_ffmpeg_on_path_is_used_if_it_has_libass(built, is_used, tmp_path, monkeypatch):
    own = tmp_path / "ffmpeg"
    own.write_text(f"#!/bin/sh\necho {built}; echo libavfilter 8. 44.100\n")
    own.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert programs.find("libass") == (str(own) if is_used else imageio_ffmpeg.get_ffmpeg_exe())
