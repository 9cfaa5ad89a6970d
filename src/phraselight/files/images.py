"""Picture files, opened the way a viewer shows them."""

import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from phraselight.errors import InputError

MAX_PIXELS = 120_000_000

# Pillow hands some other formats, such as EPS, to an outside program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "ICO")


def open_picture(path: Path, *, keep_alpha: bool = False) -> Image.Image:
    """The picture, upright, as RGB with transparency laid on white, or as RGBA if `keep_alpha`."""
    try:
        # Opening warns of sizes that are checked here, and of damaged EXIF that does no harm.
        with warnings.catch_warnings(action="ignore"), _open(path) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise _too_large(path)
            ImageOps.exif_transpose(picture, in_place=True)
            return _to_color(_to_eight_bits(picture), keep_alpha)
    except Image.DecompressionBombError as error:
        raise _too_large(path) from error
    except UnidentifiedImageError as error:
        is_heic = path.suffix.lower() in (".heic", ".heif")
        fault = "is HEIC, which cannot be read" if is_heic else "is not a picture, or is damaged"
        raise InputError(f"{path} {fault}. Save it as PNG, JPEG or WebP.") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, OverflowError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from error
        raise InputError(f"{path} is damaged or cut short: {error}. Save it again.") from error


def _open(path: Path) -> Image.Image:
    Image.init()
    return Image.open(path, formats=[name for name in _FORMATS if name in Image.OPEN])


def _to_eight_bits(picture: Image.Image) -> Image.Image:
    """Scale deep greys down, which Pillow's own conversion would clip to white."""
    if not picture.mode.startswith(("I", "F")):
        return picture
    import numpy as np

    levels = np.nan_to_num(np.asarray(picture, dtype=np.float32))
    top = float(levels.max())
    if picture.mode.startswith("I;16"):
        white = 65535.0
    else:
        white = next((full for full in (1.0, 255.0, 65535.0) if top <= full), top)
    grey = Image.fromarray(np.rint(levels.clip(0) * (255 / white)).astype(np.uint8))
    if isinstance(clear := picture.info.get("transparency"), int):
        grey.putalpha(Image.fromarray(levels != clear).convert("L"))
    return grey


def _to_color(picture: Image.Image, keep_alpha: bool) -> Image.Image:
    if keep_alpha:
        return picture.convert("RGBA")
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    clear = picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(clear, mask=clear)
    return page


def _too_large(path: Path) -> InputError:
    return InputError(f"{path} has more than {MAX_PIXELS:,} pixels. Save a smaller copy.")
