import pytest

from phraselight.errors import UsageError
from phraselight.phrases.views.catalog import choose_views
from phraselight.pictures.generators import PAPER_SEED, choose_generator


def test_the_order_of_views_does_not_matter():
    assert choose_views("topic + kind") == choose_views("kind+topic")


def test_a_view_takes_its_own_models_even_from_a_folder_with_a_plus():
    topic, pair = sorted(choose_views("topic=models/a+b/v2+roberta-vit=x/r,x/v"), key=repr)[::-1]
    assert topic.models == ["models/a+b/v2"]
    assert pair.models == ["x/r", "x/v"]


def test_both_halves_of_look_use_the_one_model_named():
    assert [part.model for part in choose_views("look=x/clip")[0].parts] == ["x/clip"] * 2


@pytest.mark.parametrize("by", ["", "topik", "kind+", "kind,topic", "topic=", ["kind"]])
def test_a_wrong_view_is_refused(by):
    with pytest.raises(UsageError):
        choose_views(by)


@pytest.mark.parametrize(
    ("name", "steps", "guidance"),
    [
        (None, 50, 7.5),
        ("sd-turbo", 1, 0),
        ("stabilityai/sd-turbo", 1, 0),
        ("sdxs=./copy", 1, 0),
        ("lcm", 4, 8),
        ("someone/else", None, None),
    ],
)
def test_each_generator_has_its_own_settings(name, steps, guidance):
    generator = choose_generator(name, None, None)
    assert (generator.steps, generator.guidance, generator.seed) == (steps, guidance, PAPER_SEED)


@pytest.mark.parametrize(
    ("folder", "origin", "steps"),
    [
        ("SD-Turbo", "", 1),
        ("models--stabilityai--sd-turbo/snapshots/b261bac6", "", 1),
        ("mine", "SimianLuo/LCM_Dreamshaper_v7", 4),
        ("sd-turbo/mine", "", None),
    ],
)
def test_a_copy_of_a_presets_model_keeps_its_settings(tmp_path, folder, origin, steps):
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "model_index.json").write_text(f'{{"_name_or_path": "{origin}"}}')
    generator = choose_generator(str(tmp_path / folder), None, None)
    assert (generator.model, generator.steps) == (str(tmp_path / folder), steps)


def test_steps_and_a_seed_of_zero_override_a_preset():
    generator = choose_generator("lcm", 6, 0)
    assert (generator.steps, generator.guidance, generator.seed) == (6, 8, 0)


@pytest.mark.parametrize("call", [("turbo", None, None), (None, 0, None), (None, None, -1)])
def test_wrong_generator_settings_are_refused(call):
    with pytest.raises(UsageError):
        choose_generator(*call)
