"""`group` on the bundled encoders."""

import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from phraselight import group
from phraselight.errors import InputError, UsageError
from phraselight.runtime import threads
from tests.phrases.lists import ANSWERS, KEYWORDS, named, parts, rows

PHRASES, TOPICS = rows(KEYWORDS)
STRAYS = ["quantum chromodynamics", "who painted the sistine chapel"]


@pytest.fixture(scope="module")
def groups():
    return group(PHRASES, k=6)


def test_row_order_letter_case_and_thread_count_change_nothing(monkeypatch, tmp_path):
    listed = [
        f"{phrase} {ending}" for phrase in PHRASES for ending in "uk usa 2025 free tips now".split()
    ]
    results = []
    for count, spell in ((1, str), (4, str), (3, str.upper)):
        monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path / str(count)))
        monkeypatch.setattr(threads, "cores", lambda count=count: count)
        random.Random(count).shuffle(listed)
        with threadpool_limits(count):
            found = group(map(spell, listed))
        answers = zip(listed, found.labels, found.fits, strict=True)
        results.append((sorted(answers), [name.lower() for name in found.names]))
    assert results[0] == results[1] == results[2]


def test_spellings_that_differ_in_case_are_one_phrase():
    found = group(["Yoga Mat", "yoga mat", "YOGA MAT", "Yoga Mat", "rye bread"], k=2)
    assert [(m.phrase, m.size) for m in found.members(0)] == [("Yoga Mat", 4)]
    with pytest.raises(UsageError, match="2 groups of 1 different phrase"):
        group(["yoga", "YOGA"], k=2)


@pytest.mark.parametrize("phrases", [["sea"], ["sea"] * 50, ["sea", "lamps"], ["?"], ["👍", "7"]])
@pytest.mark.parametrize("levels", [1, 2])
def test_the_shortest_lists_get_one_group(phrases, levels):
    found = group(phrases, levels=levels)
    assert set(found.labels) == {0}
    assert set(found.names[0].split(", ")) <= set(phrases)


def test_an_ignored_brand_shapes_neither_groups_nor_names(groups):
    branded = group([f"Acme's {phrase} | ACME" for phrase in PHRASES], k=6, ignore="acme")
    assert sorted(named(branded)) == sorted(named(groups))
    assert parts(branded, PHRASES) == parts(groups, PHRASES)
    assert "Acme" in branded.examples[0][0]
    assert group(["acme", "acmeism"], ignore=["acme"], k=2, language="en").names == (
        "acme",
        "acmeism",
    )


def test_two_levels_gather_like_groups_under_one_parent():
    phrases = PHRASES + rows(ANSWERS)[0]
    found = group([*phrases, "n/a"], levels=2, other=True)
    assert 2 < len(found.parent_names) < len(found.names) == len(found.parents)
    assert found.parent_names[found.parents[found.other]] == "other"
    found = group(PHRASES, levels=2, k=14)
    parents = {(topic, found.parents[n]) for topic, n in zip(TOPICS, found.labels, strict=True)}
    assert len(parents) <= len(KEYWORDS) + 1


def test_other_takes_non_answers_and_strays_and_little_else():
    junk = ["N/A", "I don't really know.", "...", "xxx", "nothing else, thanks"]
    found = group(PHRASES + STRAYS + junk, k=6, other=True)
    assert (found.other, found.names[-1]) == (6, "other")
    aside = {member.phrase for member in found.members("other")}
    assert aside >= {*STRAYS, *junk}
    assert len(aside) <= len(STRAYS + junk) + 2


@pytest.mark.parametrize("other", [True, False])
def test_an_answer_that_many_gave_is_a_group_however_unlike_the_rest(other):
    counts = {"economy": 30, "the economy": 15, "econmy": 2, "crime": 12, "healthcare": 10}
    repeated = [phrase for phrase, count in counts.items() for _ in range(count)]
    assert group(repeated, other=other).sizes[:3] == (47, 12, 10)
    found = group(PHRASES + STRAYS[:1] * 5, other=other)
    assert found.labels[-1] != found.other
    assert found.sizes[found.labels[-1]] == 5


def test_the_frequent_words_of_a_poll_share_a_group_only_with_their_like():
    counts = {"economy": 60, "the economy": 12, "healthcare": 25, "health care": 6, "crime": 18}
    counts |= {"inflation": 30, "cost of living": 14, "immigration": 22, "the border": 7}
    votes = [phrase for phrase, n in (counts | {"abortion": 11}).items() for _ in range(n)]
    assert group(votes).sizes == (72, 44, 31, 29, 18, 11)
    assert len(group(votes, k=3).names) == 3


def test_keywords_that_are_little_but_the_ignored_word_are_one_group():
    heads = ["acme", "Acme UK", "best acme"]
    listed = [f"acme {phrase}" for phrase in PHRASES] + heads
    assert frozenset(heads) in parts(group(listed, k=7, ignore="acme"), listed)


def test_a_short_list_does_not_claim_new_topics_on_the_same_subject():
    old = "|".join(ANSWERS[name] for name in ("delivery", "price")).split("|")
    new = ["the toilets were filthy", "the music is too loud", "my parcel is late", "so expensive"]
    assert group(old, k=2).assign(new, other=True).labels[:2] == (2, 2)
    assert 2 not in group(old, k=2).assign(new, other=True).labels[2:]


def test_next_months_new_topic_goes_to_other_only_if_that_is_asked(groups):
    new = ["flights to madrid", "solar panel grants", "chess openings", "no idea"]
    assert "other" not in named(groups.assign(new))
    later = groups.assign(new, other=True)
    assert named(later) == [named(groups)[0], "other", "other", "other"]
    assert later.summary()[-1].size == 3
    assert named(later.assign(new[1:2])) == ["other"]
    assert named(later.assign(new[1:2], other=False)) != ["other"]


def test_an_answer_does_not_depend_on_the_rest_of_the_new_list(groups):
    new = ["dog food", "rye flour", "flight to oslo", "used laptop"]
    together = groups.assign(new)
    alone = [groups.assign([phrase]) for phrase in new]
    assert [one.labels[0] for one in alone] == list(together.labels)
    assert [one.fits[0] for one in alone] == pytest.approx(together.fits, abs=0.002)
    assert [member.phrase for member in together.assign(["yoga"]).members()] == ["yoga"]


def test_the_summary_adds_up_rows_and_weights():
    phrases = ["rye bread", "", "rye bread", "banana bread", "dog lead"]
    first, second = group(phrases, k=2, weights=[1, 50, 2, 4, 8]).summary()
    assert first[2:5] == (3, 0.75, 7)
    assert second[2:6] == (1, 0.25, 8, ("dog lead",))
    assert group(phrases, k=2).summary()[0].weight is None


def test_members_come_most_doubtful_first_with_their_next_group():
    found = group([*PHRASES, "yoga with dogs"], k=6)
    members = found.members()
    (torn,) = (member for member in members[:5] if member.phrase == "yoga with dogs")
    homes = {found.labels[PHRASES.index(phrase)] for phrase in ("yoga mat", "dog harness")}
    assert {torn.group, torn.next_group} == homes
    assert [member.fit for member in members] == sorted(member.fit for member in members)


def test_a_series_goes_in_and_a_frame_is_refused(groups):
    frame = pd.DataFrame({"keyword": [*PHRASES, None]}, index=range(100, 51, -1))
    found = group(frame["keyword"], k=6, weights=pd.Series([1] * 48 + [np.nan]))
    assert found.labels == (*groups.labels, None)
    assert list(pd.DataFrame(found.summary()).columns[:3]) == ["group", "name", "size"]
    with pytest.raises(UsageError, match="one column"):
        group(frame)


def test_the_users_own_vectors_decide():
    vectors = np.eye(3)[np.arange(48) % 3] + np.random.default_rng(0).normal(0, 0.05, (48, 3))
    found = group(PHRASES, vectors=vectors)
    assert found.labels == found.labels[:3] * 16
    later = found.assign(["one", "two"], vectors=[[0, 0, 9], [1, 0, 0]])
    assert later.labels == (found.labels[2], found.labels[0])
    with pytest.raises(UsageError, match="give vectors"):
        found.assign(["one"])
    with pytest.raises(UsageError, match="3 numbers, not 2"):
        found.assign(["one"], vectors=[[0, 1]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 3}, "cannot make 3 groups of 2 different phrases"),
        ({"k": 0}, "1 or more"),
        ({"k": 1.5}, "whole number"),
        ({"k": 2, "detail": "fine"}, "`k` and `detail` do not go together"),
        ({"k": 2, "threshold": 0.5}, "`k` and `threshold` do not go together"),
        ({"threshold": 60}, "from 0 to 1"),
        ({"threshold": 0}, "above 0"),
        ({"levels": 3}, "1 or 2"),
        ({"levels": 2, "into": "a,b"}, "`levels` and `into`"),
        ({"detail": "finer"}, "coarse"),
        ({"into": "people"}, "two or more"),
        ({"into": "a,A"}, "different names"),
        ({"language": "German"}, "two-letter"),
        ({"ignore": [7]}, "takes words"),
        ({"weights": [1, -1, 1]}, "row 2 has -1"),
        ({"weights": [1, 1, float("nan")]}, "row 3"),
        ({"weights": [1]}, "3 phrases but 1 weights"),
        ({"vectors": np.eye(3)}, "take the place of the views"),
        ({"by": "auto", "vectors": np.eye(2)}, "3 phrases but 2 vectors"),
        ({"by": "auto", "vectors": [1, 2, 3]}, "a row for each"),
        ({"by": "auto", "vectors": [[1], [np.nan], [1]]}, "row 2"),
    ],
)
def test_a_wrong_call_is_refused_before_any_model_loads(options, message):
    with pytest.raises(UsageError, match=message):
        group(["a", "b", "a"], **{"by": "topic=./gone"} | options)


@pytest.mark.parametrize(("phrases", "message"), [(["", " "], "blank"), (["n/a", "-"], "column")])
def test_a_list_that_says_nothing_is_refused(phrases, message):
    with pytest.raises(InputError, match=message):
        group(phrases, other=True)


def test_a_notebook_shows_names_as_text(groups):
    page = groups.rename(0, "<img src=x>")._repr_html_()
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page


def test_a_device_needs_no_named_views(groups):
    assert group(PHRASES, k=6, device="cpu") == groups


def test_contexts_bring_in_the_views_that_read_them(real_views):
    options = {"k": 2, "contexts": ["I ate it.", "I flew there.", "I ate it.", "I flew there."]}
    phrases = ["apple", "Paris", "mango", "Oslo"]
    assert group(phrases, **options) == group(phrases, by=real_views, **options)


def test_grouping_reporting_and_assigning_import_no_heavy_library(tmp_path):
    script = f"""
import sys
from phraselight import Groups, group
found = group({PHRASES})
found.report(sys.argv[1] + "/page.html")
found.save(sys.argv[1] + "/saved")
Groups.load(sys.argv[1] + "/saved").assign(["dog bed"], other=True)
print(sorted({{"torch", "transformers", "sklearn", "huggingface_hub"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
