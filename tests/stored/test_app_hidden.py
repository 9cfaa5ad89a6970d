"""Work on documents in which release 0.1.0 counted hidden words when it named a pin."""

import json

import pytest
from pptx import Presentation

from tests.app.conftest import app  # noqa: F401
from tests.documents.samples import saved
from tests.documents.test_hidden import with_styles
from tests.documents.test_word import letter, paragraph, run

HIDDEN, SHOWN = "Old bread", "Rye bread and spelt bread"


def deck():
    slides = Presentation()
    for text in (HIDDEN, SHOWN):
        slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text = text
    slides.slides[0].element.set("show", "0")
    return saved(slides)


FILES = {
    "pptx": deck,
    "docx": lambda: letter(
        paragraph(run(HIDDEN), style="Note"), paragraph(run(SHOWN)), prepare=with_styles
    ),
    "html": lambda: f"<style>.a{{display:none}}</style><p class='a'>{HIDDEN}<p>{SHOWN}".encode(),
}


@pytest.mark.parametrize("ending", FILES)
def test_a_pin_stays_on_its_word(app, tmp_path, ending):  # noqa: F811
    work, source = "0123456789ab", f"ba9876543210.{ending}"
    (folder := tmp_path / "store/works" / work).mkdir(parents=True)
    (folder / source).write_bytes(FILES[ending]())
    steps = [
        {"type": "read", "setup": {}},
        {"type": "density", "value": 0.0},
        {"type": "pin", "words": ["Old#1", "bread#2"], "stressed": True},
    ]
    record = {"format": 1, "made_by": "phraselight 0.1.0", "name": f"a.{ending}", "digest": ""}
    record |= {"source": source, "kind": "words", "steps": steps, "position": 3, "revision": 3}
    (folder / "work.json").write_text(json.dumps(record))
    assert app.act(work, "open")["state"]["marks"] == ".+..."
