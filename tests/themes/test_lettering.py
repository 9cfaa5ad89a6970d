import unicodedata

import pytest
import uharfbuzz as hb

from phraselight.themes.lettering import Lettering
from phraselight.themes.presets import PRESETS

DECOMPOSED = [unicodedata.normalize("NFD", text) for text in ("Việt", "한국", "أَحْمَد")]


def outlines(font, text):
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    assert all(glyph.codepoint for glyph in buffer.glyph_infos)
    return [font.get_glyph_extents(glyph.codepoint)[2:] for glyph in buffer.glyph_infos]


@pytest.mark.parametrize(
    "text", ["น้ำเย็น", "ນ້ຳ", "ខ្ញុំទៅមើល", "கொஞ்சம்", "ছোট", "നൌക", "කෝ", "ಕೋ", "क़िला", *DECOMPOSED]
)
def test_the_cut_down_font_shapes_text_as_the_whole_font_does(text):
    lettering = Lettering(PRESETS["plain"])
    piece = lettering.pieces(text, False)[0]
    if not piece.font:
        pytest.skip("needs a system font for this script")
    cut = hb.Font(hb.Face(piece.font.subset(1, 0.2)))
    whole = outlines(piece.font._shaper, piece.text)
    assert outlines(cut, piece.text) == [pytest.approx(size, abs=3) for size in whole]
