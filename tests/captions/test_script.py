"""Captions laid out anew: their screens, their words' times, and what they are written as."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pysubs2
import pytest

from phraselight import PhraselightError, PhraselightWarning
from phraselight.themes.presets import PRESETS
from tests.documents.samples import ass, srt
from tests.transcripts import scripts
from tests.transcripts.scripts import events, lit, said, spoken, stressed, timed

TALK = (Path(__file__).parents[2] / "examples/talk.json").read_text(encoding="utf-8")
WORDS = [(" We", 1.0, 1.5), (" won", 1.5, 2.0), (" today.", 2.0, 3.0)]


def test_a_few_words_show_at_a_time_with_the_stressed_ones_larger_and_coloured(mark):
    script = mark(srt("We bake wonderful\nbread all day long."), "srt", "ass", color="red")
    shown = events(script)
    assert said(script) == "We bake wonderful bread all day long."
    assert max(len(event.plaintext.split()) for event in shown) == 3
    assert re.findall(r"\\c&H0000FF&\\fscx125\\fscy125[^}]*\}(\w+)", script) == ["wonderful"]
    assert (shown[0].start, shown[-1].end) == (0, 2000)
    assert all(one.end == other.start for one, other in pairwise(shown))


@pytest.mark.parametrize(
    ("text", "words", "screens"),
    [
        ("We mix it, and then we wait.", 6, ["We mix it,", "and then we wait."]),
        ("we bake bread in the old oven", 4, ["we bake bread", "in the old oven"]),
        ("Ask Dr. Lee now. Go on.", 6, ["Ask Dr. Lee now.", "Go on."]),
        ("we woke up at 5 a.m. today", 4, ["we woke up", "at 5 a.m. today"]),
        ("rest 12 hours", 1, ["rest", "12 hours"]),
        ("it is not safe", 1, ["it", "is", "not safe"]),
    ],
)
def test_screens_break_at_phrases(mark, text, words, screens):
    script = mark(spoken(text), "json", "ass", preset="clean", words=words, top=0)
    assert scripts.shown(script) == screens


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    ("text", "tie"),
    [
        ("so it takes 45 minutes each day", "45 minutes"),
        ("so it costs only € 5 each day", "€ 5"),
        ("but the fee is not refundable at all", "not refundable"),
        ("das Brot ist leider nicht frisch und das wissen wir", "nicht frisch"),
    ],
)
def test_no_screen_parts_an_amount_or_a_negation(mark, recwarn, preset, text, tie):
    # Even where a pause falls between the two.
    cut = text[: text.index(tie)].count(" ")
    starts = [0.4 * n + (n > cut) for n in range(len(text.split()))]
    words = [(word, start, start + 0.4) for word, start in zip(text.split(), starts, strict=True)]
    script = mark(timed(*words), "json", "ass", preset=preset)
    assert any(tie in screen.lower() for screen in scripts.shown(script))


def test_a_pause_clears_the_screen(mark):
    script = mark(timed(("we", 0, 1), ("won", 1, 2), ("it", 4, 5)), "json", "ass", top=0)
    assert [(event.plaintext, event.start, event.end) for event in events(script)] == [
        *[("we won", 0, 1000), ("we won", 1000, 2000), ("it", 4000, 5000)]
    ]


def test_unpunctuated_speech_is_not_cut_after_a_negation(mark, scorer):
    mark(srt("go on " * 11 + "is not", "refundable", "so we go"), "srt")
    assert [text.split()[-2:] for text in scorer.seen] == [["not", "refundable"], ["we", "go"]]


def test_a_transcript_becomes_subtitles_of_two_lines(mark):
    text = "We mix the flour with the water, and then we let the wonderful dough "
    text += "rest in a warm place overnight. Go!"
    assert mark(spoken(text), "json", "srt", top=0, always=["overnight"]) == (
        "1\n00:00:00,000 --> 00:00:02,016\nWe mix the flour with the water,\n\n"
        "2\n00:00:02,100 --> 00:00:05,916\nand then we let the wonderful dough rest\n"
        "in a warm place <b>overnight</b>.\n\n3\n00:00:06,000 --> 00:00:06,834\nGo!\n\n"
    )


@pytest.mark.parametrize("target", ["srt", "vtt"])
def test_markup_in_a_transcript_stays_text_in_subtitles(mark, target):
    text = r"a <i>b</i> {\an8}c 0:01.000 --> d&amp;"
    written = mark(spoken(text), "json", target, top=0)
    assert len(pysubs2.SSAFile.from_string(written)) == 1
    assert "<i>" not in written
    assert "{\\" not in written
    (read,) = mark(written, target, "json", top=0).splitlines()
    assert json.loads(read)["text"].replace("\u2060", "") == text


def test_capitals_follow_the_language(mark):
    script = mark(srt("sıcak simit"), "srt", "ass", capitals=True, language="tr")
    assert said(script) == "SICAK SİMİT"


def test_a_character_that_no_font_has_is_kept_with_a_warning(mark):
    with pytest.warns(PhraselightWarning, match="font_dir"):
        assert said(mark(srt("a \U0010fffd b"), "srt", "ass")) == "a \U0010fffd b"


def test_no_break_spaces_part_words_but_keep_punctuation_with_its_word(mark):
    script = mark(srt("oak\xa0ash\xa0elm\xa0!"), "srt", "ass", top=0, words=1)
    assert scripts.shown(script) == ["oak", "ash", "elm !"]


def test_the_authors_emphasis_is_carried_over(mark):
    assert stressed(mark(srt("It <b>is</b> wonderful"), "srt", "ass")) == ["is"]


@pytest.mark.parametrize(
    "transcript",
    [
        {
            "segments": [
                {
                    "start": 1,
                    "end": 3,
                    "words": [{"word": w, "start": a, "end": b} for w, a, b in WORDS],
                }
            ]
        },
        {
            "segments": [{"start": 1, "end": 3, "text": " We won today."}],
            "words": [{"word": w.strip(" ."), "start": a, "end": b} for w, a, b in WORDS],
        },
        {
            "text": "We won today.",
            "chunks": [{"text": w, "timestamp": [a, b]} for w, a, b in WORDS],
        },
        {
            "transcription": [
                {"text": w, "offsets": {"from": 1000 * a, "to": 1000 * b}} for w, a, b in WORDS
            ]
        },
    ],
    ids=["whisper", "openai-api", "transformers", "whisper.cpp"],
)
def test_the_spoken_word_lights_up(mark, transcript):
    script = mark(json.dumps(transcript), "json", "ass", top=0)
    assert lit(script) == [("We", 1000, 1500), ("won", 1500, 2000), ("today.", 2000, 3000)]


def test_a_word_without_times_is_placed_between_its_neighbours(mark):
    assert ("12", 3850, 4300) in lit(mark(TALK, "json", "ass", top=0))


def test_a_word_without_times_is_kept_when_its_neighbours_leave_no_room(mark):
    words = [
        {"word": "7"},
        {"word": "or", "start": 0, "end": 1},
        {"word": "8", "start": float("nan")},
    ]
    words += [{"word": "go", "start": 1, "end": 2}, {"word": "9"}]
    shown = lit(mark(json.dumps({"segments": [{"words": words}]}), "json", "ass", top=0))
    assert [word for word, _, _ in shown] == ["7", "or", "8", "go", "9"]
    assert min(end - start for _, start, end in shown) >= 80


def test_words_under_one_time_share_it_and_not_the_silence_after(mark):
    words = [{"word": "San Juan", "start": 0, "end": 0.9}, {"word": "won", "start": 8, "end": 9}]
    shown = lit(mark(json.dumps({"words": words}), "json", "ass", top=0))
    assert shown == [("San", 0, 400), ("Juan", 400, 900), ("won", 8000, 9000)]


def test_an_empty_segment_among_single_words_does_not_put_each_on_its_own_screen(mark):
    segments = [{"text": w, "start": a, "end": b} for w, a, b in [("", 0, 1), *WORDS]]
    shown = events(mark(json.dumps(segments), "json", "ass"))
    assert [event.plaintext.split() for event in shown] == [["We", "won", "today."]] * 3


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
def test_a_chinese_sentence_is_not_taken_for_one_timed_word(mark):
    timed = [("我们每天烤面包。", 0, 3), ("欢迎大家来品尝。", 20, 23)]
    segments = [{"text": text, "start": a, "end": b} for text, a, b in timed]
    shown = events(mark(json.dumps(segments), "json", "ass", preset="plain"))
    assert [(event.plaintext, event.start / 1000, event.end / 1000) for event in shown] == timed


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@pytest.mark.parametrize(
    ("words", "text"),
    [(["우리는", "이겼다"], "우리는 이겼다"), (["我们", "赢了", "！"], "我们赢了！")],
)
def test_bare_words_are_joined_as_their_script_is_written(mark, words, text):
    timed = [{"word": word, "start": n, "end": n + 1} for n, word in enumerate(words)]
    shown = events(mark(json.dumps({"words": timed}), "json", "ass", top=0))
    assert {event.plaintext for event in shown} == {text}


def test_karaoke_times_light_words_too(mark):
    script = mark(ass(r"{\k50}We {\k25}wo{\k25}n"), "ass", preset="pop", top=0)
    assert lit(script) == [("We", 0, 500), ("won", 500, 2000)]


def test_rolling_captions_show_each_word_once(mark):
    rolling = (
        "WEBVTT\nKind: captions\n\n"
        "00:00.000 --> 00:02.000\n \nwe<00:00:01.000><c> won</c>\n\n"
        "00:02.000 --> 00:02.010\nwe won\n \n\n"
        "00:02.010 --> 00:04.000\nwe won\nat<00:00:03.000><c> last</c>\n"
    )
    shown = lit(mark(rolling, "vtt", "ass", top=0))
    assert shown == [("we", 0, 1000), ("won", 1000, 2010), ("at", 2010, 3000), ("last", 3000, 4000)]


def test_braces_and_backslashes_show_as_typed(mark):
    script = mark(srt("Put {name} in C:\\New"), "srt", "ass", top=0, preset="clean")
    assert ",,Put \\{name\\} in C:\\\u2060New\n" in script


def test_a_transcript_cannot_add_lines_to_the_script(mark):
    segment = {"start": 0, "end": 1, "text": "a\nDialogue b\u2028c"}
    assert ",,a Dialogue b c\n" in mark(json.dumps([segment]), "json", "ass", top=0, preset="clean")


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
def test_chinese_is_cut_into_screens_and_gains_no_spaces(mark):
    text = "我们每天早上都在这里烤新鲜的面包，欢迎品尝。"
    shown = [event.plaintext for event in events(mark(srt(text), "srt", "ass"))]
    assert "".join(shown).replace("\n", "") == text
    assert max(map(len, shown)) <= 10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"segments": [\n{"text": "cut', "line 2: not valid JSON"),
        ('{"name": "x"}', 'no "segments"'),
        ('{"segments": [{"text": "a b"}]}', "segment 1 has no start time"),
        ('{"segments": [{"text": "a b", "start": "soon"}]}', "segment 1 has no start time"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_transcript_is_refused_with_its_place(mark, content, message):
    with pytest.raises(PhraselightError, match=message):
        mark(content, "json", "ass")


@pytest.mark.parametrize("options", [{"preset": next(iter(PRESETS))}, {"color": "red"}])
def test_another_look_for_a_script_that_is_laid_out_gets_a_warning(mark, options):
    script = mark(srt("We bake wonderful bread."), "srt", "ass")
    with pytest.warns(PhraselightWarning, match="laid out already"):
        assert mark(script, "ass", **options) == script
