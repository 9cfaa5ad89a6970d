import json
from pathlib import Path

import numpy as np
import pytest

from phraselight import Emphasizer
from phraselight.emphasis.manifest import describe
from phraselight.training.distil import student_texts, with_links
from phraselight.training.labelled import LabelledText, read_labelled
from phraselight.training.settings import Settings
from phraselight.training.train import train
from tests.tiny_emphasis import run_with, write_table, write_voted


@pytest.fixture(scope="module")
def slide_teachers(kit, tmp_path_factory):
    """Two models that have seen only slides, and disagree: one stresses lamps, the other love."""
    folders = []
    for word in ("lamps", "love"):
        folders.append(tmp_path_factory.mktemp(word))
        lines = [line.replace("*", "").replace(word, f"**{word}**") for line in kit.lines]
        data = write_voted(folders[-1].with_suffix(".txt"), lines, slides=True)
        train([data], folders[-1], "crf", Settings())
    return [str(folder) for folder in folders]


@pytest.fixture
def both_genres(kit, tmp_path):
    slides = write_voted(tmp_path / "slides.txt", kit.lines[:40], slides=True)
    return read_labelled(kit.voted)[40:] + read_labelled(slides)


def test_extra_texts_get_the_mean_of_the_teachers_scores(kit, teacher, cli, tmp_path):
    cli("train", kit.voted, "-o", tmp_path, "--recipe", "crf")
    slide = LabelledText(("Agenda", "today"), (1.0, 0.0), genre="slides")
    labelled = read_labelled(kit.voted)[:20]
    texts, notes = student_texts(
        run_with([*labelled, slide], teacher=(str(teacher), str(tmp_path)))
    )
    both = Emphasizer([teacher, tmp_path])
    taught = texts[len(labelled) : -1]
    assert len(taught) == notes["model_labelled"] > 20 and texts[-1] == slide
    for text in taught:
        assert text.shares == pytest.approx(both.score_tokens(text.tokens), abs=0.02)
    halfway = np.mean([labelled[0].shares, both.score_tokens(labelled[0].tokens)], axis=0)
    assert texts[0].shares == pytest.approx(halfway, abs=0.02)


def test_a_teacher_scores_only_its_own_genre(teacher, slide_teachers, both_genres):
    lamps, love = slide_teachers
    texts, _ = student_texts(run_with(both_genres, teacher=(str(teacher), lamps), start_from=love))
    models = {"short texts": Emphasizer(teacher), "slides": Emphasizer(slide_teachers)}
    checked = [text for text in texts if not text.ids]
    assert sum(text.genre == "slides" for text in checked) > 40
    for text in checked:
        assert text.shares == pytest.approx(models[text.genre].score_tokens(text.tokens), abs=0.02)
    slide = both_genres[-1]
    (taught,) = [text for text in texts if text.ids == slide.ids]
    scores = models["slides"].score_tokens(slide.tokens)
    assert taught.shares == pytest.approx(np.average([slide.shares, scores], 0, [1, 3]), abs=0.02)


def test_slides_keep_their_votes_if_no_model_has_seen_one(teacher, both_genres):
    run = run_with(both_genres, teacher=(str(teacher),), start_from=str(teacher))
    texts, _ = student_texts(run)
    assert [text for text in texts if text.genre == "slides"] == both_genres[40:]


def test_teachers_of_slides_score_short_texts_if_no_other_can(slide_teachers, both_genres):
    texts, _ = student_texts(run_with(both_genres[:40], teacher=tuple(slide_teachers)))
    expected = Emphasizer(slide_teachers).score_tokens(texts[-1].tokens)
    assert not texts[-1].ids and texts[-1].shares == pytest.approx(expected)


def test_the_manifest_counts_the_model_labelled_texts(kit, teacher, cli, tmp_path):
    flags = ["--recipe", "distil", "--teacher", teacher, "--start-from", teacher, "--epochs", 1]
    assert cli("train", kit.voted, "-o", tmp_path, *flags).code == 0
    manifest = json.loads((tmp_path / "model.json").read_text())
    assert manifest["model_labelled"] > 100
    assert manifest["teachers"] == [str(kit.roberta)]


def test_a_student_can_be_a_pruned_copy_of_its_teacher(kit, teacher, cli, tmp_path):
    flags = ["--recipe", "distil", "--teacher", teacher, "--start-from", teacher, "--epochs", 1]
    assert cli("train", kit.voted, "-o", tmp_path, *flags, "--prune", 0.75).code == 0
    before, after = (describe(f)["encoder"]["intermediate_size"] for f in (teacher, tmp_path))
    assert after == before / 4
    assert Emphasizer(tmp_path).emphasize("We keep 12 lamps", top=1).spans[0].text == "12"


def test_marks_come_first_the_teacher_ranks_the_rest_and_filler_stays_at_zero(teacher):
    tokens = ("We", "keep", "12", "lamps")
    marked = LabelledText(tokens, (0, 1, 0, 0), genre="marked texts")
    filler = LabelledText(tokens, (0, 0, 0, 0), genre="filler")
    texts, _ = student_texts(run_with([marked, filler], teacher=(str(teacher),), variants=0))
    assert np.argsort(texts[0].shares)[-2:].tolist() == [2, 1]
    assert texts[1:] == [filler]


def test_no_variants_are_made_of_a_genre_that_is_new_to_the_teachers(kit, teacher):
    marked = LabelledText(("Zebras", "keep", "golden", "lamps"), (1, 0, 0, 0), genre="marked texts")
    texts, notes = student_texts(
        run_with([marked, *read_labelled(kit.voted)], teacher=(str(teacher),))
    )
    assert notes["model_labelled"] > 100
    assert sum("Zebras" in text.tokens for text in texts) == 1


def test_a_teacher_that_knows_no_filler_gives_way_on_it(kit, teacher, tmp_path):
    rows = [("talk", line) for line in kit.lines] + [("filler", f"um {n} um") for n in range(80)]
    train([write_table(tmp_path / "lines.tsv", rows)], tmp_path / "knows", "crf", Settings())
    (more := tmp_path / "more.txt").write_text("um 120 um\nWe keep 120 lamps\n")
    run = run_with([], teacher=(str(teacher), str(tmp_path / "knows")), unlabelled=(more,))
    best = {text.tokens[0]: max(text.shares) for text in student_texts(run)[0]}
    assert max(Emphasizer(teacher).score_tokens(["um", "120", "um"])) > 0.4
    assert best["um"] < 0.15 and best["We"] > 0.4


def test_links_that_the_marks_leave_open_come_from_a_model_that_has_links():
    stored = Path(__file__).parents[1] / "stored" / "emphasis"
    tokens = ("We", "keep", "nine", "golden", "lamps", "today")
    given = [LabelledText(tokens, (0,) * 6, links=(None, 1, None, None, None, 0))]
    assert with_links(given, [str(stored / "format-3")]) == given
    (text,) = with_links(given, [str(stored / "format-3"), str(stored / "format-4")])
    assert [round(link) for link in text.links] == [0, 1, 0, 0, 1, 0]


def test_each_language_is_scored_by_the_teachers_that_know_it(teacher):
    multilingual = Path(__file__).parents[1] / "stored" / "emphasis" / "format-3"
    tokens = ("We", "keep", "golden", "lamps")
    given = [LabelledText(tokens, (0, 0, 0, 0), language=code) for code in ("en", "de")]
    texts, _ = student_texts(run_with(given, teacher=(str(multilingual), str(teacher)), variants=0))
    for text, model in zip(texts, (teacher, multilingual), strict=True):
        expected = np.array(Emphasizer(model).score_tokens(tokens)) / 2
        assert text.shares == pytest.approx(expected, abs=0.01)
