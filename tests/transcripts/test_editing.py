"""Any sequence of edits, options, undo, save and load, beside a plain list of what should hold."""

from itertools import count, pairwise
from typing import NamedTuple

import pysubs2
import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from phraselight import Transcript
from phraselight.documents.options import Options
from phraselight.documents.transcript import emphasize_transcript, lay_out, write_captions
from tests.transcripts.scripts import cues, spoken

TEXTS = ["We bake rye bread", "before dawn, and it\nrests for hours.", "Come early! Bring a bag."]
SOURCES = {
    "srt": cues(*((text, 3 * n, 3 * n + 2.5) for n, text in enumerate(TEXTS))),
    "json": spoken(" ".join(TEXTS), pace=0.45),
}
places = st.integers(0, 1000)


class Expected(NamedTuple):
    words: list[str]
    start: float
    end: float
    pins: list[bool | None]


def seen(cue):
    return Expected(cue.text.split(), cue.start, cue.end, [word.pin for word in cue.words])


class Editing(RuleBasedStateMachine):
    def __init__(self, folder, model):
        super().__init__()
        self.folder, self.model, self.fresh = folder, model, count()

    @initialize(suffix=st.sampled_from(list(SOURCES)))
    def open(self, suffix):
        (path := self.folder / f"source.{suffix}").write_text(SOURCES[suffix])
        self.now = Transcript.load(path)
        self.expected, self.history = list(map(seen, self.now.cues)), []

    def edit(self, edited, low, high, *expected):
        """The cues from `low` to `high` are now as `expected`, and no other has changed."""
        assert edited.cues[:low] == self.now.cues[:low]
        assert edited.cues[low + len(expected) :] == self.now.cues[high:]
        self.history.append((self.now, list(self.expected)))
        self.now, self.expected[low:high] = edited, expected

    def pick(self, place):
        return place % len(self.expected), self.expected[place % len(self.expected)]

    @rule(place=places, word=places, sign=st.sampled_from(["", "<i>", "&amp;", "{\\b1}", "**"]))
    def type_a_word(self, place, word, sign):
        i, old = self.pick(place)
        at, new = word % (len(old.words) + 1), f"n{sign}w{next(self.fresh)}x"
        words = [*old.words[:at], new, *old.words[at:]]
        text = " ".join(words[:2]) + "\n" * (len(words) > 2) + " ".join(words[2:])
        edited = self.now.retype(i, text)
        assert edited.cues[i].text == text
        kept = [word.id for word in edited.cues[i].words if word.text != new]
        assert kept == [word.id for word in self.now.cues[i].words]
        pins = [*old.pins[:at], None, *old.pins[at:]]
        self.edit(edited, i, i + 1, old._replace(words=words, pins=pins))

    @rule(place=places, word=places)
    def take_out_a_word(self, place, word):
        i, old = self.pick(place)
        if len(old.words) > 1:
            at = word % len(old.words)
            words, pins = (each[:at] + each[at + 1 :] for each in (old.words, old.pins))
            edited = self.now.retype(i, " ".join(words))
            self.edit(edited, i, i + 1, old._replace(words=words, pins=pins))

    @rule(place=places, early=st.integers(-4, 4), late=st.integers(-4, 4))
    def retime(self, place, early, late):
        i, old = self.pick(place)
        start, end = round(old.start + early / 10, 3), round(old.end + late / 10, 3)
        earliest = self.expected[i - 1].end if i else 0
        latest = self.expected[i + 1].start if i + 1 < len(self.expected) else 99
        if earliest <= start < start + 0.5 < end <= latest:
            edited = self.now.retime(i, start=start, end=end)
            self.edit(edited, i, i + 1, old._replace(start=start, end=end))

    @rule(place=places, word=places)
    def split(self, place, word):
        i, old = self.pick(place)
        if at := word % len(old.words):
            time = self.now.cues[i].words[at].start
            first = Expected(old.words[:at], old.start, time, old.pins[:at])
            second = Expected(old.words[at:], time, old.end, old.pins[at:])
            self.edit(self.now.split(i, at), i, i + 1, first, second)

    @precondition(lambda self: len(self.expected) > 1)
    @rule(place=places)
    def join(self, place):
        i = place % (len(self.expected) - 1)
        one, other = self.expected[i : i + 2]
        both = Expected(one.words + other.words, one.start, other.end, one.pins + other.pins)
        self.edit(self.now.join(i), i, i + 2, both)

    @precondition(lambda self: len(self.expected) > 1)
    @rule(place=places)
    def delete(self, place):
        i, _ = self.pick(place)
        self.edit(self.now.delete(i), i, i + 1)

    @rule(place=places, word=places, on=st.booleans())
    def stress(self, place, word, on):
        i, old = self.pick(place)
        at = word % len(old.words)
        pins = [*old.pins[:at], on, *old.pins[at + 1 :]]
        self.edit(self.now.stress(i, at, on), i, i + 1, old._replace(pins=pins))

    @rule(place=places, word=places)
    def replace(self, place, word):
        i, old = self.pick(place)
        if (found := old.words[word % len(old.words)]).isalpha():
            new = f"Q{next(self.fresh)}"
            words = [new if each == found else each for each in old.words]
            self.edit(self.now.replace(found, new), i, i + 1, old._replace(words=words))

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.now, self.expected = self.history.pop()

    @rule(density=st.sampled_from([0, 0.2, 1]))
    def score(self, density):
        self.now = emphasize_transcript(self.now, Options(density=density, model=self.model))

    @rule()
    def save_and_load(self):
        self.now.save(path := self.folder / f"{next(self.fresh)}.json")
        loaded = Transcript.load(path)
        assert (loaded, loaded.edited) == (self.now, self.now.edited)
        self.now = loaded

    @rule(suffix=st.sampled_from(["srt", "vtt", "ass"]))
    def subtitles_read_back(self, suffix):
        self.now.save(path := self.folder / f"{next(self.fresh)}.{suffix}")
        times = [time / 1000 for event in pysubs2.load(path) for time in (event.start, event.end)]
        wanted = [time for cue in self.expected for time in (cue.start, cue.end)]
        assert times == pytest.approx(wanted, abs=0.01 if suffix == "ass" else 1e-6)
        loaded = Transcript.load(path)
        stress = [[(w.text, w.emphasized) for w in each.words] for each in (loaded, self.now)]
        assert stress[0] == stress[1]
        # A file with a cue for each word is read as a stream.
        if sum(len(cue.words) == 1 for cue in self.expected) < 0.8 * len(self.expected):
            assert [cue.text for cue in loaded.cues] == [cue.text for cue in self.now.cues]

    @rule(preset=st.sampled_from(["pop", "plain"]))
    def screens_show_each_word_once_inside_its_cue(self, preset):
        screens = lay_out(self.now, Options(preset=preset)).screens
        shown = [[word for line in screen.lines for word in line] for screen in screens]
        wanted = [(word.id, word.text, word.emphasized) for word in self.now.words]
        assert [(w.id, w.text, w.emphasized) for words in shown for w in words] == wanted
        owners = {word.id: cue for cue in self.now.cues for word in cue.words}
        for screen, words in zip(screens, shown, strict=True):
            (cue,) = {owners[word.id] for word in words}
            assert cue.start <= screen.start < screen.end <= cue.end + 0.1 * (not cue.kept)
        assert all(one.end <= other.start for one, other in pairwise(screens))

    @rule()
    def short_cues_leave_the_users_alone(self):
        written = write_captions(self.now, "srt", Options(words=2)).decode()
        times = {(event.start, event.end) for event in pysubs2.SSAFile.from_string(written)}
        kept = {(round(c.start * 1000), round(c.end * 1000)) for c in self.now.cues if c.kept}
        assert kept <= times

    @invariant()
    def every_correction_holds(self):
        assert list(map(seen, self.now.cues)) == self.expected
        assert all(word.pin in (None, word.emphasized) for word in self.now.words)
        ids = [each.id for each in (*self.now.cues, *self.now.words)]
        assert len(set(ids)) == len(ids)
        for cue in self.now.cues:
            times = [cue.start, *(t for word in cue.words for t in (word.start, word.end)), cue.end]
            assert times == sorted(times)


def test_every_correction_outlives_whatever_comes_after_it(model, tmp_path_factory):
    run_state_machine_as_test(
        lambda: Editing(tmp_path_factory.mktemp("editing"), model),
        settings=settings(max_examples=25, stateful_step_count=25),
    )
