"""The texts and targets of the bundled emphasis models' recipe."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from phraselight import Emphasizer
from phraselight.research.emphasis.lessons import LABELS, Folders, linked, taught
from phraselight.research.emphasis.manuals import read_manual
from phraselight.training.labelled import LabelledText

STORED = Path(__file__).parents[1] / "stored" / "emphasis"
PAGE = """
<h1>A heading is <em>not</em> a sentence of prose.</h1>
<p>The lamp must <em>not</em> be left
on overnight. It has a <strong>dimmer switch</strong> at the back.</p>
<p><strong>Note</strong> that a label at the start is left out.</p>
<p>So is a sentence that has <code>code</code> in it.</p>
<p>And one that has a <em class="replaceable">parameter</em> in it.</p>
<p>A plain sentence is kept without marks.</p>
"""


def test_a_manual_gives_its_prose_with_its_marks(tmp_path):
    (tmp_path / "page.html").write_text(PAGE)
    found = [[text[a:b] for a, b in spans] or text for text, spans in read_manual(tmp_path)]
    assert found == [["not"], ["dimmer switch"], "A plain sentence is kept without marks."]


def test_a_target_is_the_weighted_mean_of_labels_and_teachers(tmp_path):
    shutil.copytree(STORED / "format-2", tmp_path / "numbers")
    text = LabelledText(("We", "keep", "12", "lamps"), (0, 0, 0, 1))
    (lesson,) = taught([text], {LABELS: 3, "numbers": 1}, Folders(tmp_path, tmp_path, tmp_path))
    scores = Emphasizer(tmp_path / "numbers").score_tokens(text.tokens)
    assert lesson.shares == pytest.approx(np.average([text.shares, scores], 0, [3, 1]))


def test_a_texts_own_links_move_the_parsers():
    finder = SimpleNamespace(links=lambda texts: [[0.0, 1.0, 0.5]] * len(texts))
    texts = [LabelledText(tuple("abc"), (), links=links) for links in [(), (None, None, 1)]]
    assert [text.links for text in linked(texts, finder, own=0.5)] == [(0, 1, 0.5), (0, 1, 0.75)]
