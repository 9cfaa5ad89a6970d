import pytest

from phraselight.errors import UsageError
from phraselight.text.colors import contrast, parse_color


@pytest.mark.parametrize("name", ["#FF8800", "ff8800", " f80 ", "rgb(255,136,0)", "#ff880080"])
def test_a_color_is_read_as_people_write_it(name):
    assert parse_color(name) == (255, 136, 0)


@pytest.mark.parametrize("name", ["", "reddish", "rgb(300,0,0)", "#ff880080"])
def test_anything_else_is_refused_and_so_is_a_clear_color_where_none_may_be(name):
    with pytest.raises(UsageError, match="there is no color"):
        parse_color(name, opaque=True)


def test_contrast_is_as_wcag_defines_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)
