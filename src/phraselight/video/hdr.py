"""Captions' colours on an HDR picture, where the same numbers would glare.

ITU-R BT.2408 puts the white of graphics at 203 cd/m², which is 75% in HLG and 58% in PQ.
"""

from dataclasses import replace
from math import log, sqrt
from typing import Any

from phraselight.documents.options import Options
from phraselight.text.colors import parse_color, to_linear
from phraselight.themes.frames import Frame
from phraselight.video.picture import UNTAGGED, Picture

_TO_BT2020 = ((0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.0880, 0.8956))
_COLORS = ("color", "text_color", "spoken_color", "outline_color")


def to_sdr(picture: Picture) -> list[str]:
    """ffmpeg's filters that tone-map an HDR picture to sRGB. Missing tags are taken as BT.2020."""
    if not picture.hdr:
        return []
    matrix = "bt2020nc" if picture.matrix == UNTAGGED else picture.matrix
    primaries = "bt2020" if picture.primaries == UNTAGGED else picture.primaries
    return [
        f"setparams=colorspace={matrix}:color_primaries={primaries}:color_trc={picture.transfer}",
        "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709",
        "tonemap=mobius:0.8:desat=0,zscale=t=iec61966-2-1",
    ]


def for_hdr(options: Options, frame: Frame, transfer: str) -> Options:
    """The options, with each colour of the look encoded for the picture's transfer function."""
    look = options.caption_look(frame)
    colors: dict[str, Any] = {name: _hdr_color(getattr(look, name), transfer) for name in _COLORS}
    return replace(options, **colors)


def _hdr_color(color: str, transfer: str) -> str:
    light = [to_linear(level / 255) for level in parse_color(color)]
    wide = (sum(a * b for a, b in zip(row, light, strict=True)) for row in _TO_BT2020)
    return "#" + bytes(round(255 * (_pq if transfer == "pq" else _hlg)(x)) for x in wide).hex()


def _hlg(light: float) -> float:
    scene = 0.265 * light
    return sqrt(3 * scene) if scene <= 1 / 12 else 0.1788 * log(12 * scene - 0.2847) + 0.5599


def _pq(light: float) -> float:
    power = (0.0203 * light) ** 0.1593
    return float(((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.8438)
