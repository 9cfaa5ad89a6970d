import pytest

from phraselight.training.augment import augmented
from phraselight.training.extra import barred_texts, extra_texts, unlabelled_texts
from phraselight.training.labelled import LabelledText, read_labelled
from tests.tiny_emphasis import run_with, write_marked, write_voted


def extras(run, texts, copies=3):
    return extra_texts(texts, copies, unlabelled_texts(run.settings), barred_texts(run), seed=0)


def joined(texts):
    return {" ".join(tokens) for tokens in texts}


@pytest.mark.parametrize("form", ["voted", "tokens only", "lines"])
def test_excluded_texts_and_versions_of_them_are_dropped(form, tmp_path):
    barred = ["Sail -LRB- far -RRB- now", "A well - worn path leads home at last", "Do n't wait"]
    exclude = write_voted(tmp_path / "exclude.txt", barred)
    if form == "tokens only":
        write_marked(
            exclude, ["\t".join(r.split("\t")[:2]) for r in exclude.read_text().split("\n")]
        )
    elif form == "lines":
        write_marked(
            exclude, ["Sail (far) now", "A well-worn path leads home at last", "Don't wait"]
        )
    versions = ["SAIL (FAR) NOW!", "They say a well-worn path leads home.", "Don’t wait."]
    source = write_marked(tmp_path / "more.txt", [*versions, "Owls sleep late", "owls sleep late."])
    kept = extras(run_with(unlabelled=(source,), exclude=(exclude,)), [])
    assert [tokens[:3] for tokens in kept] in (
        [("Owls", "sleep", "late")],
        [("owls", "sleep", "late")],
    )


def test_held_out_texts_are_never_taught(tmp_path):
    source = write_marked(tmp_path / "more.txt", ["Owls sleep late.", "Larks rise early."])
    held_out = [LabelledText(("Owls", "sleep", "late"), (1, 0, 0))]
    kept = extras(run_with(held_out=held_out, unlabelled=(source,)), [])
    assert joined(kept) == {"Larks rise early ."}


def test_a_training_text_that_is_also_excluded_gets_no_variants(kit, tmp_path):
    short = [text.tokens for text in read_labelled(kit.voted)]
    short.append(("Zebras", "keep", "golden", "lamps"))
    exclude = write_marked(tmp_path / "exclude.txt", ["Zebras keep golden lamps"])
    assert any("Zebras" in tokens for tokens in extras(run_with(), short))
    assert not any("Zebras" in t for t in extras(run_with(exclude=(exclude,)), short))


def test_the_limit_applies_to_each_source(tmp_path):
    sources = [write_marked(tmp_path / n, [f"{n} number {i}" for i in range(9)]) for n in "ab"]
    kept = extras(run_with(unlabelled=tuple(sources), unlabelled_limit=2), [])
    assert [tokens[0] for tokens in kept] == ["a", "a", "b", "b"]


def test_no_variant_of_a_slide_is_a_version_of_a_held_out_one(kit):
    slides = [text.tokens for text in read_labelled(kit.voted)]
    variant = extras(run_with(), slides, 2)[0]
    held_out = [LabelledText((*variant, "again"), (), genre="slides")]
    kept = extras(run_with(held_out=held_out), slides, 2)
    assert len(kept) > len(slides) and variant not in kept


def test_variants_are_seeded_new_and_made_of_known_words(kit):
    texts = [text.tokens for text in read_labelled(kit.voted)]
    texts += [("Hi",), ("Come", "early", ",", "stay", "for", "the", "music")]
    variants = list(augmented(texts, 3, seed=1))
    assert variants == list(augmented(texts, 3, seed=1)) != list(augmented(texts, 3, seed=2))
    assert len(joined(variants) - joined(texts)) > len(texts)
    known = {token.lower() for tokens in texts for token in tokens}
    assert {token.lower() for tokens in variants for token in tokens} <= known
