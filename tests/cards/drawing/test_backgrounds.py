import io

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from phraselight import card
from phraselight.errors import InputError
from phraselight.themes.theme import THEMES
from tests.cards.looking import SIXTY, pixels, runs, scene

SIZE = (400, 400)
PHOTOS = {
    "white": np.full((400, 400, 3), 255),
    "yellow": np.full((400, 400, 3), (255, 240, 0)),
    "noise": np.random.default_rng(0).integers(0, 256, (400, 400, 3)),
}


def saved(tmp_path, levels):
    Image.fromarray(levels.astype(np.uint8)).save(path := tmp_path / "photo.png")
    return path


def luminance(levels):
    value = np.asarray(levels) / 255
    linear = np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def worst_contrast(made):
    """Between each run's colour and the brightest pixel along its line, in the PDF's photo."""
    photo = PdfReader(io.BytesIO(made.to("pdf"))).pages[0].images[0].image
    light, ratios = luminance(photo.convert("RGB")), []
    for line in scene(made).lines:
        for run in (
            run for p in line.segments if not p.highlight for run in p.runs if run.text.strip()
        ):
            behind = light[int(line.y - 0.7 * run.size) : int(line.y) + 1].max()
            ratios.append((luminance(list(bytes.fromhex(run.color[1:]))) + 0.05) / (behind + 0.05))
    return min(ratios)


@pytest.mark.parametrize("theme", [name for name, theme in THEMES.items() if theme.mark != "tile"])
@pytest.mark.parametrize("photo", PHOTOS)
def test_text_keeps_its_contrast_on_any_photo(tmp_path, theme, photo):
    background = saved(tmp_path, PHOTOS[photo])
    made = card(
        "Rest is part of the **work**", by="Us", theme=theme, size=SIZE, background=background
    )
    assert worst_contrast(made) >= 4.5


def test_a_png_is_shaded_as_a_pdf_is(tmp_path):
    made = card("Rest is **work**", size=SIZE, background=saved(tmp_path, PHOTOS["white"]))
    line = scene(made).lines[-1]
    color = list(bytes.fromhex(runs(line)[-1].color[1:]))
    beside = pixels(made)[int(line.y) - 5]
    assert (luminance(color) + 0.05) / (luminance(beside[2]) + 0.05) >= 4.5
    assert (beside == color).all(axis=1).any()


@pytest.mark.parametrize("text", ["**Begin**", SIXTY, SIXTY * 2])
def test_text_keeps_its_contrast_on_the_drawn_hills(text):
    assert worst_contrast(card(text, theme="photo", size=SIZE)) >= 4.5


def test_a_dark_photo_is_cropped_to_fill_and_left_unshaded(tmp_path):
    wide = np.full((100, 300, 3), (200, 0, 0))
    wide[:, 90:210] = (0, 40, 90)
    picture = pixels(card("**Begin**", size=SIZE, background=saved(tmp_path, wide)))
    assert (picture[[0, 0, -1, -1], [0, -1, 0, -1]] == (0, 40, 90)).all()


def test_a_photos_camera_data_is_left_out(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "Secret camera"
    Image.new("RGB", (40, 40)).save(tmp_path / "a.jpg", exif=exif, comment="Secret place")
    made = card("**Begin**", size=SIZE, background=tmp_path / "a.jpg")
    assert b"Secret" not in made.to("png") + made.to("pdf")


def test_a_file_that_is_no_picture_is_named(tmp_path):
    (tmp_path / "a.jpg").write_text("words")
    with pytest.raises(InputError, match=r"a\.jpg is not a picture"):
        card("**Begin**", background=tmp_path / "a.jpg")
