"""What libass really draws from our scripts."""

import shutil
import subprocess

import numpy as np
import pytest

from phraselight.text.colors import parse_color
from phraselight.themes.frames import FRAMES, Frame
from phraselight.themes.lettering import Lettering
from phraselight.themes.presets import PRESETS
from tests.transcripts.scripts import case, cues, spoken

GROUND = (128, 0, 128)
HARD = [
    "**Großhandelsgeschäftsführerin** WWWWWWWWWWWW",
    "ÅÉÎ **jumpy** **ÖÑ** gypsy fjord quip, wow",
    "We mix it and we let it rest and we bake it till it is **wonderfully** golden",
    "www.example.org/" + "a-very-long-address/" * 4,
    "Достопримечательности **Ωμέγα** Việt",
]


@pytest.fixture(scope="session")
def ffmpeg():
    if found := shutil.which("ffmpeg"):
        return found
    return pytest.importorskip("imageio_ffmpeg").get_ffmpeg_exe()


@pytest.fixture
def draw(ffmpeg, tmp_path):
    """Frames at a third of their size, `rate` of them for each second."""

    def call(script, seconds, size=FRAMES["portrait"], rate=2):
        (tmp_path / "drawn.ass").write_bytes(script.encode())
        width, height = (side // 3 for side in size)
        film = f"color=0x800080:s={width}x{height}:r={rate}:d={seconds},format=rgb24"
        filters = "settb=1/100,setpts=PTS+15,subtitles=drawn.ass"
        command = [ffmpeg, "-v", "error", "-f", "lavfi", "-i", film, "-vf", filters]
        command += ["-r", str(rate), "-f", "rawvideo", "-"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
        return np.frombuffer(done.stdout, np.uint8).reshape(-1, height, width, 3)

    return call


def near(frame, color, within=24):
    return np.abs(frame.astype(np.int16) - color).max(axis=-1) <= within


def extent(mask):
    """Left, top, right and bottom, at full size."""
    columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    return 3 * np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1])


def ink(frames):
    """Where any of the frames differs from the ground."""
    return ~(near(frames.max(axis=0), GROUND, 8) & near(frames.min(axis=0), GROUND, 8))


def assert_inside(frames, size):
    left, top, right, bottom = extent(ink(frames))
    clear = Frame(*size).clear
    # A pixel of the frame that was drawn is three of the script's.
    assert clear[0] - 3 <= left < right <= clear[2] + 3
    assert clear[1] - 3 <= top < bottom <= clear[3] + 3
    return (right - left) / (clear[2] - clear[0])


@pytest.mark.parametrize("shape", FRAMES)
@pytest.mark.parametrize("preset", PRESETS)
def test_text_stays_inside_the_margins(mark, draw, preset, shape):
    content = case("long-words.srt").decode() + cues(
        *((text, 5 + 2 * n, 7 + 2 * n) for n, text in enumerate(HARD))
    )
    script = mark(content, "srt", "ass", preset=preset, frame=shape)
    assert assert_inside(draw(script, 15, FRAMES[shape]), FRAMES[shape]) > 0.85


@pytest.mark.parametrize(
    "options",
    [
        {"font_size": 400, "position": "top", "preset": "pill"},
        {"font_size": 400, "position": "bottom", "preset": "story", "frame": "1920x810"},
        {"font": "Fraunces", "style": "italic", "words": 12, "capitals": True, "position": "top"},
        {"theme": "poster", "preset": "paper", "frame": "1080x1350"},
    ],
)
def test_any_look_stays_inside_the_margins(mark, draw, options):
    size = tuple(map(int, options.get("frame", "1080x1920").split("x")))
    script = mark(cues(*((text, n, n + 1) for n, text in enumerate(HARD))), "srt", "ass", **options)
    assert_inside(draw(script, 5, size, rate=4), size)


@pytest.mark.parametrize("name", PRESETS)
def test_a_stressed_word_stands_out_from_the_plain_and_the_spoken_ones(mark, draw, name):
    preset = PRESETS[name]
    script = mark(spoken("HI **HI** HI", pace=1), "json", "ass", preset=name)
    frames = draw(script, 3, rate=1)
    stress = near(frames[1], parse_color(preset.color), 40)
    assert stress.sum() > 50
    if preset.effect in ("color", "fill", "pill"):
        voice = near(frames[0], parse_color(preset.spoken_color))
        assert voice.sum() > 50
        assert extent(voice)[2] < extent(stress)[0] + 12
    plain = near(frames[0 if preset.words == 1 else 1], parse_color(preset.text_color), 40)
    if preset.effect != "fill":
        assert np.ptp(extent(stress)[1::2]) > np.ptp(extent(plain)[1::2])


@pytest.mark.parametrize("text", ["oak **elm** ash", "שלום **עולם** טוב"])
def test_the_pill_is_behind_the_word_being_said(mark, draw, text):
    if not Lettering(PRESETS["pill"]).pieces(text[0], False)[0].font:
        pytest.skip("needs a system font with Hebrew")
    script = mark(spoken(text, pace=1), "json", "ass", preset="pill", spoken_color="blue")
    first, second, third = (extent(near(f, (0, 0, 255))) for f in draw(script, 3, rate=1))
    word = extent(near(draw(script, 1, rate=1)[0], (255, 212, 0), 40))
    assert np.abs((second[:2] + second[2:]) - (word[:2] + word[2:])).max() / 2 < 12
    assert (first[0] < second[0] < third[0]) == text.isascii()


def test_the_script_brings_its_own_fonts(mark, draw):
    script = mark(cues(("Fresh bread", 0, 1)), "srt", "ass", top=0, preset="punch", words=2)
    with_fonts, without = (
        np.ptp(extent(ink(draw(text, 1)))[::2]) for text in (script, script.split("[Fonts]")[0])
    )
    assert with_fonts != pytest.approx(without, rel=0.1)


def test_markup_in_the_text_is_drawn_as_text(mark, draw):
    def drawn(text):
        return draw(mark(spoken(text, 1), "json", "ass", top=0, preset="plain"), 1)

    frames = drawn(r"a{\c&HFF&\pos(0,0)}b\Nc\hd")
    left, top, right, bottom = extent(ink(frames))
    assert not near(frames[0], (255, 0, 0)).any()
    assert right - left > 4 * np.ptp(extent(ink(drawn("abcd")))[::2])
    assert bottom - top < 90
