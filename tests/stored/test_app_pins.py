"""A stored pin stays on its word, though text that was counted before it is now left out."""

import pytest
from pptx import Presentation

from phraselight.app.migration.words import upgraded
from tests.documents.samples import saved


def deck():
    slides = Presentation()
    shapes = slides.slides.add_slide(slides.slide_layouts[6]).shapes
    for text, left in [("old bread", -900), ("fresh bread", 0)]:
        shapes.add_textbox(left, 0, 500, 500).text_frame.text = text
    return saved(slides)


@pytest.mark.parametrize(
    ("name", "content"),
    [("deck.pptx", deck), ("note.md", lambda: b"We bake %%old bread%% fresh bread")],
)
def test_a_pin_after_newly_hidden_text_keeps_its_word(tmp_path, name, content):
    (tmp_path / name).write_bytes(content())
    record = {"source": name, "steps": [{"type": "pin", "words": ["old#1", "bread#2"]}]}
    assert upgraded(record, tmp_path)[0]["words"] == ["bread#1"]
