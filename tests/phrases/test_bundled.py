"""The encoders that ship, on their real weights."""

import shutil

import numpy as np
import pytest

from phraselight import embed
from phraselight.errors import MissingExtraError, ModelError, UsageError
from phraselight.phrases.items import collect
from phraselight.phrases.views.catalog import SIGLIP
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.encoders import bundled
from phraselight.phrases.views.options import EmbedOptions
from phraselight.runtime.revision import revision
from phraselight.runtime.vocabulary import load_vocabulary
from phraselight.runtime.workers import Workers

NAMES = ["Lisbon", "mango", "Serena Williams", "ibuprofen"]
QUERIES = ["how do I reset my password", "cheap flights to Rome in March"]
GERMAN = ["Wie kann ich mein Passwort ändern?", "Die Lieferung kam viel zu spät an"]


def fitted(phrases, by="auto", **columns):
    return Embedder.of(by).fitted(collect(phrases, **columns))


def described(phrases):
    items = collect(phrases)
    found = fitted(phrases).embed(items, Workers())
    return [vectors[items.rows] for vectors in found.vectors], found.fills[items.rows]


@pytest.mark.parametrize(("language", "width"), [("en", 512), ("de", 384)])
def test_a_vector_is_the_same_in_any_list(language, width):
    phrases = [*NAMES, *QUERIES, *GERMAN, *(f"size {n} shoes" for n in range(150)), "sea " * 2000]
    together = embed(phrases, by="auto", language=language)
    assert together.shape == (len(phrases), width)
    for row in (0, 2, 4, 7, 100, -1):
        alone = embed([phrases[row]], by="auto", language=language)
        np.testing.assert_array_equal(alone[0], together[row])


def test_german_reads_alike_in_capitals_and_without_any():
    typed, lower, upper = embed(["Wetter", "wetter", "WETTER"], by="auto", language="de")
    np.testing.assert_array_equal(lower, upper)
    assert typed @ lower > 0.9


def test_the_english_topic_is_minilms(real_views):
    phrases = [*NAMES, *QUERIES]
    ours = embed(phrases, by="auto")[:, -384:]
    cosines = (ours * embed(phrases, by="topic")).sum(1) / np.linalg.norm(ours, axis=1)
    assert cosines.min() > 0.97


def test_the_head_knows_what_kind_of_thing_a_name_is():
    (kinds, topics), fills = described(["Paris", "Victor Hugo", "Osaka", "Haruki Murakami", "plum"])
    assert topics[2] @ topics[3] > topics[1] @ topics[2]
    assert (kinds @ kinds.T - np.eye(5)).argmax(1)[:4].tolist() == [2, 3, 0, 1]
    assert fills.words[[0, 2, 4], 0].tolist() == ["cities", "cities", "fruits"]
    assert (np.diff(fills.probabilities) <= 0).all()


@pytest.mark.parametrize(
    "phrases",
    [
        ("Mein Paket ist nicht angekommen", "Das Essen war köstlich"),
        ("Моя посылка не пришла", "Еда была очень вкусной"),
        ("لم يصل الطرد الخاص بي", "كان الطعام لذيذا"),
        ("荷物が届いていません", "料理はとてもおいしかった"),
        ("我的包裹还没有到", "饭菜很好吃"),
        ("พัสดุของฉันยังมาไม่ถึง", "อาหารอร่อยมาก"),
        ("मेरा पार्सल नहीं आया", "खाना बहुत स्वादिष्ट था"),
    ],
)
def test_a_phrase_lies_near_its_translation(phrases):
    english = ["My parcel has not arrived", "The food was delicious"]
    cosines = embed(phrases, by="auto") @ embed(english, by="auto", language="fr").T
    assert cosines.diagonal().min() > 0.5
    assert np.fliplr(cosines).diagonal().max() < 0.25


@pytest.mark.parametrize("by", ["auto", "best"])
def test_kind_fades_as_phrases_grow_and_another_language_gets_the_multilingual_encoder(by):
    names, middling = fitted(NAMES, by), fitted(["red wool scarf"], by)
    assert [view.name for view in names.views] == ["kind", "topic"] + ["visual"] * (by == "best")
    assert 0 < middling.weights[0] < names.weights[0]
    assert [view.name for view in fitted(QUERIES, by).views] == ["topic"]
    german = fitted(GERMAN, by)
    assert (german.language, german.views[0].models) == ("de", [bundled.MULTILINGUAL])


def test_best_leans_more_on_the_kind_of_longer_names_whatever_their_case():
    things, people = ["oak", "heron"], ["Ada Lovelace", "Alan Turing"]
    assert fitted(things, "best").weights[0] < fitted(people, "best").weights[0]
    assert fitted([name.lower() for name in people], "best") == fitted(people, "best")


def test_siglip_reads_the_text_only_of_english_names_that_are_clustered_or_have_pictures():
    def names(embedder):
        return [view.name for view in embedder.views]

    best, with_pictures = Embedder.of("best"), EmbedOptions().embedder(pictures=True)
    assert names(best.fitted(collect(NAMES), clustering=False)) == ["kind", "topic"]
    assert names(best.for_language(NAMES)) == ["kind", "topic"]
    assert names(with_pictures.fitted(collect(QUERIES))) == ["picture", "topic", "visual"]
    assert names(with_pictures.fitted(collect(GERMAN))) == ["picture", "topic"]
    assert [view.models for view in with_pictures.views].count([SIGLIP]) == 2


def test_views_that_were_named_are_not_changed_to_suit_a_list():
    assert fitted(GERMAN, "kind+topic").views == Embedder.of("kind+topic").views
    assert [view.name for view in fitted(QUERIES, "auto+spelling").views] == ["spelling", "topic"]
    assert len(fitted(QUERIES, "best", contexts=["a", "b"]).views) == 2


def test_auto_and_spelling_need_no_extra(monkeypatch):
    monkeypatch.setattr("phraselight.errors.find_spec", lambda _: None)
    np.testing.assert_array_equal(embed(NAMES), embed(NAMES, by="auto"))
    assert embed(NAMES, by="auto+spelling", device="cuda").any(1).all()
    with pytest.raises(MissingExtraError, match="by best needs the models extra"):
        embed(NAMES, by="best")


@pytest.mark.parametrize(
    "options",
    [{"by": "auto+best"}, {"by": "auto=x/y"}, {"language": "klingon"}, {"device": "gpu"}],
)
def test_a_wrong_call_is_refused(options):
    with pytest.raises(UsageError):
        embed(NAMES, **{"by": "auto"} | options)


def test_the_command_says_which_language_it_found(cli, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(GERMAN), encoding="utf-8")
    command = ("embed", tmp_path / "in.txt", "-o", tmp_path / "out.npy", "--by", "auto")
    assert "language de" in cli(*command).err
    assert "512 numbers" in cli(*command, "--language", "en").err


@pytest.mark.parametrize("model", [bundled.ENGLISH, bundled.MULTILINGUAL])
def test_the_digest_is_that_of_the_files_that_ship(model):
    folder = bundled.folder_of(model)
    own = load_vocabulary(folder / bundled.VOCABULARY)
    expected = revision(folder / bundled.GRAPH)[:20] + own.digest[:20]
    assert bundled.bundled_digest(model) == expected


def test_a_damaged_install_is_named(tmp_path):
    shutil.copytree(bundled.folder_of(bundled.ENGLISH), tmp_path, dirs_exist_ok=True)
    (tmp_path / bundled.GRAPH).write_text("cut short")
    with pytest.raises(ModelError, match="Install Phraselight again"):
        bundled.BundledEncoder(tmp_path)
