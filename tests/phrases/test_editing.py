"""Corrections, and that they last."""

import pytest
from hypothesis import given, settings, strategies as st

from phraselight import Groups, group
from phraselight.errors import UsageError
from phraselight.phrases.groups.model import Model
from tests.phrases.lists import KEYWORDS, named, parts, rows

# All but two phrases that lie far enough from the rest to be strays.
PHRASES = [p for p in rows(KEYWORDS)[0] if p not in ("sun salutation steps", "remortgage deals")]
PHRASES += ["n/a", ""]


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


def test_regrouping_keeps_moves_names_and_other(groups):
    edited = groups.move("yoga mat", "Dogs").move("dog harness", "Shopping")
    for other_way in (edited.regroup(k=3), edited.regroup(detail="fine")):
        names = dict(zip(PHRASES, named(other_way), strict=True))
        assert (names["dog harness"], names["n/a"]) == ("Shopping", "other")
        assert any(names[phrase] == names["yoga mat"] for phrase in KEYWORDS["dogs"].split("|"))
    assert len(edited.regroup(k=3).names) == 5 < len(edited.names) < len(other_way.names)
    assert sorted(edited.regroup(k=6).names) == sorted(edited.names)


def test_renames_moves_and_merges_need_no_model(groups, tmp_path, monkeypatch):
    loaded = reopened(groups, tmp_path)
    monkeypatch.setattr(Model, "describe", None)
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
        (lambda found: found.split("other"), "cannot make 2 groups"),
    ],
)
def test_a_wrong_edit_is_refused(groups, edit, message):
    with pytest.raises(UsageError, match=message):
        edit(groups)


@pytest.fixture(scope="module")
def two_levels():
    return group(PHRASES, k=5, levels=2, other=True)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from("mnjsra"), *[st.integers(0, 45)] * 2), max_size=6))
def test_any_run_of_edits_leaves_whole_groups_that_assign_respects(two_levels, tmp_path, steps):
    found = two_levels
    for turn, (step, one, two) in enumerate(steps):
        first, second = one % len(found.names), two % len(found.names)
        if step in "mn":
            found = found.move(
                PHRASES[:-1][one : one + two % 9], second if step == "m" else f"n{turn}"
            )
        elif step == "j" and first != second and len(found.names) > 2:
            found = found.merge(first, second)
        elif step == "s" and found.sizes[first] > 2:
            found = found.split(first)
        elif step == "r" and first != found.other:
            found = found.regroup(k=1 + two % 4)
        elif step == "a":
            found = found.assign(["cat flap", "dog bed"]).assign(PHRASES)
    assert len({name.casefold() for name in found.names}) == len(found.names) == len(found.parents)
    assert found.other in (None, len(found.names) - 1)
    assert sum(found.sizes) == len(PHRASES) - 1
    assert all(0 <= m.fit <= 1 and m.next_group != m.group for m in found.members())
    assert reopened(found, tmp_path).assign(PHRASES).labels == found.labels
    assert found.assign(["dog bed"]).labels[0] in range(len(found.names))
