import re
from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image

from phraselight import card

LOGO = """<?xml version="1.0"?>
<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<!-- secret comment --><?editor secret?>
<svg xmlns="&ns;" xmlns:ink="http://secret.example/" viewBox="0 0 9 9" ink:path="/home/secret">
  <title>secret</title><metadata>secret</metadata><ink:view name="secret"/>
  <style>/* secret */ #dot {{ fill: #ff0000 }}</style>
  <g id="secret-layer" data-name="secret"><rect id="dot" width="9" height="9"/></g>
  <g style="display:none"><text>secret</text></g>
  <image href="/home/secret/a.png" width="1" height="1"/>
  <image href="data:image/jpeg;base64,{}" width="1" height="1"/>
</svg>"""


def unpacked(svg):
    inner = [b64decode(found) for found in re.findall(rb"base64,([\w+/=]+)", svg)]
    return b"".join([svg, *map(unpacked, inner)])


def test_a_card_has_what_an_svg_logo_draws_and_nothing_else_of_it(tmp_path):
    Image.new("RGB", (2, 2)).save(photo := BytesIO(), "JPEG", comment="secret")
    (tmp_path / "logo.svg").write_text(LOGO.format(b64encode(photo.getvalue()).decode()))
    (theme := tmp_path / "brand.toml").write_text('base = "poster"\nlogo = "logo.svg"')
    made = card("**Go** on", theme=theme, size=(400, 400))
    assert b"secret" not in unpacked(made.to("svg")) + made.to("pdf")
    colors = Image.open(BytesIO(made.to("png"))).convert("RGB").getcolors(1 << 20)
    assert (255, 0, 0) in {color for _, color in colors}
