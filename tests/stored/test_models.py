import json
from pathlib import Path

import pytest

from phraselight import Emphasizer
from phraselight.runtime.vocabulary import load_vocabulary

FOLDER = Path(__file__).parent / "emphasis"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


# int8 arithmetic differs a little from one processor to another.
@pytest.mark.parametrize(
    ("kind", "tolerance"),
    [
        *((kind, 0.02) for kind in ("transformer", "pruned", "format-2", "format-3")),
        *((kind, 1e-4) for kind in ("bilstm", "crf")),
    ],
)
def test_a_model_saved_by_an_earlier_release_gives_the_same_answers(kind, tolerance, monkeypatch):
    # The BiLSTM names its GloVe file relative to this folder.
    monkeypatch.chdir(FOLDER)
    model = Emphasizer(kind)
    for text, scores in ANSWERS[kind].items():
        found = [word.score for word in model.emphasize(text).words]
        assert found == pytest.approx(scores, abs=tolerance)
    assert [span.text for span in model.emphasize(next(iter(ANSWERS[kind]))).spans] == ["nine"]


def test_a_model_with_links_gives_the_same_scores_and_whole_terms():
    model = Emphasizer(FOLDER / "format-4")
    for text, scores in ANSWERS["format-4"].items():
        found = [word.score for word in model.emphasize(text).words]
        assert found == pytest.approx(scores, abs=0.02)
    spans = model.emphasize(next(iter(ANSWERS["format-4"])), top=1).spans
    assert [span.text for span in spans] == ["secret pianos"]


def test_the_vocabulary_that_saved_models_share_is_still_in_the_package():
    assert load_vocabulary().digest == "85efd5de0dcdc4eddfc3879ed82c73d7a7d0e48e"
