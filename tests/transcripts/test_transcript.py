"""Each edit of a `Transcript`, and the files that it may replace."""

import json
import pickle

import pytest
from hypothesis import given, strategies as st

from phraselight import PhraselightError, Transcript, emphasize_file
from phraselight.documents.options import Options
from phraselight.documents.transcript import emphasize_transcript
from phraselight.transcripts.rope import Rope
from tests.documents.samples import srt, vtt
from tests.transcripts.scripts import case, emphasized, outline, spoken


@pytest.fixture
def heard(load):
    return load(spoken("We bake good bread. It rests all night. Then we eat.", pace=1), "json")


def starts(cue):
    return [(word.text, word.start) for word in cue.words]


def test_retyped_words_take_the_time_of_those_that_they_replace(heard):
    cue = heard.stress(1, 2).retype(1, "It sleeps all through the **long** night.").cues[1]
    assert starts(cue)[:3] == [("It", 4), ("sleeps", 5), ("all", 6)]
    assert starts(cue)[-1] == ("night.", 7)
    assert [word.text for word in cue.words if word.emphasized] == ["all", "long"]


def test_a_stress_stays_on_a_word_that_is_respelt_or_moved(heard):
    stressed = heard.stress(0, 3)
    assert emphasized(stressed.retype(0, "We bake good Brot!")) == ["Brot!"]
    assert emphasized(stressed.retype(0, "Bread, we bake good.")) == ["Bread,"]
    assert emphasized(stressed.retype(0, "Nothing like that at all.")) == []


def test_text_without_spaces_is_retyped_in_place(load):
    before = load(srt("我们今天做面包。"), "srt")
    after = before.retype(0, "我们明天做面包。")
    assert (after.cues[0].text, after.words[-1]) == ("我们明天做面包。", before.words[-1])


def test_a_label_stays_a_label_when_its_cue_is_retyped(load):
    cue = load(srt("Zed: One.", "Zed: Two."), "srt").retype(0, "Zed: Won [laughs] it.").cues[0]
    assert (cue.speaker, [word.text for word in cue.spoken]) == ("Zed", ["Won", "it."])


def test_measured_words_stay_on_the_voice_unless_their_cue_is_shifted(heard):
    assert starts(heard.retime(1, start=3.5, end=9).cues[1]) == starts(heard.cues[1])
    shifted = heard.retime(1, start=4.25, end=heard.cues[1].end + 0.25).cues[1]
    assert [word.start for word in shifted.words] == [4.25, 5.25, 6.25, 7.25]


def test_a_split_is_undone_by_a_join(load):
    own = load(case("own-cues.srt"), "srt")
    for word in range(1, 8):
        assert own.split(2, word).join(2) == own


def test_joined_cues_get_two_lines_and_keep_each_speaker(load):
    content = vtt("<v Ann>We bake all our bread before dawn.", "<v Bo>And then it rests.")
    assert "<v Ann>We bake all our bread before dawn.\n</v><v Bo>And then it rests.\n" in (
        load(content, "vtt").join(0).to("vtt")
    )


@pytest.mark.parametrize(
    ("old", "new", "text", "replaced"),
    [
        ("cat", "dog", "Cat, cat's CAT cats bobcat.", "Dog, dog's DOG cats bobcat."),
        ("US", "U.S.", "Tell us about the US now", "Tell us about the U.S. now"),
        ("cafe va", "Kaffeva", "At Cafe Va, we brew", "At Kaffeva, we brew"),
        ("don", "Don", "don, don't go", "Don, don't go"),
        ("5", "6", "5 of 5.5 or 1,500 and 5.", "6 of 5.5 or 1,500 and 6."),
        ("um", "", "Um, so um we won um.", "so we won."),
        ("café", "bar", "a cafe\u0301 here", "a bar here"),
        ("面包", "蛋糕", "我们做面包。", "我们做蛋糕。"),
        ("a.b", r"\1 c", "a.b or axb", r"\1 c or axb"),
    ],
)
def test_replace_takes_whole_words(load, old, new, text, replaced):
    assert outline(load(srt(text), "srt").replace(old, new)) == [(replaced, 0, 2)]


def test_replace_reaches_over_a_cue_break_and_keeps_the_stress(load):
    found = load(srt("Come to Cafe", "Va, or not.", "Um."), "srt").stress(0, 2)
    found = found.replace("cafe va", "Kaffeva").replace("um", "")
    assert outline(found) == [("Come to Kaffeva,", 0, 2), ("or not.", 2, 4)]
    assert emphasized(found) == ["Kaffeva,"]


def test_a_pin_outlives_any_density_and_moves_no_other_word(heard, model):
    for density in (0, 0.3, 1):
        options = Options(density=density, model=model)
        drafted = set(emphasized(emphasize_transcript(heard, options)))
        pinned = emphasize_transcript(heard.stress(0, 0).stress(1, 3, on=False), options)
        assert set(emphasized(pinned)) == drafted - {"night."} | {"We"}


def test_pins_reach_the_exports(heard, mark):
    content = heard.stress(0, 0).stress(1, 1, on=False).stress(1, 3, on=False).to("json")
    texts = map(json.loads, mark(content, "json", "jsonl", top=1).splitlines())
    words = {word["text"] for text in texts for word in text["words"] if word["emphasized"]}
    assert words == {"We", "bread", "Then"}


def test_an_authors_mark_can_be_turned_off(load):
    assert "<" not in load(srt("It is <i>so</i> good"), "srt").stress(0, 2, on=False).to("srt")


def test_words_are_timed_inside_their_cues_which_stay(load):
    own = load(case("own-cues.srt"), "srt")
    the, _, leaves = own.cues[0].words
    timed = own.with_word_times({the.id: (0.2, 0.3), leaves.id: (0.7, 1.4)})
    assert outline(timed) == outline(own)
    assert [(w.start, w.end) for w in timed.cues[0].words] == [(0.2, 0.3), (0.3, 0.7), (0.7, 1)]
    assert [cue.timed for cue in timed.cues] == [True, False, False]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda t: t.retype(3, "a"), "no cue 3: the transcript has 3"),
        (lambda t: t.retype(0, " \n"), "delete it"),
        (lambda t: t.stress(0, 4), "no word 4: the cue has 4"),
        (lambda t: t.split(0, 0), "before its first word"),
        (lambda t: t.join(2), "last cue"),
        (lambda t: t.retime(1, end=4), "must end after it starts"),
        (lambda t: t.retime(1, start=float("nan")), "must be from 0"),
        (lambda t: t.retime(0, start=5, end=6), "would pass the one that starts at 4 s"),
        (lambda t: t.replace(" ", "a"), "is empty"),
        (lambda t: t.save("talk.txt"), r"should end in one of: \.srt"),
    ],
)
def test_an_impossible_edit_names_its_cause(heard, edit, message):
    with pytest.raises(PhraselightError, match=message):
        edit(heard)


def test_corrections_are_replaced_only_by_more_of_them(heard, tmp_path):
    heard.stress(0, 0).save(path := tmp_path / "work.json")
    with pytest.raises(PhraselightError, match="holds corrections"):
        heard.save(path)
    path.write_text(path.read_text().replace("We bake", "We eat"))
    Transcript.load(path).delete(2).save(path)
    assert [cue.text[:6] for cue in Transcript.load(path).cues] == ["We eat", "It res"]


def test_a_users_subtitles_are_replaced_only_by_force(load, tmp_path):
    edited = load(srt("We won"), "srt").retype(0, "We lost")
    with pytest.raises(PhraselightError, match="force"):
        edited.save(tmp_path / "talk.srt")
    edited.save(tmp_path / "talk.srt", force=True)
    assert "We lost" in (tmp_path / "talk.srt").read_text()


def test_a_transcript_can_be_pickled(heard):
    assert pickle.loads(pickle.dumps(heard)) == heard


@given(st.integers(1, 300), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 70))))
def test_a_rope_is_a_list_whose_old_versions_stay(size, splices):
    first = rope = Rope(items := list(range(size)))
    for place, count in splices:
        if items:
            index, new = place % len(items), [-place] * count
            rope, items[index : index + 1] = rope.spliced(index, new), new
    assert list(rope) == items == [rope[index] for index in range(-len(rope), 0)]
    assert (rope[3::7], first) == (tuple(items[3::7]), list(range(size)))


def test_a_text_that_is_no_str_is_refused(load):
    transcript = load(srt("We won"), "srt")
    with pytest.raises(PhraselightError, match="must be a str, not NoneType"):
        transcript.retype(0, None)
    with pytest.raises(PhraselightError, match="must be a str, not int"):
        transcript.replace("won", 1)


def test_what_a_command_makes_of_corrections_is_no_draft(heard, tmp_path, model):
    draft, edited, output = (tmp_path / name for name in ("a.json", "b.json", "out.srt"))
    heard.save(draft)
    heard.retype(0, "We lost").save(edited)
    emphasize_file(draft, output, model=model)
    emphasize_file(edited, output, model=model)
    with pytest.raises(PhraselightError, match="holds corrections"):
        emphasize_file(draft, output, model=model)


def test_a_time_that_is_changed_in_the_json_is_an_edit(heard, load):
    stored = json.loads(heard.to("json"))
    assert not load(json.dumps(stored), "json").edited
    stored["segments"][0]["end"] -= 0.25
    found = load(json.dumps(stored), "json")
    assert found.edited
    assert found.with_short_cues(1).cues[0] == found.cues[0]
