import json
import os
import signal
import subprocess
import sys
from html.parser import HTMLParser
from types import SimpleNamespace

import diffusers
import numpy as np
import pytest
import torch
import transformers
from PIL import Image

from phraselight import Groups, PhraselightWarning, embed, group, imagine
from phraselight.pictures.diffusion import TRIES, Diffusion
from phraselight.pictures.generators import choose_generator
from tests.tiny_picture_models import CLIP_IMAGE_WIDTH, CLIP_TEXT_WIDTH

PHRASES = ["the sea", "a lamp", "my garden", "bread"]


@pytest.fixture
def settings(tiny):
    return {"generator": f"paper={tiny('generator')}", "steps": 2}


@pytest.fixture
def painted(monkeypatch):
    """The prompts and seeds that reach the pipeline."""
    calls, run = [], Diffusion._run

    def spying(painter, prompts, seed):
        calls.extend((prompt, seed) for prompt in prompts)
        return run(painter, prompts, seed)

    monkeypatch.setattr(Diffusion, "_run", spying)
    return calls


def pixels(pictures):
    return np.array([Image.open(picture.path) for picture in pictures], int)


def test_a_picture_is_what_the_papers_settings_give_in_diffusers(tiny, settings):
    pipeline = diffusers.StableDiffusionPipeline.from_pretrained(tiny("generator"))
    pipeline.scheduler = diffusers.EulerDiscreteScheduler.from_config(pipeline.scheduler.config)
    noise = torch.Generator().manual_seed(48763)
    expected = pipeline("A photo of the sea.", num_inference_steps=2, generator=noise).images[0]
    np.testing.assert_array_equal(pixels(imagine(["the sea"], **settings))[0], expected)


def test_a_picture_does_not_depend_on_its_place_or_batch(settings, monkeypatch, tmp_path):
    alone = pixels(imagine(PHRASES, **settings))
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path))
    batched = pixels(imagine(["new", *PHRASES[::-1]], batch_size=3, **settings))
    assert np.abs(batched[:0:-1] - alone).max() <= 1
    assert np.abs(alone[0] - alone[1]).max() > 1


@pytest.mark.parametrize("scheduler", ["EulerDiscreteScheduler", "LCMScheduler"])
def test_a_seed_gives_one_picture_in_every_precision(settings, scheduler):
    painter = Diffusion(choose_generator(settings["generator"], 2, None), "cpu")
    pipeline = painter._pipeline
    pipeline.scheduler = getattr(diffusers, scheduler).from_config(pipeline.scheduler.config)
    single = np.array(painter._run(["a"], 1).images[0], int)
    # Unlike float16, float64 draws other numbers from a seed on every release of torch.
    pipeline.to(torch.float64)
    assert np.abs(single - np.array(painter._run(["a"], 1).images[0])).max() <= 1


def test_only_missing_and_damaged_pictures_are_made(settings, painted):
    first = imagine([*PHRASES, "", "the  sea"], **settings)
    assert len(painted) == 4
    assert (first[4].path, first[5].path) == (None, first[0].path)
    content = first[0].path.read_bytes()
    first[0].path.write_bytes(content[:60] + b"x" + content[61:])
    first[1].path.write_bytes(b"")
    imagine(PHRASES, **settings)
    assert sorted(painted[4:]) == [("A photo of a lamp.", 48763), ("A photo of the sea.", 48763)]
    assert first[0].path.read_bytes() == content


@pytest.mark.parametrize("change", [{"seed": 1}, {"steps": 3}])
def test_other_settings_make_another_picture(settings, change):
    first, second = (pixels(imagine(["a"], **settings | more)) for more in ({}, change))
    assert (first != second).any()


def test_an_unknown_generator_is_not_run_with_the_pipelines_guidance_in_silence(tiny):
    with pytest.warns(PhraselightWarning, match="default guidance.*sd-turbo=MODEL"):
        imagine(["a"], generator=tiny("generator"), steps=1)


def test_look_joins_clips_unprojected_halves_raw_and_normalises_once(tiny, settings):
    model = transformers.CLIPModel.from_pretrained(tiny("clip"))
    ids = transformers.AutoTokenizer.from_pretrained(tiny("clip"))(["A photo of bread."])
    picture = Image.open(imagine(["bread"], **settings)[0].path)
    image = transformers.CLIPImageProcessorPil.from_pretrained(tiny("clip"))(picture)
    halves = (
        model.text_model(torch.tensor(ids["input_ids"])).pooler_output[0],
        model.vision_model(torch.tensor(np.array(image["pixel_values"]))).pooler_output[0],
    )
    expected = torch.cat(halves).detach()
    vector = embed(["bread"], by=f"look={tiny('clip')}", **settings)[0]
    assert vector.shape == (CLIP_TEXT_WIDTH + CLIP_IMAGE_WIDTH,)
    np.testing.assert_allclose(vector, expected / expected.norm(), atol=2e-5)


@pytest.fixture
def censor(monkeypatch, painted):
    """A checker that blocks bread always, and the sea on the first seed."""
    run = Diffusion._run

    def checked(painter, prompts, seed):
        output = run(painter, prompts, seed)
        flags = ["bread" in prompt or ("sea" in prompt and seed == 48763) for prompt in prompts]
        pairs = zip(output.images, flags, strict=True)
        output.images = [Image.new("RGB", image.size) if flag else image for image, flag in pairs]
        output.nsfw_content_detected = flags
        return output

    monkeypatch.setattr(Diffusion, "_run", checked)


def test_a_blocked_picture_is_retried_then_reported_and_never_black(
    tiny, settings, censor, painted
):
    with pytest.warns(PhraselightWarning, match='1 of 4 pictures: "A photo of bread."'):
        pictures = imagine(PHRASES, **settings)
    assert pictures[3].path is None
    assert pixels(pictures[:1]).any()
    assert [seed - 48763 for prompt, seed in painted if "bread" in prompt] == list(range(TRIES))
    made = len(painted)
    with pytest.warns(PhraselightWarning, match="bread"):
        vectors = embed(PHRASES, by=f"clip-image={tiny('clip')}", **settings)
    assert len(painted) == made
    mean = vectors[:3].mean(0)
    np.testing.assert_allclose(vectors[3], mean / np.linalg.norm(mean), atol=1e-3)


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
def test_a_blocked_phrase_is_assigned_alike_in_any_batch(tiny, settings, censor, tmp_path):
    group(PHRASES[:3], k=2, by=f"look={tiny('clip')}", **settings).save(tmp_path)
    alone, together = (Groups.load(tmp_path).assign(["bread", *more]) for more in ([], ["owl"]))
    assert (alone.labels[0], alone.fits[0]) == (together.labels[0], together.fits[0])


def test_an_overflow_in_float16_is_not_taken_for_a_refusal(settings, monkeypatch):
    painter, run = (
        Diffusion(choose_generator(settings["generator"], 2, None), "cpu"),
        Diffusion._run,
    )
    painter._pipeline.to(torch.float16)
    seeds = []

    def overflowing(painter, prompts, seed):
        seeds.append(seed)
        if painter._pipeline.dtype == torch.float16:
            return SimpleNamespace(images=[Image.new("RGB", (4, 4))])
        return run(painter, prompts, seed)

    monkeypatch.setattr(Diffusion, "_run", overflowing)
    assert painter.generate(["a"])[0].startswith(b"\x89PNG")
    assert seeds == [48763, 48763]


_KILLED_HALFWAY = """
import os, signal, sys
from phraselight import imagine, progress

def listener(label, done, total):
    if done == total // 2:
        os.kill(os.getpid(), signal.SIGKILL)

with progress.listening(listener):
    imagine(sys.argv[2:], generator=sys.argv[1], steps=2)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_run_resumes_to_the_same_pictures(settings, painted, monkeypatch, tmp_path):
    command = [sys.executable, "-c", _KILLED_HALFWAY, settings["generator"], *PHRASES]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    resumed = pixels(imagine(PHRASES, **settings))
    assert len(painted) == 2
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path))
    np.testing.assert_array_equal(resumed, pixels(imagine(PHRASES, **settings)))


def test_the_command_writes_pictures_an_index_and_a_sheet_of_plain_text(cli, settings, tmp_path):
    phrases = ["../up", "<script>x</script>", "海", "../up"]
    (tmp_path / "in.txt").write_text("\n".join(phrases), encoding="utf-8")
    flags = ("--generator", settings["generator"], "--steps", 2)
    result = cli("imagine", tmp_path / "in.txt", "-o", tmp_path / "out", *flags)
    assert result.code == 0
    assert "Time left" in result.err
    index = json.loads((tmp_path / "out" / "pictures-index.json").read_bytes())
    assert [entry["phrase"] for entry in index["pictures"]] == phrases[:3]
    assert {path.name for path in (tmp_path / "out").glob("*.png")} == {
        entry["file"] for entry in index["pictures"]
    }
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed((tmp_path / "out" / "contact-sheet.html").read_text(encoding="utf-8"))
    assert set(phrases) <= set(texts)


def test_a_folder_of_pictures_that_the_user_changed_is_replaced_only_by_force(
    cli, settings, tmp_path
):
    (tmp_path / "in.txt").write_text("Ｓea\n10⁶ stars", encoding="utf-8")
    command = ("imagine", tmp_path / "in.txt", "-o", tmp_path / "out", "--steps", 2)
    command += ("--generator", settings["generator"])
    assert cli(*command).code == cli(*command, "--seed", 1).code == 0
    index = json.loads((tmp_path / "out" / "pictures-index.json").read_bytes())
    assert [entry["phrase"] for entry in index["pictures"]] == ["Ｓea", "10⁶ stars"]
    retouched = tmp_path / "out" / index["pictures"][0]["file"]
    retouched.write_bytes(b"mine")
    refused = cli(*command, "--seed", 2)
    assert (refused.code, retouched.read_bytes()) == (1, b"mine")
    assert "--force" in refused.err
    assert "Pictures to make" not in refused.err
    assert cli(*command, "--force").code == 0
    assert retouched.read_bytes().startswith(b"\x89PNG")


def test_a_card_takes_an_imagined_background(cli, settings, painted, tmp_path):
    flags = ("--imagine", "--generator", settings["generator"], "--steps", 2)
    assert cli("card", "Go to the **sea**.", "-o", tmp_path / "card.png", *flags).code == 0
    assert [prompt for prompt, _ in painted] == ["A photo of sea."]
    assert (tmp_path / "card.png").is_file()


def test_clearing_the_cache_takes_only_what_was_cached(cli, tiny, settings, own_cache):
    embed(["a"], by=f"look={tiny('clip')}", **settings)
    (own_cache / "pictures" / "mine.png").write_bytes(b"x" * 300_000)
    (next(own_cache.glob("pictures/*/")) / "large.png").write_bytes(b"x" * 2_000_000)
    assert "pictures: 2.0 MB" in " ".join(cli("cache").out.split())
    assert cli("cache", "clear").code == 0
    assert [path.name for path in own_cache.rglob("*") if path.is_file()] == ["mine.png"]
