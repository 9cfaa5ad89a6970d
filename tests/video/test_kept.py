"""What a captioned video keeps of its source, and what it must not."""

from pathlib import Path

import av
import numpy as np
import pytest

from phraselight.files.media import probe
from phraselight.video import containers
from phraselight.video.playback import playable_copy
from tests.video.making import GROUND, ffmpeg, film, frames, near, pixels

PRIVATE = {
    "location": "+12.3456-030.0000/",
    "com.apple.quicktime.location.ISO6709": "+12.3456-030.0000/",
    "com.apple.quicktime.camera.identifier": "SECRET",
    "com.android.model": "SECRET",
    "SerialNumber": "SECRET",
}


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    """A film with private tags on the file and on each stream, a chapter, and subtitles."""
    folder = tmp_path_factory.mktemp("tagged")
    (folder / "de.srt").write_text("1\n00:00:00,200 --> 00:00:00,900\nGuten Tag\n")
    chapter = ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=1\ntitle=Intro\n"
    (folder / "chapters.txt").write_text(chapter)
    (folder / "font.ttf").write_text("A font")
    (folder / "notes.txt").write_text("SECRET")
    inputs = ["-i", film(folder / "plain.mkv"), "-i", folder / "de.srt"]
    inputs += ["-i", folder / "chapters.txt"]
    inputs += ["-attach", folder / "font.ttf", "-attach", folder / "notes.txt"]
    tags = ["-metadata", "title=Paint", "-metadata:s:s", "language=ger"]
    tags += ["-metadata:s:t", "mimetype=application/octet-stream"]
    for place in ("", ":s:v", ":s:a", ":s:s"):
        tags += [part for k, v in PRIVATE.items() for part in (f"-metadata{place}", f"{k}={v}")]
    ffmpeg(*inputs, "-map", 0, "-map", 1, "-c", "copy", *tags, folder / "in.mkv")
    return folder / "in.mkv"


@pytest.mark.parametrize("ending", ["mp4", "mov", "mkv", "webm"])
def test_titles_and_subtitles_are_kept_but_no_location_or_device(draw, tagged, ending):
    draw(tagged, output := Path(f"out.{ending}"))
    media = probe(output)
    assert b"SECRET" not in output.read_bytes()
    assert "12.34" not in repr(media)
    assert media.tags["title"] == "Paint"
    assert [track.tags["language"] for track in media.of_kind("subtitle")] in (["ger"], ["deu"])
    assert b"Guten Tag" in ffmpeg("-i", output, "-map", "0:s", "-f", "srt", "-")
    assert (b"A font" in output.read_bytes()) == (ending == "mkv")
    with av.open(output) as file:
        assert [chapter["metadata"]["title"] for chapter in file.chapters()] == ["Intro"]


def test_subtitles_that_cannot_be_kept_are_named(draw, tagged, monkeypatch):
    monkeypatch.setattr(containers, "_TEXT_SUBTITLES", ())
    assert "cannot hold subtitle track 1 (subrip). An .mkv can." in draw(tagged, "out.mp4").err


def test_a_tag_that_is_not_utf8_is_no_obstacle(draw):
    film("in.mkv", "-metadata", "title=cafXX")
    Path("in.mkv").write_bytes(Path("in.mkv").read_bytes().replace(b"cafXX", b"caf\xe9s"))
    draw("in.mkv", "out.mp4")
    assert probe(Path("out.mp4")).tags["title"].startswith("caf")


@pytest.mark.parametrize(("layout", "channels"), [("5.1(side)", 6), ("quad(side)", 4)])
def test_surround_sound_keeps_its_channels_as_opus(draw, layout, channels):
    film("in.mkv", "-c:a", "ac3", sound=f"anullsrc=cl={layout}:r=48000")
    draw("in.mkv", "out.webm")
    assert [(s.codec, s.channels) for s in probe(Path("out.webm")).sounds] == [("opus", channels)]


def test_a_picture_that_changes_shape_gets_bars(draw):
    parts = [film(f"{s}.ts", size=s, seconds=1, sound=None) for s in ("160x90", "90x160")]
    Path("list").write_text("".join(f"file {part}\n" for part in parts))
    ffmpeg("-f", "concat", "-i", "list", "-c", "copy", "in.mkv")
    draw("in.mkv", "out.mp4")
    assert near(pixels("out.mp4", 0.5), GROUND).all()
    assert near(pixels("out.mp4", 1.5)[5], GROUND).sum() == pytest.approx(90 * 90 / 160, abs=3)


@pytest.mark.parametrize(
    ("size", "tags"), [("160:90", ""), ("161:91", ":colorspace=bt2020nc:color_primaries=bt2020")]
)
def test_hdr_with_few_tags_or_odd_sides_gives_a_frame_and_a_playable_copy(draw, size, tags):
    filters = f"scale={size},setsar=1,setparams=color_trc=arib-std-b67{tags}"
    film("in.webm", "-vf", filters, "-pix_fmt", "yuv420p10le", "-cpu-used", 8)
    draw("in.webm", "out.png")
    shown = pixels("out.png", 0)
    assert f"{shown.shape[1]}:{shown.shape[0]}" == size
    assert np.ptp(shown[:20].astype(int), axis=(0, 1)).max() < 8
    playable_copy(Path("in.webm"), Path("copy.webm"))
    assert [track.codec for track in probe(Path("copy.webm")).tracks] == ["vp8", "opus"]
    assert len(frames("copy.webm")) == pytest.approx(60, abs=2)
