"""Every caption format becomes any other, and a user's cues stay as they are."""

import json
import logging

import pytest

from phraselight import PhraselightError, PhraselightWarning, Transcript
from tests.documents.samples import ass, srt, vtt
from tests.transcripts.scripts import case, cues, emphasized, events, outline, said, timed

OWN = [
    ("The ferry leaves", 0, 1),
    ("at noon today.", 1, 2.2),
    ("Bring a coat. It gets\ncold on deck.", 2.2, 5.2),
]
FILM = [
    ("[door slams]", 0, 1),
    ("ANN: It is f**king late.\nBOB: I <3 it & {you}, C:\\New.", 0.5, 4),
    ("- Is it far?\n- Not at all.", 4, 4.2),
    ("The end", 10, 40),
    ("Prix\xa0: 10\xa0km ! 今天，\n价格很低。", 41, 43),
]
SUFFIXES = ["srt", "vtt", "sbv", "ass", "json"]


@pytest.mark.parametrize("first", SUFFIXES)
@pytest.mark.parametrize("second", SUFFIXES)
@pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")
def test_any_format_becomes_any_other_with_the_same_cues(load, first, second):
    transcript = load(cues(*FILM), "srt")
    for suffix in (first, second):
        transcript = load(transcript.to(suffix), suffix)
    assert outline(transcript) == FILM


@pytest.mark.parametrize(("target", "to"), [("vtt", None), ("json", "transcript")])
def test_the_command_converts_a_users_cues_and_adds_marks(mark, load, target, to):
    found = load(
        mark(case("own-cues.srt"), "srt", target, to=to, top=0, always=["noon", "gets"]), target
    )
    assert (outline(found), emphasized(found)) == (OWN, ["noon", "gets"])


def test_plain_subtitles_for_video_are_the_users_cues(mark):
    shown = events(mark(case("own-cues.srt"), "srt", "ass", preset="plain", top=0))
    assert [(event.plaintext, event.start / 1000, event.end / 1000) for event in shown] == OWN


@pytest.mark.parametrize("texts", [["Ready?", "Set.", "Go!"], ["Monday", "Tuesday", "Friday"]])
def test_cues_of_one_word_may_be_the_users_too(load, texts):
    given = [(text, 3 * n, 3 * n + 2) for n, text in enumerate(texts)]
    assert outline(load(cues(*given), "srt")) == given


def test_a_chorus_is_no_rolling_caption(load):
    given = [("Row the boat\nall the way home", 0, 2), ("all the way home\nwe go", 3, 5)]
    assert outline(load(cues(*given), "srt")) == given


def test_looks_and_places_are_carried_over(load):
    content = srt("{\\an8}<i>Far away\nand <b>long</b> ago</i>", "It is <u>so</u> good")
    found = load(content, "srt")
    assert emphasized(found) == ["long", "so"]
    assert found.to("vtt") == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:02.000 line:0\n"
        "<i>Far away</i>\n<i>and </i><b><i>long</i></b><i> ago</i>\n\n"
        "00:00:02.000 --> 00:00:04.000\nIt is <u>so</u> good\n\n"
    )
    assert load(found.to("vtt"), "vtt").to("srt").count("{\\an8}") == 1


@pytest.mark.parametrize(
    ("content", "suffix"),
    [(srt("<b>We won.</b>", "<b>Go</b>"), "srt"), (ass("We won.", "Go", bold=-1), "ass")],
)
def test_a_file_that_is_bold_throughout_has_no_stress(load, content, suffix):
    assert "<" not in load(content, suffix).to("srt")


def test_a_users_stress_is_written_in_a_right_to_left_line(load):
    assert "<b>عن</b>" in load(srt("لا تتوقف عن التعلم"), "srt").stress(0, 2).to("srt")


def test_sbv_says_that_it_shows_no_stress(load):
    with pytest.warns(PhraselightWarning, match="SBV cannot show"):
        assert load(srt("We <b>won</b>"), "srt").to("sbv") == "0:00:00.000,0:00:02.000\nWe won\n\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [("0:00:00.000,0:00:01.000\nA\n\n0:00:01.000,0:\nB\n", "line 4: cannot"), ("Hi", "line 1")],
)
def test_a_damaged_sbv_file_is_refused_with_its_line(load, content, message):
    with pytest.raises(PhraselightError, match=message):
        load(content, "sbv")


@pytest.mark.parametrize("name", ["assemblyai.json", "deepgram.json", "youtube.sbv"])
def test_other_makers_files_give_their_sentences_in_seconds(mark, load, name):
    one, other = load(mark(case(name), name.split(".")[1], "srt", density=0), "srt").cues
    assert (one.text, other.text) == ("The kettle is on.", "Tea is ready soon.")
    assert (one.start, other.start, other.end) == pytest.approx((0.2, 1.4, 2.6), abs=0.03)


def test_assemblyais_utterances_and_sentences_are_read(load):
    words = json.loads(case("assemblyai.json"))["words"]
    words = [word | {"speaker": "AB"[number > 3]} for number, word in enumerate(words)]
    parts = [
        {"text": "The kettle is on.", "start": 200, "end": 1380, "words": words[:4]},
        {"text": "Tea is ready soon.", "start": 1400, "end": 2580, "words": words[4:]},
    ]
    for content in ({"words": words, "utterances": parts}, {"sentences": parts}, {"words": words}):
        found = load(json.dumps(content), "json")
        assert [(cue.speaker, cue.start) for cue in found.cues] == [("A", 0.2), ("B", 1.4)]


def test_deepgrams_speakers_and_channels_are_kept_apart(load):
    def channel(*words):
        listed = [{"word": w, "start": at, "end": at + 1, "speaker": n} for w, at, n in words]
        return {"alternatives": [{"words": listed}]}

    def read(*channels):
        found = load(json.dumps({"results": {"channels": channels}}), "json")
        return [(cue.speaker, cue.text) for cue in found.cues]

    assert read(channel(("hello", 0, 0), ("there", 1, 0), ("hi", 2, 1))) == [
        *[("0", "hello there"), ("1", "hi")]
    ]
    assert read(channel(("hello", 0, 0), ("fine", 4, 0)), channel(("well", 2, 0))) == [
        *[("Channel 1", "hello"), ("Channel 2", "well"), ("Channel 1", "fine")]
    ]


def test_parts_of_a_latin_word_amid_japanese_are_joined(load):
    assert load(case("japanese.json"), "json").cues[0].text == "地図はGoogleで調べました。"
    words = [(word, n, n + 1) for n, word in enumerate(["We", "love", "寿司"])]
    assert load(timed(*words), "json").cues[0].text == "We love 寿司"


def test_stars_inside_words_stay(mark):
    text = "That f**king printer made another sh**ty copy."
    assert said(mark(case("censored.srt"), "srt", "ass")) == text
    assert text in mark(case("censored.srt"), "srt", "vtt", top=0).decode()


@pytest.mark.parametrize(
    "texts",
    [
        ["Warning: it gets hot.", "Caution: keep it shut.", "Ingredients: flour and salt."],
        ["Prep: ten minutes.", "Oven: very hot.", "Difficulty: easy.", "Safety First: no rings."],
        ["CAUTION: it is hot.", "Price: ten.", "Price: twelve.", "Achtung: heiß."],
        ["(Only the side door opens)", "(Batteries not included)", "(Optional)", "(see page 4)"],
        ["STORAGE: keep it cool.", "Allergens: nuts.", "Allergens: milk.", "(SOLD SEPARATELY)"],
        ["(Ring twice)", "(Music lessons extra)", "(Click here)"],
        ["(No music was used)", "[Batteries not included]", "He [the mayor] left.", "*really*"],
    ],
)
def test_headings_and_remarks_are_shown(mark, texts):
    assert said(mark(srt(*texts), "srt", "ass", preset="plain", top=0)) == " ".join(texts)


def test_speakers_and_sounds_stay_in_subtitles_and_leave_screens_with_a_note(mark, caplog):
    content = vtt("Maria: We won.", "(door opens)", "- Zed: Go (SIGHS) on.")
    with caplog.at_level(logging.INFO, "phraselight"):
        assert mark(content, "vtt", "srt", top=0).count("Maria: We won.") == 1
        assert not caplog.messages
        assert said(mark(content, "vtt", "ass")) == "We won. Go on."
    assert caplog.messages == [
        'Left out as speakers or sounds: "Maria:", "(door opens)", "- Zed:", "(SIGHS)".'
    ]


def test_our_json_may_be_corrected_by_hand(load):
    fields = json.loads(load(case("own-cues.srt"), "srt").to("json"))
    first, second, third = fields["segments"]
    first["text"], second["end"], third["text"] = "The **boat** leaves", 2, ""
    second["words"][0]["emphasized"] = True
    fields["segments"] += [second | {"start": 7, "end": 8}, {"start": 5, "end": 6, "text": "Bye."}]
    found = load(json.dumps(fields), "json")
    assert outline(found) == [
        *[("The boat leaves", 0, 1), ("at noon today.", 1, 2), ("Bye.", 5, 6)],
        ("at noon today.", 7, 8),
    ]
    assert [word.text for word in found.words if word.pin] == ["boat", "at", "at"]
    assert len({word.id for word in found.words}) == len(found.words)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "Upgrade Phraselight"),
        ('"end": 2.2', '"end": "soon"', r"is damaged.*segments\[1\]\.end"),
        ('"end": 2.2', '"end": 1', "segment 2 does not end after it starts"),
        ("\n]}", "", "line 22: not valid JSON"),
    ],
)
def test_our_json_is_refused_if_it_is_damaged_or_too_new(load, old, new, message):
    with pytest.raises(PhraselightError, match=message):
        load(load(case("own-cues.srt"), "srt").to("json").replace(old, new, 1), "json")


@pytest.mark.parametrize(("ending", "is_lost"), [("srt", True), ("sbv", True), ("vtt", False)])
def test_a_voices_name_is_kept_or_else_named_in_a_note(ending, is_lost, tmp_path, caplog):
    (source := tmp_path / "in.vtt").write_text(
        "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Ines>Hello.\n"
    )
    with caplog.at_level("INFO", "phraselight"):
        Transcript.load(source).save(output := tmp_path / f"out.{ending}")
    assert ("Ines" in caplog.text, "Ines" in output.read_text()) == (is_lost, not is_lost)
