import numpy as np
import pytest
import torch
import transformers

from phraselight.emphasis.elbert import features
from phraselight.emphasis.elbert.bilstm import BiLstm
from phraselight.emphasis.elbert.crf import crf_features
from phraselight.emphasis.elbert.features import Feature, current_feature
from phraselight.emphasis.elbert.glove import read_glove
from phraselight.emphasis.elbert.tags import UNIVERSAL_TAGS, tag, universal
from phraselight.errors import ModelError
from tests.tiny_text_models import tiny_bert

TOKENS = ["Never", "stop", "zq", "."]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(tiny_bert(tmp_path_factory.mktemp("bert"), initializer_range=0.3))


def test_bert_features_are_means_of_the_second_last_layer(bert):
    inputs = transformers.AutoTokenizer.from_pretrained(bert)("Never stop zq.", return_tensors="pt")
    with torch.no_grad():
        output = transformers.AutoModel.from_pretrained(bert)(**inputs, output_hidden_states=True)
    states = output.hidden_states[-2][0].numpy()
    words, sentence = (
        current_feature(kind, bert).encode([["stop"] * 9, TOKENS])[1][:, 0]
        for kind in ("word", "sentence")
    )
    expected = [states[1], states[2], states[3:5].mean(0), states[5]]
    np.testing.assert_allclose(words, expected, atol=1e-5)
    np.testing.assert_allclose(sentence, [states.mean(0)] * 4, atol=1e-5)


def test_every_token_of_a_long_text_gets_a_vector(bert):
    (vectors,) = current_feature("word", bert).encode([TOKENS * 60])
    assert vectors.shape == (240, 1, 16)
    assert np.abs(vectors).sum(-1).min() > 0


def test_frozen_features_are_computed_once(bert, monkeypatch):
    word, sentence = current_feature("word", bert), current_feature("sentence", bert)
    expected = word.encode([TOKENS], keep=True), sentence.encode([TOKENS])
    monkeypatch.delattr(features._Encoder, "encode")
    found = word.encode([TOKENS], keep=True), sentence.encode([TOKENS], keep=True)
    np.testing.assert_array_equal(found, expected)


def test_features_from_a_changed_model_are_refused(bert):
    with pytest.raises(ModelError, match="has changed since"):
        Feature("word", bert, "an earlier revision").encode([TOKENS])


def test_raw_words_get_universal_tags_in_any_case():
    words = ["She", "quickly", "ate", "the", "12", "red", "apples", "and", "-LRB-", "!"]
    tags = ["PRON", "ADV", "VERB", "DET", "NUM", "ADJ", "NOUN", "CONJ", ".", "."]
    assert tag(words) == tag([word.upper() for word in words]) == tags
    assert [universal(name) for name in ("PRP$", "JJ|NN", "??")] == ["PRON", "ADJ", "X"]
    (one_hot,) = Feature("pos").encode([words])
    assert one_hot.shape == (10, 1, 12)
    assert [UNIVERSAL_TAGS[row.argmax()] for row in one_hot] == tags


def test_odd_tokens_each_get_a_tag():
    assert len(tag(["", " ", "a/b", "🎉", "\ud800", "two words"])) == 6


def test_the_crf_sees_a_word_and_its_neighbours():
    found = set(crf_features(["Buy", "iPhone15s"])[1])
    assert {"0:word=iphone15s", "0:end=15s", "0:shape=xXxxxxddx", "-1:VERB", "1:edge"} <= found


def test_glove_falls_back_to_lower_case_and_then_to_zeros(tmp_path):
    (tmp_path / "glove.txt").write_bytes(b"4 2\r\nsea 1 2\r\nSea 3 4\r\n( 5 6\r\n. . . 7 8\r\n")
    feature = current_feature("glove", str(tmp_path / "glove.txt"))
    (vectors,) = feature.encode([["Sea", "SEA", "-LRB-", ". . .", "land"]])
    assert vectors[:, 0].tolist() == [[3, 4], [1, 2], [5, 6], [7, 8], [0, 0]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a 1 2\nb 1", "line 2"),
        ("a 1 2\nb 1 nan", "line 2"),
        ("a b c", "line 1"),
        ("", "no vectors"),
    ],
)
def test_a_broken_glove_file_is_named_by_line(content, message, tmp_path):
    (tmp_path / "glove.txt").write_text(content)
    with pytest.raises(ModelError, match=message):
        read_glove(tmp_path / "glove.txt")


def test_the_network_equals_torchs_own_two_layer_bilstm():
    torch.manual_seed(0)
    network = BiLstm([(1, 6)], None, attention=False).eval()
    reference = torch.nn.LSTM(6, 3, num_layers=2, bidirectional=True)
    reference.load_state_dict(
        {
            name.replace("l0", f"l{depth}") + suffix: value
            for depth, layer in enumerate(network.layers)
            for lstm, suffix in zip(layer, ("", "_reverse"), strict=True)
            for name, value in lstm.state_dict().items()
        }
    )
    texts = [torch.randn(length, 1, 6) for length in (7, 2)]
    for text, scores in zip(texts, network.predict([[t.numpy()] for t in texts]), strict=True):
        expected = network.head(reference(text)[0]).softmax(-1)[:, 0, 1]
        np.testing.assert_allclose(scores, expected.detach(), atol=1e-5)


def test_attention_gives_padding_no_weight():
    torch.manual_seed(0)
    network = BiLstm([(3, 4)], None, attention=True).eval()
    short, long = ([torch.randn(length, 3, 4).numpy()] for length in (3, 9))
    np.testing.assert_allclose(network.predict([short, long])[0], network.predict([short])[0], 1e-5)
