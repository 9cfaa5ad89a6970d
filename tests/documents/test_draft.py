import json
from dataclasses import asdict

import pytest
from hypothesis import Phase, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from phraselight import PhraselightError, emphasize_file
from phraselight.documents import clipboard, file_draft
from phraselight.documents.draft import Corrections
from phraselight.documents.file_draft import FileDraft
from phraselight.documents.options import Options
from phraselight.training.marked import read_marked
from tests.documents.samples import srt
from tests.documents.test_export import SAVED, deck
from tests.documents.test_word import letter, paragraph, run

TEXT = "Great bread needs only flour and water, and the bread then rests overnight."
# No edit names the last word, so each paragraph keeps a plain one to read its marks against.
LINES = ["The bread rests beside warm ovens, um.", "Our bakers shape bread and rolls, um."]
WORDS = "bread ovens bakers and the Rolls".split()
FILES = {
    "txt": "\n".join(LINES),
    "md": "{}\n\n**{}**\n".format(*LINES),
    "html": "<p>{}<p hidden>More bread<p><b>{}</b>".format(*LINES),
    "ssml": "<speak><p>{}</p><p>{}</p></speak>".format(*LINES),
    "srt": srt(*LINES),
    "docx": letter(paragraph(run(LINES[0])), paragraph(run(LINES[1], "<w:b/>"))),
    "pptx": deck(*LINES),
}


def saved(folder, ending, content, name="in"):
    path = folder / f"{name}.{ending}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def stressed(draft):
    return [word.key for word, is_on in zip(draft.words, draft.stressed(), strict=True) if is_on]


def read_back(draft, output):
    output.write_bytes(draft.marked(output))
    return stressed(FileDraft(output, draft.options).with_density(0))


@pytest.mark.parametrize("ending", FILES)
def test_every_correction_holds_through_any_sequence_of_edits(ending, model, tmp_path):
    source, options = saved(tmp_path, ending, FILES[ending]), Options(model=model, language="en")
    first = FileDraft(source, options)
    keys = [word.key for word in first.words if not word.key.startswith("um")]

    class Editing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.draft, self.decided, self.history = first, {}, []

        def edit(self, draft, decided):
            self.history.append((self.draft, self.decided))
            self.draft, self.decided = draft, decided

        def name(self, draft, named, is_on):
            assert set(stressed(draft)) ^ set(stressed(self.draft)) <= named
            self.edit(draft, self.decided | dict.fromkeys(named, is_on))

        @rule(key=st.sampled_from(keys), is_on=st.booleans())
        def pin(self, key, is_on):
            self.name(self.draft.pin([key], is_on), {key}, is_on)

        @rule(word=st.sampled_from(WORDS), is_on=st.booleans())
        def set_a_rule(self, word, is_on):
            named = {key for key in keys if key.lower().startswith(f"{word.lower()}#")}
            self.name(self.draft.rule(word, "always" if is_on else "never"), named, is_on)

        @rule(density=st.sampled_from([None, 0, 0.2, 0.6]))
        def move_the_density(self, density):
            self.edit(self.draft.with_density(density), self.decided)

        @rule(top=st.sampled_from([None, 1, 2]))
        def change_the_amount(self, top):
            self.edit(self.draft.with_options(top=top), self.decided)

        @rule(style=st.sampled_from(["bold"] if ending == "txt" else ["bold", "underline"]))
        def change_the_look(self, style):
            self.name(self.draft.with_options(style=style), set(), None)

        @rule()
        def undo(self):
            if self.history:
                self.draft, self.decided = self.history.pop()

        @rule()
        def save_and_load(self):
            stored = json.loads(json.dumps(asdict(self.draft.corrections)))
            stored |= {name: tuple(stored[name]) for name in ("always", "never")}
            loaded = FileDraft(source, options).with_corrections(Corrections(**stored))
            chosen = self.draft.options
            self.name(loaded.with_options(top=chosen.top, style=chosen.style), set(), None)

        @rule()
        def each_output_reads_back(self):
            shown = stressed(self.draft)
            assert read_back(self.draft, tmp_path / f"out.{ending}") == shown
            assert read_back(self.draft, tmp_path / "out.ssml") == shown
            lines = map(json.loads, self.draft.marked(tmp_path / "out.jsonl").splitlines())
            flags = [word["emphasized"] for line in lines for word in line["words"]]
            assert flags == self.draft.stressed()

        @invariant()
        def every_correction_holds(self):
            shown = stressed(self.draft)
            assert {key: key in shown for key in self.decided} == self.decided

    quick = settings(max_examples=4, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(Editing, settings=quick)


@pytest.mark.parametrize("ending", [e for e in SAVED if e not in ("json", "csv")])
def test_a_draft_with_no_corrections_is_what_the_command_writes(ending, model, tmp_path):
    source, output = saved(tmp_path, ending, SAVED[ending](TEXT)), tmp_path / f"out.{ending}"
    emphasize_file(source, output, model=model)
    assert FileDraft(source, Options(model=model)).marked(output) == output.read_bytes()
    assert output.read_bytes() != source.read_bytes()


def test_a_rule_brings_or_takes_a_negation_with_its_word(model, tmp_path):
    draft = FileDraft(saved(tmp_path, "md", "It is not refundable."), Options(model=model))
    assert stressed(draft) == ["not#1", "refundable#1"]
    assert stressed(draft.rule("NOT", "never")) == []
    assert stressed(draft.with_density(0).rule("refundable", "always")) == stressed(draft)
    assert stressed(draft.rule("NOT", "never").rule("not", None)) == stressed(draft)


def test_an_authors_mark_stays(model, tmp_path):
    draft = FileDraft(saved(tmp_path, "md", "We need **good** flour."), Options(model=model))
    assert stressed(draft.pin([word.key for word in draft.words], False)) == ["good#1"]


def test_training_lines_are_what_train_reads(model, tmp_path):
    source = saved(tmp_path, "srt", srt("Rate it 5* or\nmore now.", TEXT))
    draft = FileDraft(source, Options(model=model)).with_density(0)
    draft = draft.rule("bread", "always").pin(["more#1"], True)
    (text,) = read_marked("\n".join(draft.training_lines()))
    assert [t for t, share in zip(text.tokens, text.shares, strict=True) if share] == ["more"]
    assert len(draft.training_lines(every=True)) == 2


def test_an_excerpt_keeps_its_punctuation_and_its_stress(model, tmp_path):
    draft = FileDraft(saved(tmp_path, "md", "Wait. “Is it ready?” It is."), Options(model=model))
    text = draft.with_density(0).rule("ready", "always").excerpt(draft.words[1], draft.words[3])
    assert text.to("markdown") == "“Is it **ready**?”"


@pytest.mark.parametrize(
    ("ending", "content", "plain", "rich"),
    [
        ("txt", "- <b> 2*3 wonders", "- <b> 2*3 **wonders**", "&lt;b&gt; 2*3 <strong>wonders<"),
        ("md", "[A](b) wonders", "[A](b) **wonders**", '<a href="b">A</a> <strong>wonders<'),
        ("md", "A wonders<i hidden>no</i>", "A **wonders**", ">A <strong>wonders</strong></p>"),
        ("pptx", deck("A wonders"), "A **wonders**", '<ul><li dir="auto">A <strong>wonders<'),
    ],
    ids=lambda value: value if len(value) < 5 else "",
)
def test_copied_text_has_its_marks_and_no_escapes(model, tmp_path, ending, content, plain, rich):
    draft = FileDraft(saved(tmp_path, ending, content), Options(model=model))
    draft = draft.with_density(0).rule("wonders", "always")
    assert clipboard.as_plain_text(draft) == plain
    assert rich in clipboard.as_html(draft)


@pytest.mark.parametrize("content", ["", "... !", "word " * 21])
def test_a_file_with_no_words_or_too_many_is_refused(content, model, tmp_path, monkeypatch):
    monkeypatch.setattr(file_draft, "MOST_WORDS", 20)
    with pytest.raises(PhraselightError, match=r"no words|at most 20"):
        FileDraft(saved(tmp_path, "txt", content), Options(model=model))
