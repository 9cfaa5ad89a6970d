import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image

from phraselight.errors import InputError
from phraselight.files.images import open_picture


def saved(picture, format, **options):
    buffer = io.BytesIO()
    picture.save(buffer, format, **options)
    return buffer.getvalue()


@pytest.fixture
def reopen(tmp_path):
    def call(content, **options):
        path = tmp_path / "picture.png"
        path.write_bytes(content)
        return open_picture(path, **options)

    return call


@pytest.mark.parametrize(
    ("mode", "format"),
    [
        ("RGB", "JPEG"),
        ("RGB", "WEBP"),
        ("RGB", "BMP"),
        ("RGBA", "PNG"),
        ("L", "PNG"),
        ("LA", "PNG"),
        ("P", "GIF"),
        ("CMYK", "JPEG"),
        ("CMYK", "TIFF"),
    ],
)
def test_every_mode_gives_the_same_grey(reopen, mode, format):
    picture = reopen(saved(Image.new("RGB", (8, 8), (102, 102, 102)).convert(mode), format))
    assert picture.mode == "RGB"
    assert picture.getpixel((4, 4)) == pytest.approx((102, 102, 102), abs=2)


@pytest.mark.parametrize(
    ("level", "format"),
    [(np.uint16(102 * 257), "PNG"), (np.uint16(102 * 257), "TIFF"), (np.float32(0.4), "TIFF")],
)
def test_deep_greys_are_scaled_not_clipped(reopen, level, format):
    content = saved(Image.fromarray(np.full((4, 4), level)), format)
    assert reopen(content).getpixel((0, 0)) == (102, 102, 102)


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0}), ("I;16", {"transparency": 0})],
)
def test_transparency_is_laid_on_white_or_kept(reopen, mode, options):
    content = saved(Image.new(mode, (4, 4), 0), "PNG", **options)
    assert reopen(content).getpixel((0, 0)) == (255, 255, 255)
    assert reopen(content, keep_alpha=True).getpixel((0, 0))[3] == 0


def test_a_photo_taken_sideways_is_upright(reopen):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert reopen(saved(Image.new("RGB", (8, 4)), "JPEG", exif=exif)).size == (4, 8)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_an_enormous_picture_is_refused_from_its_header(reopen, side):
    content = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(InputError, match="more than 120,000,000 pixels"):
        reopen(content)


def test_postscript_is_not_opened(reopen):
    with pytest.raises(InputError, match="is not a picture"):
        reopen(saved(Image.new("RGB", (4, 4)), "EPS"))


def test_a_missing_picture_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.png: No such file"):
        open_picture(tmp_path / "gone.png")


@given(st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP"]), st.floats(0, 0.7))
def test_a_picture_cut_short_is_named(reopen, format, share):
    noise = np.random.default_rng(0).integers(0, 256, (32, 32, 3), dtype=np.uint8)
    content = saved(Image.fromarray(noise), format)
    with pytest.raises(InputError, match=r"picture\.png"):
        reopen(content[: int(len(content) * share)])
