from pathlib import Path

import pytest
from PIL import Image

from phraselight.themes.theme import THEMES
from tests.cards.looking import pdf_texts

SMALL = ("--size", "200x200")


@pytest.fixture
def draw(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Image.new("RGB", (64, 64), (0, 60, 0)).save("in/green.png")

    def draw(sheet, *flags, output="out"):
        Path("in/posts.csv").write_text(sheet, encoding="utf-8")
        return cli("card", "-i", "in/posts.csv", "-o", output, *SMALL, *flags)

    return draw


def made():
    return sorted(p.relative_to("out").as_posix() for p in Path("out").rglob("*") if p.is_file())


def corner(name):
    return "#" + bytes(Image.open(f"out/{name}").convert("RGB").getpixel((0, 0))).hex()


def test_columns_set_their_own_row_and_flags_fill_the_blanks(draw):
    Path("in/brand.toml").write_text('base = "keynote"\nbackground = "#102030"')
    sheet = """Post;Theme;SIZE;Photo;File name
**one**; Marker ;300x150;;mon
**two**;;;green.png;week 1/tue.webp
**three**;brand.toml;;;
**four**;;;;fri.jpg
"""
    assert draw(sheet, "--theme", "labels").code == 0
    assert made() == ["003-three.png", "fri.jpg", "mon.png", "week 1/tue.webp"]
    pictures = [Image.open(f"out/{name}") for name in made()]
    assert [picture.format for picture in pictures] == ["PNG", "JPEG", "PNG", "WEBP"]
    assert [picture.width for picture in pictures] == [200, 200, 300, 200]
    assert (corner("mon.png"), corner("003-three.png")) == (THEMES["marker"].background, "#102030")
    assert pictures[1].getpixel((0, 0))[2] > 200
    assert pictures[3].getpixel((0, 0)) == pytest.approx((0, 60, 0), abs=3)


def test_a_deck_has_each_rows_subline_and_leaves_out_a_bad_row(draw):
    sheet = "text,subline,photo\n**one**,3 May,\n**two**,,lost.jpg\n**three**,,green.png\n"
    result = draw(sheet, "--subline", "@shop", output="deck.pdf")
    assert result.code == 1 and "line 3: cannot read" in result.err
    pages = pdf_texts(Path("deck.pdf").read_bytes())
    assert [" ".join(page.split()) for page in pages] == ["one 3 May", "three @shop"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("**b**,fancy,,,", "no theme"),
        ("**b**,,tall,,", "no size"),
        ("**b**,,,lost.jpg,", "cannot read"),
        ("**b**,,,posts.csv,", "not a picture"),
        ("**b**,,,,../b", "out of the output folder"),
        ("**b**,,,,/b", "out of the output folder"),
        ("**b**,,,,b.gif", "cannot be saved"),
        ("**b**,,,,CON", "cannot be called"),
        (f"{'x' * 2001},,,,", "limit of 2,000"),
    ],
)
def test_a_bad_row_is_reported_by_number_and_the_others_are_drawn(draw, row, cause):
    result = draw(f"text,theme,size,photo,file\n**a**,,,,\n{row}\n**c**,,,,\n")
    assert result.code == 1 and "1 of 3 rows" in result.err
    assert "posts.csv, line 3: " in result.err and cause in result.err
    assert made() == ["001-a.png", "003-c.png"]


@pytest.mark.parametrize("output", ["out", "out.pdf"])
def test_nothing_is_written_when_every_row_is_bad(draw, output):
    result = draw("text,photo\n**a**,lost.jpg\n", output=output)
    assert result.code == 1 and not Path(output).exists()


def test_two_rows_with_one_file_name_both_keep_their_card(draw):
    result = draw("text,file\n**a**,Same\n**b**,same.png\n")
    assert result.code == 0 and "line 3: an earlier row" in result.err
    assert made() == ["Same.png", "same-2.png"]


def test_a_card_does_not_replace_another_rows_photo(draw):
    result = draw("text,photo,file\n**a**,,green\n**b**,green.png,\n", output="in")
    assert result.code == 1 and "line 2" in result.err
    assert Image.open("in/green.png").size == (64, 64)


def test_a_column_that_was_meant_for_something_else_is_left_out(draw):
    result = draw("text,size,theme\n**a**,XL,Motivation\n**b**,S,Sport\n")
    assert result.code == 0 and result.err.count("is left out") == 2
    assert made() == ["001-a.png", "002-b.png"]
