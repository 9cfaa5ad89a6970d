import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from PIL import Image

from phraselight import PhraselightError, PhraselightWarning, card
from phraselight.errors import InputError
from phraselight.themes.theme import THEMES
from phraselight.themes.theme_file import load_theme
from tests.cards.looking import SIXTY, families, pixels, share_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "brand.toml"
BRAND = 'base = "keynote"\nbackground = "#102030"\naccent = "gold" # café\n'


@pytest.fixture
def theme(tmp_path):
    def write(content):
        path = tmp_path / "brand.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_the_example_sets_colors_and_fonts():
    made = card("Rest is **work**", theme=EXAMPLE, size=(300, 300))
    assert share_of(made, "#0f3b32") > 0.7
    assert share_of(made, "#f2c14e") > 0.001
    assert families(made) == {"Inter", "Fraunces"}


def test_a_theme_and_its_fonts_are_read_without_typesetting_anything():
    script = f"""
import sys, typst
del typst.compile, typst.query
from phraselight.themes.fonts import find_fonts
from phraselight.themes.theme_file import load_theme
book, (theme,) = find_fonts([load_theme({str(EXAMPLE)!r})])
print(book.file(theme.stressed.family, theme.stressed).path, "phraselight.cards" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Fraunces-Italic" in done.stdout and done.stdout.endswith("False\n"), done.stderr


def test_what_a_theme_leaves_out_comes_from_its_base(theme):
    loaded = load_theme(theme(BRAND))
    assert (loaded.background, loaded.accent) == ("#102030", "#ffd700")
    assert (loaded.text, loaded.plain) == (THEMES["keynote"].text, THEMES["keynote"].plain)


def test_an_accent_font_keeps_its_own_letter_spacing_with_or_without_a_font(theme):
    alone = load_theme(theme('base = "keynote"\naccent_font = "Anton"'))
    both = load_theme(theme('base = "keynote"\naccent_font = "Anton"\nfont = "Inter"'))
    assert (alone.stressed, alone.plain) == (both.stressed, THEMES["keynote"].plain)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_theme_reads_the_same_however_it_was_saved(theme, encoding, line_end):
    clean = load_theme(theme(BRAND))
    saved = BRAND.replace("\n", line_end).replace("= ", "=\u00a0").encode(encoding)
    assert load_theme(theme(saved)) == clean


@pytest.mark.parametrize("base", ["keynote", "photo"])
@pytest.mark.parametrize("shape", [(400, 20), (40, 40)])
def test_a_logo_keeps_its_shape_inside_the_margins_and_clear_of_the_text(theme, base, shape):
    path = theme(f'base = "{base}"\nlogo = "logo.png"')
    Image.new("RGBA", shape, "#00ff00").save(path.with_name("logo.png"))
    picture = pixels(card(SIXTY, theme=path, size=(500, 500)))
    rows, columns = (picture == (0, 255, 0)).all(axis=2).nonzero()
    height, width = rows.max() - rows.min() + 1, columns.max() - columns.min() + 1
    assert len(rows) == height * width
    assert width / height == pytest.approx(shape[0] / shape[1], rel=0.1)
    assert min(rows.min(), columns.min(), 500 - columns.max()) >= 25


def test_colors_that_cannot_be_read_get_a_warning(theme):
    with pytest.warns(PhraselightWarning, match="text has a contrast of only 1.0"):
        load_theme(theme('base = "marker"\ntext = "white"'))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "base is missing"),
        ('base = "fancy"', 'no base "fancy"'),
        ("base = “poster”", "not valid TOML.*line 1"),
        ('base = "poster"\naccent = #ff0000', "not valid TOML.*line 2"),
        ('base = "poster"\ncolour = "red"', 'no setting "colour"'),
        ('base = "poster"\naccent = "#ff00"', "opaque colour"),
        ('base = "poster"\naccent = "rgb(900, 0, 0)"', "opaque colour"),
        ('base = "poster"\naccent = 5', "needs a value in quotes"),
        ('base = "poster"\nlogo = "art\\nice.png"', "write / for"),
        ('base = "poster"\nlogo = "gone.png"', "gone.png"),
        ('base = "poster"\nlogo = "bad.svg"', "not an SVG"),
        ('base = "poster"\nfont_dir = "gone"', "no folder"),
        ('base = "poster"\nfont = "Nonesuch"', 'no font "Nonesuch"'),
        ('format = 2\nshape = "round"', "newer than the 1"),
        ('format = "one"', "format cannot be"),
        pytest.param("a = " + "[" * 50_000, "not valid TOML", id="deep"),
        pytest.param("#" * (2 << 20), "over the limit", id="large"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not text", id="binary"),
    ],
)
def test_a_bad_theme_names_its_fault(theme, content, message):
    path = theme(content)
    path.with_name("bad.svg").write_text("<svg")
    with pytest.raises(InputError, match=message):
        card("**a**", theme=path)


@given(
    key=st.sampled_from(["base", "text", "font", "font_dir", "logo", "format"]),
    value=st.text('#f0rgb(,)%./\\~"\n é\x00', max_size=12)
    | st.sampled_from(["x" * 300, "x" * 300 + ".ttf", "\\u0000", "."]),
)
def test_no_value_gives_a_crash(theme, key, value):
    lines = {"base": '"poster"', key: f'"{value}"'}
    with suppress(PhraselightError), warnings.catch_warnings(action="ignore"):
        load_theme(theme("\n".join(f"{name} = {text}" for name, text in lines.items())))
