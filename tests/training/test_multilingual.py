import json
import random
import shutil

import numpy as np
import pytest

from phraselight import Emphasizer
from phraselight.emphasis.manifest import describe
from phraselight.emphasis.scorer import load_scorer, model_folder
from phraselight.emphasis.transformer import load_pieces
from phraselight.errors import ModelError
from phraselight.runtime import vocabulary
from phraselight.training.export import export, restore
from phraselight.training.network import predict
from phraselight.training.pruning import keep_layers
from tests.tiny_emphasis import write_marked

BUNDLED = model_folder("multilingual")
TEXTS = [["Der", "Versand", "ist", "heute", "kostenlos", "."], ["今天", "全场", "半价", "。"]]


def test_words_of_any_script_reach_the_network_as_english_words_do():
    pieces = load_pieces(BUNDLED, describe(BUNDLED))
    (window,) = pieces.windows(["我", "的", "朋友", "。", "Anna", ","])
    spelt = [pieces.tokenizer.id_to_token(piece) for piece in window.ids[1:-1]]
    assert spelt == ["我", "的", "朋友", "。", "▁Anna", ","]
    assert window.cases[1:-1] == [1, 1, 1, 0, 2, 0]
    assert window.lengths[1:-1] == [3, 3, 6, 1, 4, 1]


def test_a_shared_vocabulary_is_not_saved_and_scores_as_the_network_did(tmp_path):
    network, pieces = restore(BUNDLED)
    whole = np.concatenate(predict(network, pieces, TEXTS))
    assert np.concatenate(load_scorer(BUNDLED).score(TEXTS)) == pytest.approx(whole, abs=0.05)

    keep_layers(network, 1)
    export(network, pieces, tmp_path, {}, int8=False, shared=vocabulary.load_vocabulary())
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 10_000_000
    expected = np.concatenate(predict(network, pieces, TEXTS))
    assert np.concatenate(load_scorer(tmp_path).score(TEXTS)) == pytest.approx(expected, abs=0.01)


def test_a_model_that_shares_another_vocabulary_is_refused(tmp_path):
    shutil.copytree(BUNDLED, tmp_path / "model")
    (tmp_path / "model/model.json").write_text(json.dumps(describe(BUNDLED) | {"vocabulary": "0"}))
    with pytest.raises(ModelError, match="vocabulary of another release"):
        Emphasizer(tmp_path / "model")


def test_a_users_own_model_named_multilingual_is_still_the_one_opened(
    teacher, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(teacher, "multilingual")
    assert Emphasizer("multilingual").score_tokens(["a"]) == Emphasizer(teacher).score_tokens(["a"])


def test_a_house_style_in_chinese_is_learnt_and_saved_whole(cli, tmp_path, monkeypatch):
    rng = random.Random(0)
    people = ["我们", "他们", "老师", "妈妈", "朋友", "孩子"]
    deeds = ["购买", "修理", "喜欢", "寻找", "需要"]
    things = ["电脑", "钢琴", "汽车", "手机", "家具"]
    lines = [f"**{a}**{b}{c}。" for a in people for b in deeds for c in things]
    source = write_marked(tmp_path / "style.md", rng.sample(lines, 70))
    result = cli("train", source, "-o", tmp_path / "model", "--epochs", 3, "--layers", 4)
    assert "Starting from the bundled multilingual model." in result.err

    new = ["医生", "使用", "相机", "。"]
    assert np.argmax(Emphasizer(BUNDLED).score_tokens(new)) != 0
    monkeypatch.delattr(vocabulary, "load_vocabulary")
    assert np.argmax(Emphasizer(tmp_path / "model").score_tokens(new)) == 0
    assert describe(tmp_path / "model")["languages"] == ["zh"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--shared-vocabulary"], "only for models made from"),
        (["--layers", 9], "has only 2 layers"),
    ],
)
def test_an_option_that_does_not_suit_the_encoder_is_refused(flags, message, kit, cli, tmp_path):
    result = cli("train", kit.voted, "-o", tmp_path / "model", "--base", kit.bert, *flags)
    assert (result.code, message in result.err) == (2, True)
