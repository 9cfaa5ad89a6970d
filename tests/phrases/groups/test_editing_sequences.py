"""Random runs of edits, options, undo, saving and loading: every edit must hold."""

import csv
import shutil
import tempfile
import warnings
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from phraselight import Groups, PhraselightWarning, group
from phraselight.files.tables import Table
from phraselight.phrases.groups.tables import write_rows, write_summary
from tests.phrases.lists import KEYWORDS, named

PHRASES = [phrase for line in KEYWORDS.values() for phrase in line.split("|")[:4]]
PHRASES += ["n/a", "quantum chromodynamics", "dogs"]
ROWS = [*PHRASES, "", PHRASES[0].upper()]
BOOKS = ("dogs,travel,food", "dogs,travel,food,money,Other", "name 1,yoga")
STARTS = ({"k": 5, "levels": 2, "other": True}, {}, {"into": BOOKS[0]}, {"threshold": 0.3})

phrases = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=5, unique=True)
places = st.integers(0, 50)
aims = st.one_of(
    st.just({}),
    st.builds(dict, k=st.integers(1, 9), levels=st.sampled_from([None, 1, 2])),
    st.builds(dict, detail=st.sampled_from(["coarse", "normal", "fine"])),
    st.builds(dict, into=st.sampled_from(BOOKS)),
)


@cache
def first_draft(start):
    return group(ROWS, **STARTS[start])


class Said(NamedTuple):
    """What the user has said so far."""

    pinned: frozenset = frozenset()
    names: frozenset = frozenset()
    apart: frozenset = frozenset()
    """Pairs of phrases that a split has parted."""


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.history, self.count = Path(tempfile.mkdtemp()), [], 0

    def teardown(self):
        if self.history:
            self.outputs_read_back()
        shutil.rmtree(self.folder)

    @property
    def groups(self):
        return self.history[-1][0]

    @property
    def said(self):
        return self.history[-1][1]

    @property
    def homes(self):
        return dict(zip(PHRASES, named(self.groups), strict=False))

    def name_at(self, place):
        return self.groups.names[place % len(self.groups.names)]

    def new_name(self):
        self.count += 1
        return f"Name {self.count}"

    def edit(self, change, wanted, *, pins=(), name=None):
        """`wanted` has the new group of each phrase that the edit names. No other may change."""
        before, said = self.homes, self.said
        groups = change(self.groups)
        names = (said.names | {name}) & set(groups.names)
        self.history.append((groups, said))
        assert self.homes == before | wanted
        homes = self.homes
        moved = {phrase for phrase in pins if len(pins) < 6 and homes[phrase] != before[phrase]}
        apart = {p for p in said.apart if homes[p[0]] != homes[p[1]] and moved.isdisjoint(p)}
        self.history[-1] = groups, Said(said.pinned | set(pins), names, frozenset(apart))

    @initialize(start=st.integers(0, len(STARTS) - 1))
    def begin(self, start):
        self.history.append((first_draft(start), Said()))

    @rule(some=phrases, place=st.none() | places)
    def move(self, some, place):
        name = self.new_name() if place is None else None
        to = name or self.name_at(place)
        self.edit(lambda g: g.move(some, to), dict.fromkeys(some, to), pins=some, name=name)

    @rule(some=phrases)
    def keep(self, some):
        self.edit(lambda g: g.keep(some), {}, pins=some)

    @rule(place=places)
    def rename(self, place):
        old, new = self.name_at(place), self.new_name()
        wanted = {phrase: new for phrase, home in self.homes.items() if home == old}
        self.edit(lambda g: g.rename(old, new), wanted, name=new)

    @rule(one=places, two=places)
    def merge(self, one, two):
        first, second = self.name_at(one), self.name_at(two)
        wanted = {phrase: first for phrase, home in self.homes.items() if home in (first, second)}
        if first != second:
            self.edit(lambda g: g.merge(first, second), wanted, pins=wanted)

    @rule(place=places)
    def split(self, place):
        name, before, said = self.name_at(place), self.homes, self.said
        is_other = self.groups.names.index(name) == self.groups.other
        inside = [p for p in PHRASES if before[p] == name and not (is_other and p == "n/a")]
        if len(inside) < 2:
            return
        self.history.append((self.groups.split(name), said))
        homes = self.homes
        assert {p: homes[p] for p in PHRASES if p not in inside}.items() <= before.items()
        assert said.names <= set(self.groups.names)
        apart = {(one, two) for one, two in combinations(inside, 2) if homes[one] != homes[two]}
        assert apart
        said = Said(said.pinned | set(inside), said.names, said.apart | apart)
        self.history[-1] = self.groups, said

    @precondition(lambda self: self.groups.other != 0)
    @rule(aim=aims, other=st.none() | st.booleans())
    def regroup(self, aim, other):
        before, said = self.homes, self.said
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("error")
            warnings.simplefilter("always", PhraselightWarning)
            self.history.append((self.groups.regroup(**aim, other=other), said))
        homes, groups = self.homes, self.groups
        assert said.names <= set(groups.names)
        assert all(homes[p] == before[p] for p in said.pinned if before[p] in said.names)
        assert all(homes[one] != homes[two] for one, two in said.apart)
        for one, two in combinations(said.pinned, 2):
            if before[one] == before[two]:
                assert homes[one] == homes[two]
            elif not any("now share one" in str(warning.message) for warning in caught):
                assert homes[one] != homes[two]
        if "k" in aim and not any("made" in str(warning.message) for warning in caught):
            assert len(groups.names) - (groups.other is not None) == aim["k"]

    @precondition(lambda self: self.groups.other != 0)
    @rule()
    def assign_another_list_and_then_this_one(self):
        later = self.groups.assign(["cat flap", "dog bed"])
        assert set(later.labels) <= set(range(len(later.names)))
        self.edit(lambda _: later.assign(ROWS), {})

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def undo(self):
        self.history.pop()

    @rule()
    def save_and_load(self):
        groups = self.groups
        groups.save(self.folder / "saved", force=True)
        loaded = Groups.load(self.folder / "saved")
        assert (loaded, loaded.members(), loaded.summary()) == (
            groups,
            groups.members(),
            groups.summary(),
        )
        self.history.append((loaded, self.said))

    @invariant()
    def the_groups_are_whole(self):
        groups = self.groups
        assert len({name.casefold() for name in groups.names if name}) == len(groups.names)
        assert len(groups.parents) in (0, len(groups.names))
        assert (groups.labels[-2], groups.labels[-1]) == (None, groups.labels[0])
        assert sum(groups.sizes) == len(ROWS) - 1
        assert all(0 <= m.fit <= 1 and m.next_group != m.group for m in groups.members())

    def outputs_read_back(self):
        groups, rows, summary = self.groups, self.folder / "rows.csv", self.folder / "summary.csv"
        write_rows(Table("rows", ["phrase"], [(p,) for p in ROWS], range(len(ROWS))), groups, rows)
        write_summary(groups, summary)
        rows, summary = (
            list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
            for path in (rows, summary)
        )
        assert [row["group_name"] or None for row in rows] == named(groups)
        sizes = {row["group_name"]: int(row["size"]) for row in summary}
        assert sizes == dict(zip(groups.names, groups.sizes, strict=True))


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=25, stateful_step_count=20)
