"""Random sequences of edits, beside a plain record of what the user has done."""

import tempfile
from pathlib import Path

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import phraselight
from phraselight.coding.tables import write_rows
from phraselight.files.tables import Table, read_table
from tests.coding.answers import NAMES, answers, first

TEXTS, TRUTH = answers(10)
TEXTS, TRUTH = [*TEXTS, TEXTS[5], "n/a", ""], [*TRUTH, None, None, None]
ROWS = st.integers(0, len(TEXTS) - 1)
NEW_NAMES = st.sampled_from(["Lifts", "=Noise", "Ärzte & Co", "Staff", "7"])


class Editing(RuleBasedStateMachine):
    start = None

    def __init__(self):
        super().__init__()
        Editing.start = Editing.start or phraselight.code(
            TEXTS, codebook=NAMES, coded=first(3, TRUTH), segment=[n % 2 for n in range(13)]
        )
        self.coding, self.own = self.start, {row: set(TRUTH[row]) for row in range(3)}
        self.history = []

    def take(self, coding, own, expected):
        """`expected` has each row's codes, or is None if the model may change its mind."""
        assert expected is None or list(map(set, coding.codes)) == expected
        self.history.append((self.coding, self.own, self.coding.codes))
        self.coding, self.own = coding, own

    def recode(self, coding, changes):
        def changed(codes):
            return {changes.get(name, name) for name in codes} - {None}

        own = {row: changed(codes) for row, codes in self.own.items()}
        self.take(coding, own, list(map(changed, self.coding.codes)))

    def some_code(self, data):
        return data.draw(st.sampled_from(self.coding.names))

    @rule(row=ROWS, data=st.data(), drawn=st.booleans())
    def correct(self, row, data, drawn):
        codes = data.draw(st.sets(st.sampled_from(self.coding.names), max_size=3))
        expected = [codes if n == row else set(old) for n, old in enumerate(self.coding.codes)]
        coding = self.coding.correct(row, [name.upper() for name in codes], drawn=drawn)
        assert coding.sample == self.coding.sample | ({row} if drawn else set())
        self.take(coding, self.own | {row: codes}, expected)

    @rule()
    def learn(self):
        self.take(self.coding.learn(), self.own, None)

    @rule(name=NEW_NAMES)
    def add(self, name):
        if name not in self.coding.names:
            self.recode(self.coding.add(name), {})

    @rule(data=st.data(), name=NEW_NAMES)
    def rename(self, data, name):
        old = self.some_code(data)
        self.recode(self.coding.rename(old, name), {old: name})

    @rule(data=st.data())
    def merge(self, data):
        if (kept := self.some_code(data)) != (gone := self.some_code(data)):
            self.recode(self.coding.merge(kept, gone), {gone: kept})

    @precondition(lambda self: len(self.coding.names) > 1)
    @rule(data=st.data())
    def remove(self, data):
        gone = self.some_code(data)
        self.recode(self.coding.remove(gone), {gone: None})

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.coding, self.own, codes = self.history.pop()
        assert phraselight.Coding(self.coding.state).codes == codes

    @rule()
    def save_and_load(self):
        with tempfile.TemporaryDirectory() as folder:
            self.coding.save(Path(folder, "saved"))
            loaded = phraselight.Coding.load(Path(folder, "saved"))
        assert (loaded.doubts, loaded.summary(1)) == (self.coding.doubts, self.coding.summary(1))
        self.recode(loaded, {})

    @rule()
    def write_and_read_back(self):
        table = Table("in", ["Id", "Text"], list(enumerate(TEXTS)), range(len(TEXTS)))
        with tempfile.TemporaryDirectory() as folder:
            write_rows(table, self.coding, Path(folder, "out.csv"))
            cells = read_table(Path(folder, "out.csv"), header=True).texts("codes")
        assert cells == ["; ".join(codes) for codes in self.coding.codes]

    @rule()
    def assign_the_same_answers(self):
        again = self.coding.assign(TEXTS)
        for row in self.own.keys() - {5, 10, 12}:
            assert TEXTS.count(TEXTS[row]) > 1 or set(again.codes[row]) == self.own[row]

    @invariant()
    def every_correction_holds(self):
        coding = self.coding
        yours = [row for row, who in enumerate(coding.coded_by) if who == "you"]
        assert {row: set(coding.codes[row]) for row in yours} == self.own

    @invariant()
    def no_count_is_less_than_the_users_own(self):
        for row in self.coding.summary():
            assert row.count >= row.examples == sum(row.code in c for c in self.own.values())
            assert 0 <= row.low <= row.share <= row.high <= 1


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=8, stateful_step_count=14)
