"""Each view against the plain use of the library that it rests on."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from safetensors.torch import load_file

from phraselight import embed
from phraselight.errors import InputError, ModelError, UsageError
from phraselight.phrases.items import collect
from phraselight.phrases.views.catalog import choose_views
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.encoders.encoder import WORD, Encoded, Fills, Text
from phraselight.phrases.views.encoders.running import EncoderSpec
from phraselight.runtime.workers import Workers
from tests.tiny_picture_models import CLIP_IMAGE_WIDTH, CLIP_TEXT_WIDTH

PHRASES = ["quiet garden", "the sea", "bright lamps in your garden"]


def unit(state):
    return (state / state.norm()).detach().numpy()


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, atol=2e-5)


def run(kind, folder, text, **options):
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    return kind.from_pretrained(folder)(**inputs, **options), inputs["input_ids"][0]


def test_topic_is_the_mean_of_the_last_layer(tiny):
    vectors = embed(PHRASES, by=f"topic={tiny('mpnet')}")
    assert vectors.dtype == np.float32
    for phrase, vector in zip(PHRASES, vectors, strict=True):
        output, _ = run(transformers.AutoModel, tiny("mpnet"), phrase)
        same(vector, unit(output.last_hidden_state[0].mean(0)))


@pytest.mark.parametrize("name", ["bert", "distilbert", "roberta", "mpnet"])
@pytest.mark.parametrize("context", ["", "We keep a garden."])
def test_kind_is_the_state_at_the_blank_with_its_likeliest_words(tiny, name, context):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny(name))
    # The published RoBERTa's mask swallows the space before it.
    prompt = f"{context}{tokenizer.mask_token} such as {PHRASES[0]}."
    output, ids = run(
        transformers.AutoModelForMaskedLM, tiny(name), prompt, output_hidden_states=True
    )
    blank = ids.tolist().index(tokenizer.mask_token_id)
    items = collect([PHRASES[0], "sea garden"], contexts=[context] * 2)
    found = Embedder(choose_views(f"kind={tiny(name)}")).embed(items, Workers())
    same(found.vectors[0][0], unit(output.hidden_states[-1][0, blank]))
    best = output.logits[0, blank].softmax(-1).topk(10)
    same(found.fills.probabilities[0], best.values.detach())


def test_words_for_the_blank_keep_their_script_and_length_through_the_cache(tiny, monkeypatch):
    words = ["достопримечательности", "都市", *"abcdefgh"]

    def encode(texts):
        fills = Fills(np.array([words] * len(texts), WORD), np.full((len(texts), 10), 0.1))
        return Encoded(np.ones((len(texts), 4), np.float32), fills)

    spec = EncoderSpec("blank", tiny("bert"))
    for load in (lambda *_: encode, None):
        monkeypatch.setattr(EncoderSpec, "load", load)
        found = spec.encode_texts([Text("", "sea", "")] * 2, Workers())
        assert found.fills.words.tolist() == [words] * 2
        assert found.vectors.tolist() == [[1] * 4] * 2


def test_a_users_mask_or_blank_is_text_and_a_long_phrase_keeps_its_blank(tiny):
    phrases = ["[MASK]", "[ mask ]", "___", "sea " * 500, "sea " * 600, "garden " * 500]
    vectors = embed(phrases, by=f"kind={tiny('bert')}", contexts=["a ___ " * 100] * 6)
    same(vectors[0], vectors[1])
    same(vectors[3], vectors[4])
    assert not np.allclose(vectors[3], vectors[5], atol=1e-6)


def test_the_bert_baseline_is_the_pooler_with_a_fixed_seed_where_none_was_trained(tiny):
    torch.manual_seed(0)
    output, _ = run(transformers.AutoModel, tiny("roberta"), PHRASES[0])
    torch.manual_seed(99)
    same(embed(PHRASES, by=f"roberta={tiny('roberta')}")[0], unit(output.pooler_output[0]))


def luke_state(folder, text, span):
    tokenizer = transformers.LukeTokenizer.from_pretrained(folder)
    inputs = tokenizer(text, entity_spans=[span], return_tensors="pt")
    return transformers.LukeModel.from_pretrained(folder)(**inputs).entity_last_hidden_state[0, 0]


def test_luke_is_the_state_of_the_phrase_as_an_entity(tiny):
    expected = luke_state(tiny("luke"), "the sea", (0, 7))
    same(embed(PHRASES, by=f"luke={tiny('luke')}")[1], unit(expected))


def test_uctopic_keeps_its_head_and_its_leading_space(tiny):
    weights = load_file(Path(tiny("uctopic"), "model.safetensors"))
    state = luke_state(tiny("uctopic"), " the sea", (0, 8))
    expected = torch.tanh(weights["mlp.dense.weight"] @ state + weights["mlp.dense.bias"])
    same(embed(PHRASES, by=f"uctopic={tiny('uctopic')}")[1], unit(expected))


def test_a_plain_luke_cannot_pass_for_uctopic(tiny):
    with pytest.raises(ModelError, match=r"no weights for mlp\.dense"):
        embed(PHRASES, by=f"uctopic={tiny('luke')}")


def test_clip_text_is_unprojected_and_its_prompt_ends_in_a_full_stop(tiny):
    output, _ = run(transformers.CLIPTextModel, tiny("clip"), "A photo of the sea.")
    vector = embed(PHRASES, by=f"clip-text={tiny('clip')}")[1]
    assert vector.shape == (CLIP_TEXT_WIDTH,)
    same(vector, unit(output.pooler_output[0]))


def test_siglip_gives_the_vectors_of_its_own_classes_padded_to_64_tokens(tiny, tmp_path):
    model = transformers.SiglipModel.from_pretrained(tiny("siglip"))
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny("siglip"))
    ids = tokenizer("A photo of the sea.", padding="max_length", return_tensors="pt")
    assert ids["input_ids"].shape == (1, 64)
    for view in ("visual", "clip-text"):
        vector = embed([*PHRASES, "sea " * 60], by=f"{view}={tiny('siglip')}")[1]
        same(vector, unit(model.get_text_features(**ids).pooler_output[0]))
    (picture := Image.linear_gradient("L").convert("RGB")).save(tmp_path / "a.png")
    processor = transformers.SiglipImageProcessorPil.from_pretrained(tiny("siglip"))
    expected = model.get_image_features(**processor(picture, return_tensors="pt")).pooler_output
    vector = embed(["x"], by=f"picture={tiny('siglip')}", pictures=[tmp_path / "a.png"])[0]
    same(vector, unit(expected[0]))


def test_a_prompt_over_77_tokens_is_cut_and_keeps_its_end_token(tiny):
    phrase = "sea " * 60
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny("clip"))
    ids = tokenizer(f"A photo of {phrase}.", verbose=False)["input_ids"]
    assert len(ids) > 77
    model = transformers.CLIPTextModel.from_pretrained(tiny("clip"))
    expected = model(torch.tensor([ids[:76] + ids[-1:]])).last_hidden_state[0, -1]
    same(embed([phrase], by=f"clip-text={tiny('clip')}")[0], unit(expected))


def test_a_contextual_prompt_holds_the_top_three_fills(tiny):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny("bert"))
    output, ids = run(transformers.AutoModelForMaskedLM, tiny("bert"), "the sea is a [MASK].")
    best = output.logits[0, ids.tolist().index(tokenizer.mask_token_id)].topk(3).indices
    words = ", ".join(tokenizer.decode([piece], skip_special_tokens=True) for piece in best)
    output, _ = run(transformers.CLIPTextModel, tiny("clip"), f"A photo of the sea, a {words}.")
    by = f"clip-text-contextual={tiny('clip')},{tiny('bert')}"
    same(embed(PHRASES, by=by)[1], unit(output.pooler_output[0]))


@pytest.mark.parametrize("name", ["vit", "dinov2", "clip"])
def test_a_picture_reads_the_same_however_it_was_saved(tiny, tmp_path, name):
    upright = Image.new("RGB", (32, 16), "white")
    upright.paste("black", (0, 0, 8, 16))
    turned = Image.Exif()
    turned[0x0112] = 6
    clear = Image.new("RGBA", upright.size, (0, 0, 0, 0))
    clear.paste("black", (0, 0, 8, 16))
    upright.save(tmp_path / "plain.png")
    upright.convert("L").save(tmp_path / "grey.png")
    upright.convert("CMYK").save(tmp_path / "print.tiff")
    upright.rotate(90, expand=True).save(tmp_path / "turned.png", exif=turned)
    clear.save(tmp_path / "clear.png")
    Image.new("RGB", (9000, 1), "red").save(tmp_path / "zz-other.png")
    paths = sorted(tmp_path.iterdir())
    vectors = embed(["x"] * 6, by=f"picture={tiny(name)}", pictures=paths)
    assert vectors.shape == (6, CLIP_IMAGE_WIDTH)
    same(vectors[1:5], vectors[[0] * 4])
    assert not np.allclose(vectors[5], vectors[0], atol=1e-3)


def test_a_changed_picture_is_encoded_again(tiny, tmp_path):
    vectors = []
    for colour in ("red", "blue"):
        Image.new("RGB", (16, 16), colour).save(tmp_path / "a.bmp")
        vectors.append(embed(["x"], by=f"picture={tiny('vit')}", pictures=[tmp_path / "a.bmp"]))
    assert not np.allclose(*vectors, atol=1e-3)


def test_every_bad_picture_is_reported_by_its_row(tiny, tmp_path):
    Image.new("RGB", (16, 16)).save(tmp_path / "good.png")
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "good.png").read_bytes()[:45])
    paths = [tmp_path / f"{name}.png" for name in ("good", "gone", "cut", "huge")]
    with pytest.raises(InputError) as raised:
        embed(list("abcde"), by=f"picture={tiny('vit')}", pictures=[*paths, None])
    lines = str(raised.value).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["row 2", "row 3", "row 4", "row 5"]
    for line, cause in zip(lines, ["no file", "damaged", "pixels", "no picture"], strict=True):
        assert cause in line


def test_each_distinct_phrase_is_encoded_once_and_a_second_run_loads_no_model(tiny, monkeypatch):
    seen, start = [], EncoderSpec.load

    def spying(encoder, device):
        work = start(encoder, device)
        return lambda inputs: seen.extend(inputs) or work(inputs)

    monkeypatch.setattr(EncoderSpec, "load", spying)
    first = embed(["sea", " sea", "", "lamps", "sea"], by=f"topic={tiny('bert')}")
    assert len(seen) == 2
    assert not first[2].any()
    np.testing.assert_array_equal(first[0], first[4])
    monkeypatch.setattr(EncoderSpec, "load", None)
    np.testing.assert_array_equal(embed(["lamps"], by=f"topic={tiny('bert')}")[0], first[3])


def test_a_vector_does_not_depend_on_its_list(tiny_views, monkeypatch, tmp_path):
    together = embed(PHRASES * 2, by=tiny_views)
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path))
    same(embed(PHRASES[1:2], by=tiny_views)[0], together[1])


@pytest.mark.parametrize(
    ("view", "name"),
    [
        ("kind", "vit"),
        ("topic", "vit"),
        ("topic", "clip"),
        ("clip-text", "bert"),
        ("clip-text", "vit"),
    ],
)
def test_the_wrong_kind_of_model_is_an_error(tiny, view, name):
    with pytest.raises(ModelError):
        embed(PHRASES, by=f"{view}={tiny(name)}")


@pytest.mark.parametrize(
    ("view", "name"), [("luke", "luke"), ("clip-text", "clip"), ("kind", "roberta")]
)
def test_a_tokenizer_without_its_vocabulary_is_never_used(tiny, tmp_path, view, name):
    folder = tmp_path / "model"
    shutil.copytree(tiny(name), folder, ignore=shutil.ignore_patterns("token*", "*vocab*"))
    with pytest.raises(ModelError, match="no vocabulary"):
        embed(PHRASES, by=f"{view}={folder}")


def test_a_full_gpu_is_named(tiny, monkeypatch):
    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    monkeypatch.setattr("phraselight.runtime.devices.for_inference", full)
    with pytest.raises(ModelError, match=r"out of memory.*cpu"):
        embed(PHRASES, by=f"topic={tiny('bert')}")


def test_a_missing_model_is_found_before_any_work(tiny, monkeypatch):
    monkeypatch.setattr(EncoderSpec, "load", None)
    with pytest.raises(ModelError, match=r"no model folder \./gone"):
        embed(PHRASES, by=f"kind={tiny('bert')}+topic=./gone")


@pytest.mark.parametrize(
    "options",
    [
        {"by": "picture"},
        {"by": "topic", "pictures": ["a.png"]},
        {"by": "topic", "contexts": ["a"]},
        {"steps": 3},
    ],
)
def test_an_option_that_no_view_would_use_is_refused(options):
    with pytest.raises(UsageError):
        embed(["a"], **options)
