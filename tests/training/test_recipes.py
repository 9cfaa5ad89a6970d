import json
import random

import pytest

from phraselight import Emphasizer
from phraselight.training.bilstm_recipes import BILSTMS
from phraselight.training.recipes import RECIPES, find_recipe
from tests.tiny_emphasis import marked_lines, write_marked


def options_for(name, kit, teacher):
    taken = find_recipe(name).options
    sources = {
        "base": kit.roberta if name.startswith("stand-in") else kit.bert,
        "teacher": teacher,
        "elmo": kit.elmo,
        "glove": kit.glove,
    }
    if name == "crf":
        return []
    flags = [part for key in sources if key in taken for part in (f"--{key}", sources[key])]
    if name in BILSTMS:
        epochs = 20 if "elmo" in taken else 12
        return [*flags, "--epochs", epochs, "--learning-rate", 0.01, "--layer-size", 64]
    return [*flags, "--epochs", 8, "--learning-rate", 0.01]


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_learns_saves_loads_and_reads_raw_text(name, kit, teacher, cli, tmp_path):
    folder = tmp_path / "model"
    result = cli(
        "train", kit.voted, "-o", folder, "--recipe", name, *options_for(name, kit, teacher)
    )
    assert result.code == 0, result.err
    assert result.out.startswith("Held-out score on short texts: ")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    manifest = json.loads((folder / "model.json").read_text())
    assert (manifest["recipe"], manifest.get("attention", False)) == (name, "attention" in name)

    model = Emphasizer(folder)
    lines = marked_lines(20, seed=1)
    results = model.emphasize_many((line.replace("*", "") for line in lines), top=1)
    right = [f"**{r.spans[0].text}**" in line for r, line in zip(results, lines, strict=True)]
    assert sum(right) >= 10, "guessing gives 3"

    raw = model.emphasize("Don’t pay $4.99 (50%!) for #café 🎉 at https://example.com/a?b=1")
    assert len(raw.words) == 9
    assert all(0 <= word.score <= 1 for word in raw.words)


@pytest.mark.parametrize(
    ("name", "size"),
    [("model-1", 16), ("model-2", 28), ("model-3", 44), ("model-4", 32), ("model-6", 60)],
)
def test_the_layer_is_as_wide_as_the_joined_features(name, size, kit, cli, tmp_path):
    """The paper's Table 1. Here BERT is 16 wide, the tags 12, and ELMo two mixes of 16."""
    flags = options_for(name, kit, None)[:-6]
    assert (
        cli("train", kit.voted, "-o", tmp_path, "--recipe", name, *flags, "--epochs", 1).code == 0
    )
    manifest = json.loads((tmp_path / "model.json").read_text())
    assert (manifest["layer_size"], manifest["learning_rate"]) == (size, 0.001)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--recipe", "model-7"], "Choose one of: finetune, distil"),
        (["--recipe", "model-4"], "needs --elmo"),
        (["--recipe", "dl-glove"], "needs --glove"),
        (["--recipe", "distil"], "needs --teacher"),
        (["--recipe", "crf", "--float32"], "does not take --float32"),
        (["--base", "a", "--start-from", "b"], "do not go together"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(flags, message, kit, cli, tmp_path):
    result = cli("train", kit.voted, "-o", tmp_path / "model", *flags)
    assert (result.code, message in result.err) == (2, True)
    assert not any(tmp_path.iterdir())


def test_a_folder_of_other_files_is_not_overwritten(kit, cli, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    result = cli("train", kit.voted, "-o", tmp_path, "--recipe", "crf")
    assert (result.code, "already holds other files" in result.err) == (1, True)


def test_an_ensemble_averages_models_of_different_kinds(kit, teacher, cli, tmp_path):
    cli("train", kit.voted, "-o", tmp_path, "--recipe", "crf")
    tokens = ["Bring", "home", "nine", "letters", "."]
    first, second = (Emphasizer(folder).score_tokens(tokens) for folder in (teacher, tmp_path))
    assert first != pytest.approx(second, abs=1e-3)
    assert Emphasizer([teacher, tmp_path]).score_tokens(tokens) == pytest.approx(
        [(a + b) / 2 for a, b in zip(first, second, strict=True)], abs=1e-6
    )


def test_a_model_can_learn_from_a_words_length_alone(kit, cli, tmp_path):
    # Every one of these words is the same unknown piece to the tiny tokenizer.
    rng = random.Random(0)
    lines = []
    for _ in range(120):
        words = ["".join(rng.choices("жщюя", k=size)) for size in (2, 3, 3, 4, 11)]
        lines.append(" ".join(rng.sample([*words[:-1], f"**{words[-1]}**"], 5)))
    data = write_marked(tmp_path / "lines.md", lines)
    flags = ["--base", kit.bert, "--epochs", 4, "--learning-rate", 0.01]
    assert cli("train", data, "-o", tmp_path / "model", *flags).code == 0
    model = Emphasizer(tmp_path / "model")
    for place in range(4):
        scores = model.score_tokens(["ж" * (10 if spot == place else 3) for spot in range(4)])
        assert scores.index(max(scores)) == place
