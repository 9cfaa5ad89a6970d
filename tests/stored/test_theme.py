from pathlib import Path

from phraselight import card
from tests.cards.looking import scene, share_of

FOLDER = Path(__file__).parent / "theme"


def test_a_theme_file_of_an_earlier_release_keeps_its_colors_fonts_and_logo():
    made = card("Rest is **work**", theme=FOLDER / "format-1.toml", size=(300, 300))
    styles = {(run.fonts[0], run.color) for run in scene(made).runs() if run.text.strip()}
    assert styles == {("Fraunces", "#fffff0"), ("Anton", "#f2c14e")}
    assert share_of(made, "#0f3b32") > 0.7
    assert scene(made).logo.logo.content == (FOLDER / "logo.svg").read_bytes().rstrip()
