"""Corrections, and that they last."""

import numpy as np
import pytest

from phraselight import Groups, PhraselightWarning, group
from phraselight.errors import UsageError
from phraselight.phrases.groups.model import GroupModel
from tests.phrases.lists import ANSWERS, KEYWORDS, named, parts, rows

# All but two phrases that lie far enough from the rest to be strays.
PHRASES = [p for p in rows(KEYWORDS)[0] if p not in ("sun salutation steps", "remortgage deals")]
PHRASES += ["n/a", ""]
FIRSTS = [line.split("|")[0] for line in KEYWORDS.values()]


@pytest.fixture(scope="module")
def groups():
    found = group(PHRASES, k=6, other=True)
    for name, line in KEYWORDS.items():
        found = found.rename(found.labels[PHRASES.index(line.split("|")[0])], name.title())
    return found


def reopened(groups, folder):
    groups.save(folder)
    loaded = Groups.load(folder)
    assert loaded == groups
    assert (loaded.members(), loaded.summary()) == (groups.members(), groups.summary())
    return loaded


def test_a_move_changes_one_phrase_and_draws_its_like(groups, tmp_path):
    moved = groups.move("YOGA  mat", "dogs")
    changes = [
        (p, b) for p, a, b in zip(PHRASES, named(groups), named(moved), strict=True) if a != b
    ]
    assert changes == [("yoga mat", "Dogs")]
    (member,) = (member for member in moved.members() if member.moved)
    assert (member.fit, moved.names[member.next_group]) == (1, "Yoga")
    later = reopened(moved, tmp_path).assign(["yoga mat", "yoga mats", "yoga classes"])
    assert named(later) == ["Dogs", "Dogs", "Yoga"]


def test_a_new_name_makes_a_group_before_other_and_an_emptied_one_goes(groups):
    moved = groups.move(KEYWORDS["bread"].split("|"), "Baking")
    assert moved.names == (*(n for n in groups.names[:-1] if n != "Bread"), "Baking", "other")
    assert parts(moved, PHRASES) == parts(groups, PHRASES)
    assert named(moved.assign(["wholemeal loaf recipe"])) == ["Baking"]


def test_groups_that_were_all_made_by_moves_take_new_phrases():
    bread, dogs = (KEYWORDS[name].split("|") for name in ("bread", "dogs"))
    found = group(bread + dogs, k=2).move(bread, "A").move(dogs, "B")
    assert named(found.assign(["oven temperature", "kennels"])) == ["A", "B"]


def test_a_merged_group_draws_what_each_half_drew(groups, tmp_path):
    merged = groups.merge("Dogs", "Mortgages", name="Home")
    assert len(merged.names) == 6
    assert all(member.next_group != member.group for member in merged.members())
    later = reopened(merged, tmp_path).assign(["puppy toys", "mortgage broker", "laptop bag"])
    assert named(later) == ["Home", "Home", "Laptops"]


def test_a_split_undoes_a_merge_even_after_saving(groups, tmp_path):
    again = reopened(groups.merge("Dogs", "Bread"), tmp_path).split("Dogs")
    assert parts(again, PHRASES) == parts(groups, PHRASES)
    assert again.names[-1] == "other"
    assert again.assign(["rye flour"]).labels == (again.labels[PHRASES.index("no knead bread")],)


def test_a_new_topic_can_be_split_out_of_other_and_then_draws_its_own(groups, tmp_path):
    solar = ["solar panel grants", "solar panel cleaning", "solar panel installers"]
    chess = ["chess openings", "chess endgame puzzles", "learn chess"]
    later = reopened(groups.assign([*solar, *chess, "none"]).split("other"), tmp_path)
    assert parts(later, [*solar, *chess, "none"]) == set(map(frozenset, (solar, chess, ["none"])))
    assert later.assign(["solar panel fitting", "chess tactics"]).labels == later.labels[:4:3]


@pytest.mark.parametrize("options", [{"k": 6, "other": True}, {"into": list(KEYWORDS)}], ids=str)
def test_a_keep_changes_no_other_answer_and_a_move_only_its_like(options):
    found = group(PHRASES, **options)
    new = [*rows(ANSWERS)[0], "dog bed", "flight to oslo", "rye flour", "used laptops"]
    before, row = found.assign(new), PHRASES.index("yoga mat")
    there_and_back = found.move("yoga mat", found.labels[0]).move("yoga mat", found.labels[row])
    for kept in (found.keep("yoga mat"), found.move("yoga mat", found.labels[row]), there_and_back):
        assert kept.labels == found.labels
        assert kept.fits == (*found.fits[:row], 1, *found.fits[row + 1 :])
        assert (kept.assign(new).labels, kept.assign(new).fits) == (before.labels, before.fits)
    moved = found.move("yoga mat", found.labels[0]).assign(new)
    pairs = zip(moved.labels, before.labels, before.fits, strict=True)
    assert all(one == two for one, two, fit in pairs if fit > 0.1)


def test_regrouping_without_corrections_gives_what_grouping_does():
    assert group(PHRASES, k=3).regroup(k=7) == group(PHRASES, k=7)
    assert group(PHRASES).regroup(into=list(KEYWORDS)) == group(PHRASES, into=list(KEYWORDS))
    assert group(PHRASES, into=list(KEYWORDS)).regroup(k=4) == group(PHRASES, k=4)


def test_fewer_groups_than_the_user_made_keeps_them_all_and_says_so(groups):
    edited = groups.move("yoga mat", "Dogs").move("dog harness", "Shopping")
    with pytest.warns(PhraselightWarning, match="made 7 groups, not 3"):
        coarse = edited.regroup(k=3)
    for found in (coarse, edited.regroup(k=12)):
        names = dict(zip(PHRASES, named(found), strict=True))
        assert [names[p] for p in ("dog harness", "yoga mat", "n/a")] == [
            "Shopping",
            "Dogs",
            "other",
        ]
        assert set(edited.names) <= set(found.names)
    assert len(found.names) == 13


@pytest.mark.filterwarnings("error")
def test_corrections_go_into_a_codebook_and_come_out_again():
    found = group(PHRASES, k=6)
    dogs, flights, bread = (found.labels[PHRASES.index(p)] for p in ("dog harness", *FIRSTS[:2]))
    edited = found.move("yoga mat", dogs).merge(flights, bread)
    coded = edited.regroup(into="pets,travel,sport,money,computers")
    names = dict(zip(PHRASES, named(coded), strict=True))
    assert coded.names == ("pets", "travel", "sport", "money", "computers")
    assert (names["yoga mat"], names["yin yoga benefits"]) == ("pets", "sport")
    assert names[FIRSTS[0]] == names[FIRSTS[1]]
    names = dict(zip(PHRASES, named(coded.regroup(k=8)), strict=True))
    assert (names["yoga mat"], names[FIRSTS[0]]) == ("pets", names[FIRSTS[1]])


@pytest.mark.filterwarnings("error")
def test_adding_a_code_keeps_renamed_and_merged_codes():
    codes = list(KEYWORDS)
    found = group(PHRASES, into=codes[:-1]).rename("dogs", "Pets").merge("bread", "flights")
    again = found.move("yoga mat", "Pets").regroup(into=codes)
    assert again.names == ("bread", "mortgages", "Pets", "yoga", "laptops")
    assert named(again.assign(["yoga mat", "flight to oslo"])) == ["Pets", "bread"]


def test_a_renamed_code_with_no_phrases_outlives_the_codebook():
    dogs = KEYWORDS["dogs"].split("|") + KEYWORDS["bread"].split("|")
    found = group(dogs, into="dogs,bread,astronomy").rename("astronomy", "Stars")
    again = found.regroup(k=3, levels=2).regroup()
    assert (again.names[-1], again.sizes) == ("Stars", (8, 8, 0))
    assert again.assign(["dog bed"]).labels == again.labels[:1]


def test_a_named_group_that_no_code_has_stays_beside_the_codes(groups):
    with pytest.warns(PhraselightWarning, match='kept "Laptops" beside the codes'):
        coded = groups.regroup(into=list(KEYWORDS)[:-1])
    assert parts(coded, PHRASES) == parts(groups, PHRASES)


@pytest.mark.filterwarnings("error")
def test_when_corrections_join_two_groups_another_is_parted_to_make_up_k():
    vectors = np.eye(64)[np.arange(80) // 20] + np.random.default_rng(0).normal(0, 0.05, (80, 64))
    vectors[:40] += 2 * np.eye(64)[10]
    vectors[40:] += 9 * np.eye(64)[11]
    phrases = [f"phrase {n}" for n in range(80)]
    found = group(phrases, vectors=vectors, k=3)
    again = found.move(phrases[20:32], found.labels[0]).regroup(k=3)
    assert parts(again, phrases) == {
        frozenset(phrases[a:b]) for a, b in ((0, 40), (40, 60), (60, 80))
    }


def test_a_few_moves_teach_a_new_group_and_one_keep_moves_nothing():
    found = group(PHRASES, k=1).move(KEYWORDS["dogs"].split("|")[:4], "Dogs")
    assert {m.phrase for m in found.regroup().members("Dogs")} == set(KEYWORDS["dogs"].split("|"))
    found = group(PHRASES, k=6)
    assert found.keep("yoga mat").regroup().labels == found.labels
    moved = found.move("yoga mat", found.labels[0])
    assert moved.regroup().labels == moved.labels


def test_renames_moves_and_merges_need_no_model(groups, tmp_path, monkeypatch):
    loaded = reopened(groups, tmp_path)
    monkeypatch.setattr(GroupModel, "embed", None)
    loaded.rename(0, "First").move("yoga mat", 0).merge(1, 2).save(tmp_path)
    assert Groups.load(tmp_path).names[0] == "First"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda found: found.rename("Cats", "x"), "no group 'Cats'"),
        (lambda found: found.rename(7, "x"), "from 0 to 6"),
        (lambda found: found.rename("Dogs", "yoga"), "already a group"),
        (lambda found: found.rename(0, " "), "some text"),
        (lambda found: found.move("cat flap", 0), "with assign first"),
        (lambda found: found.merge(1, 1), "two or more different"),
        (lambda found: found.split("Dogs", 9), "9 groups of 8"),
        (lambda found: found.split("other"), "too few different phrases"),
    ],
)
def test_a_wrong_edit_is_refused(groups, edit, message):
    with pytest.raises(UsageError, match=message):
        edit(groups)
