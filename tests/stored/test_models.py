import json
from pathlib import Path

import pytest

from phraselight import Emphasizer

FOLDER = Path(__file__).parent / "emphasis"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


# int8 arithmetic differs a little from one processor to another.
@pytest.mark.parametrize(
    ("kind", "tolerance"),
    [("transformer", 0.02), ("pruned", 0.02), ("format-2", 0.02), ("bilstm", 1e-4), ("crf", 1e-4)],
)
def test_a_model_saved_by_an_earlier_release_gives_the_same_answers(kind, tolerance, monkeypatch):
    # The BiLSTM names its GloVe file relative to this folder.
    monkeypatch.chdir(FOLDER)
    model = Emphasizer(kind)
    for text, scores in ANSWERS[kind].items():
        found = [word.score for word in model.emphasize(text).words]
        assert found == pytest.approx(scores, abs=tolerance)
    assert [span.text for span in model.emphasize(next(iter(ANSWERS[kind]))).spans] == ["nine"]
