import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from phraselight import card
from phraselight.errors import InputError
from phraselight.themes.theme import THEMES
from tests.cards.looking import families, lines, pixels, scene, share_of

SMALL = (300, 300)
UNASSIGNED = "\u0378"


@pytest.fixture
def blocks(tmp_path):
    """A font named Blocks, which draws two characters as squares."""
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in [(50, 700), (750, 700), (750, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord("x"): "block", ord(UNASSIGNED): "block"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "block": (800, 50)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path := tmp_path / "blocks.ttf")
    return path


def on_this_system(text, **options):
    try:
        return card(text, size=SMALL, **options)
    except InputError as error:
        if "no font has" not in str(error):
            raise
        pytest.skip(f"needs a system font for {text}")


def test_a_font_is_taken_by_its_file_or_by_its_name_and_folder(blocks):
    by_file = card("**xx** x", theme="keynote", size=SMALL, font=blocks)
    by_name = card("**xx** x", theme="keynote", size=SMALL, font="blocks", font_dir=blocks.parent)
    assert {run.fonts[0] for run in scene(by_file).runs()} == {"Blocks"}
    assert share_of(by_file, THEMES["keynote"].accent) > 0.03
    assert (pixels(by_file) == pixels(by_name)).all()


def test_a_packaged_font_stands_in_for_letters_that_the_theme_lacks():
    assert families(card("**Привет** there")) == {"Anton", "Inter"}


@pytest.mark.parametrize(
    "options", [{"text": f"**a**{UNASSIGNED}"}, {"text": "**a**", "by": UNASSIGNED}]
)
def test_a_character_that_no_font_has_is_named(options):
    with pytest.raises(InputError, match=r"no font has the character .*U\+0378.*`font_dir`"):
        card(**options)


def test_a_font_folder_can_supply_a_missing_character(blocks):
    assert "Blocks" in families(card(f"**a** {UNASSIGNED}", font_dir=blocks.parent))


def test_emoji_are_drawn_in_color_and_inside_the_margins():
    picture = pixels(on_this_system("**🍀**", theme="keynote"))
    green = picture[..., 1] > picture[..., [0, 2]].max(axis=2) + 40
    if not green.any() and picture.max() > 200:
        pytest.skip("needs a colour emoji font")
    assert green.sum() == green[15:-15, 15:-15].sum() > 500


def test_arabic_starts_from_the_right():
    picture = pixels(on_this_system("**مرحبا** بكم", theme="marker"))
    marked = (picture == tuple(bytes.fromhex(THEMES["marker"].accent[1:]))).all(axis=2)
    assert marked.nonzero()[1].max() > 265


def test_chinese_wraps_without_spaces_and_never_before_a_stop():
    found = lines(on_this_system("慢慢走，**看风景**，路还很长，天还很亮。", theme="editorial"))
    assert len(found) > 1
    assert not any(line[0] in "，。" for line in found)


def test_an_unknown_font_gets_a_suggestion():
    with pytest.raises(InputError, match=r'no font "Fraunce"\. Did you mean "Fraunces"'):
        card("**a**", font="Fraunce")


def test_bad_font_files_and_folders_are_named(tmp_path, blocks):
    blocks.write_bytes(blocks.read_bytes()[:60])
    with pytest.raises(InputError, match=r"blocks\.ttf is not a font"):
        card("**a**", font=blocks)
    with pytest.raises(InputError, match="there is no file"):
        card("**a**", font=tmp_path / "gone.otf")
    with pytest.raises(InputError, match="there is no folder"):
        card("**a**", font_dir=tmp_path / "gone")
