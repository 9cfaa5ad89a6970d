"""Presets, themes and flags, and which of them wins."""

import base64
import io
import re
from importlib.resources import files
from math import dist
from pathlib import Path

import pysubs2
import pytest
from fontTools.ttLib import TTFont

from phraselight import PhraselightError
from phraselight.documents.options import Options
from phraselight.text.colors import contrast, parse_color
from phraselight.themes.frames import frame_named
from phraselight.themes.lettering import Lettering
from phraselight.themes.presets import PRESETS
from phraselight.themes.theme import THEMES
from phraselight.themes.theme_file import load_theme

EXAMPLES = Path(__file__).parents[2] / "examples"
ANTON = files("fontpkg_anton") / "files/Anton-Regular.ttf"


def look(frame=None, **options):
    return Options(**options).caption_look(frame_named(frame))


@pytest.fixture
def theme(tmp_path):
    def write(text):
        (path := tmp_path / "brand.toml").write_text(f'base = "keynote"\n{text}')
        return path

    return write


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "options",
    [{}, {"color": "lime"}, {"color": "#4fd8ff"}, {"text_color": "black"}, {"text_color": "white"}]
    + [{"theme": name} for name in THEMES],
    ids=str,
)
def test_plain_stressed_and_spoken_words_can_be_read_and_told_apart(preset, options):
    found = look(preset=preset, **options)
    assert contrast(found.text_color, found.outline_color) >= 4.5
    assert "color" in options or contrast(found.color, found.outline_color) >= 4.5
    plain, stressed, spoken = map(parse_color, (found.text_color, found.color, found.spoken_color))
    assert min(dist(plain, stressed), dist(stressed, spoken), dist(spoken, plain)) >= 60


def test_flags_win_over_the_captions_table_which_wins_over_the_theme(theme):
    path = theme(
        'accent = "#ff8844"\nfont = "Fraunces"\n'
        '[captions]\npreset = "boxed"\nwords = 2\nposition = "top"\ncapitals = true\n'
    )
    found = look(theme=path, words=5)
    assert (found.name, found.words, found.position, found.capitals) == ("boxed", 5, 0, True)
    assert (found.color, found.plain.family) == ("#ff8844", "Fraunces")
    assert look(theme=path, preset="pill", color="red").color == "#ff0000"
    assert load_theme(path).accent == "#ff8844"


def test_a_size_scales_with_the_frame():
    assert look("720x1280", font_size=90).font_size == pytest.approx(60)
    assert look("3840x2160", font_size=90).font_size == pytest.approx(180)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("captions = 3", "captions is a table"),
        ("[captions]\nsize = 3", 'no setting "size". Use: preset'),
        ('[captions]\naccent = "red"', "Move it above"),
        ('[captions]\nwords = "few"', "words must be a whole number"),
        ("[captions]\npreset = 1", "there is no preset"),
        ('[captions]\ncapitals = "yes"', "true or false"),
        ("[captions]\nposition = 2", "there is no position"),
        ("[captions]\nfont_size = nan", "font_size must be from"),
    ],
)
def test_a_wrong_setting_names_the_file_and_the_cure(theme, text, message):
    with pytest.raises(PhraselightError, match=f"brand.toml.*{message}"):
        load_theme(theme(text))


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        (["--frame", "wide"], 2, "portrait, square, landscape"),
        (["--words", "0"], 2, "1 or more"),
        (["--font-size", "5000"], 2, "16 to 400"),
        (["--spoken-color", "bluish"], 2, "no color"),
        (["--position", "top", "--to", "srt"], 2, "--position writes ass"),
        (["--font", "Antn"], 1, 'Did you mean "Anton"'),
    ],
)
def test_a_wrong_flag_gets_its_cure(cli, flags, code, message):
    result = cli("emphasize", "-i", EXAMPLES / "talk.srt", *flags)
    assert (result.code, result.out) == (code, "")
    assert message in result.err


def test_each_flag_reaches_the_script(cli):
    flags = "--font-size 100 --text-color ivory --outline-color navy --spoken-color 010203"
    flags += " --position top --words 1 --capitals --frame 1280x720 --style underline"
    result = cli("emphasize", "-i", EXAMPLES / "talk.json", "--font", ANTON, *flags.split())
    script = pysubs2.SSAFile.from_string(result.out)
    style, first = script.styles["Default"], script[0]
    assert (script.info["PlayResX"], style.fontname) == ("1280", "Anton Caption 1")
    assert style.fontsize == pytest.approx(100 * 720 / 1080 * PRESETS["pop"].leading, abs=0.01)
    assert (style.primarycolor.b, style.outlinecolor.b) == (240, 128)
    assert (first.plaintext, first.marginv > 500) == ("GREAT", True)
    assert r"\c&H030201&" in result.out
    assert r"\u1" in result.out

    coded = re.search(r"fontname: .*\n((?:.+\n)+)", result.out)[1].replace("\n", "").encode()
    alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    content = base64.b64decode(coded.translate(bytes(33) + alphabet + bytes(159)) + b"==")
    font = TTFont(io.BytesIO(content))
    assert font["name"].getDebugName(1) == style.fontname
    assert "Anton" in font["name"].getDebugName(0)


def test_a_word_that_the_font_lacks_is_set_whole_in_another():
    lettering = Lettering(PRESETS["punch"])
    assert [piece.font.name[:5] for piece in lettering.pieces("Wi-Fi-сеть", False)] == ["Inter"]
    assert lettering.width("WWW", False) > 2 * lettering.width("iii", False)
