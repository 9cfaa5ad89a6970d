"""Captions as recognisers, meetings and video sites write them."""

import json
import re
from unicodedata import normalize

import pytest

from phraselight import PhraselightWarning
from tests.documents.samples import ass, srt, vtt
from tests.transcripts.scripts import (
    case,
    cues,
    events,
    lit,
    outline,
    said,
    shown,
    spoken,
    stressed,
)

pytestmark = pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")


@pytest.fixture
def lay_out(mark):
    return lambda content, suffix, **options: mark(content, suffix, "ass", top=0, **options)


def bold(content):
    return re.findall("<b>(.*?)</b>", content if isinstance(content, str) else content.decode())


def test_rolling_srt_gives_each_word_once_with_no_flash(lay_out):
    script = lay_out(case("rolling.srt"), "srt")
    assert said(script) == "welcome to the bakery where bread is fresh every single morning"
    assert min(event.duration for event in events(script)) > 200


@pytest.mark.parametrize(
    "texts",
    [
        ["we bake", "we bake\nrye bread", "rye bread\nall day"],
        ["we", "we\nbake", "we\nbake\nrye bread", "bake\nrye bread\nall day"],
        ["we", "we bake", "we bake rye", "we bake rye bread", "all", "all day"],
        ["we bake rye bread", "bake rye bread all", "rye bread all day"],
        ["we bake", "we bake", "we bake\nrye bread", "rye bread", "rye bread\nall day"],
    ],
    ids=["two lines", "three lines", "growing", "sliding", "held"],
)
def test_other_ways_of_rolling_give_each_word_once(lay_out, texts):
    assert said(lay_out(srt(*texts), "srt")) == "we bake rye bread all day"


@pytest.mark.parametrize(
    "texts",
    [
        ["Go home.", "Go home.", "Go home."],
        ["we won\nat last", "we won\nat last", "we won\nat last"],
        ["I said", "I said it twice.", "Then we left.", "It was late."],
    ],
)
def test_what_is_really_said_twice_is_shown_twice(lay_out, texts):
    assert said(lay_out(srt(*texts, gap=1), "srt", preset="plain")) == " ".join(
        " ".join(texts).split()
    )


@pytest.mark.parametrize(
    "texts",
    [
        ["Row your boat", "Row your boat\ndown the stream", "Merrily now"],
        ["No.", "No. Not now.", "Why?", "Why? Ask her.", "I will.", "Good."],
        ["Three", "Two", "One", "Go!"],
        ["你好", "我叫小明", "今天天气很好", "我们走吧"],
        ["Press <Enter> if x < y > z"],
    ],
)
def test_a_users_cues_that_only_resemble_a_stream_or_markup_are_kept(load, texts):
    given = [(text, 1.25 * n, 1.25 * n + 1.25) for n, text in enumerate(texts)]
    assert outline(load(cues(*given), "srt")) == given


def test_latin_tokens_amid_japanese_are_joined_though_they_are_many(load):
    found = load(spoken("You Tube と Net flix を 見る"), "json")
    assert [cue.text for cue in found.cues] == ["YouTubeとNetflixを見る"]


def test_a_mark_stays_on_its_word_as_the_line_rolls(mark, scorer):
    marked = mark(case("rolling.srt"), "srt", top=0, always="bakery")
    assert scorer.seen == ["welcome to the bakery where bread is fresh every single morning"]
    assert bold(marked) == ["bakery"] * 3
    assert mark(marked, "srt", top=0, always="bakery") == marked


def test_a_cue_for_each_word_gives_the_word_times(lay_out):
    assert lit(lay_out(case("cue-per-word.srt"), "srt")) == [
        ("Fresh", 0, 500),
        ("bread", 500, 1000),
        ("every", 1000, 1500),
        ("morning.", 1500, 2000),
    ]


def test_a_moving_underline_is_not_the_authors_emphasis(mark):
    assert bold(mark(case("cue-per-word.srt"), "srt")) == ["morning"] * 4
    assert stressed(mark(case("cue-per-word.srt"), "srt", "ass")) == ["morning."]


GREEN = '<font color="#00ff00">{}</font>'.format


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("srt", srt(f"{GREEN('We')} won it", f"We {GREEN('won')} it", f"We won {GREEN('it')}")),
        ("srt", srt(f"{GREEN('We')} won it", f"{GREEN('We won')} it", GREEN("We won it"))),
        (
            "srt",
            srt(
                "[SPEAKER_00]: <u>We</u> won it", "[SPEAKER_00]: We <u>won</u> it", "<u>it</u>"
            ).replace("<u>it", "[SPEAKER_00]: We won <u>it"),
        ),
        ("vtt", vtt("<u>We</u> won it", "We<u> won</u> it", "We won<u> it</u>")),
        ("ass", ass(r"{\c&HFF&}We{\r} won it", r"We {\c&HFF&}won{\r} it", r"We won {\c&HFF&}it")),
        ("srt", srt("We", "won", "it")),
    ],
    ids=["stable-ts", "filling", "whisperx", "whisper-vtt", "ass", "one word each"],
)
def test_other_cues_for_each_word_give_the_word_times(lay_out, suffix, content):
    script = lay_out(content, suffix, preset="pop")
    assert lit(script) == [("We", 0, 2000), ("won", 2000, 4000), ("it", 4000, 6000)]


def test_the_plain_cues_that_whisper_puts_in_pauses_add_nothing(lay_out):
    content = cues(("<u>We</u> won", 0, 1), ("We won", 1, 1.2), ("We <u>won</u>", 1.2, 2))
    content += cues(("<u>We</u> won", 3, 4), ("We <u>won</u>", 4, 5), ("<u>Yes</u>", 6, 7))
    assert [(word, start) for word, start, _ in lit(lay_out(content, "srt"))] == [
        *[("We", 0), ("won", 1200), ("We", 3000), ("won", 4000), ("Yes", 6000)]
    ]


def test_parts_of_words_in_cues_of_their_own_are_joined(lay_out):
    parts = [" It", "'s", " inter", "national", ".", " [", "BL", "ANK", "_", "AUDIO", "]"]
    script = lay_out(cues(*((part, n, n + 1) for n, part in enumerate(parts))), "srt")
    assert lit(script) == [("It's", 0, 2000), ("international.", 2000, 5000)]


def test_settings_need_no_space_before_them(mark):
    content = case("settings-no-space.vtt")
    assert mark(content, "vtt") == content.replace(b"morning", b"<b>morning</b>")


def test_a_stray_byte_is_kept(mark):
    content = case("lone-byte.vtt")
    with pytest.warns(PhraselightWarning) as warned:
        marked = mark(content, "vtt", encoding="utf-8", top=0, always="café")
    assert len(warned) == 1
    assert marked == content.replace("café".encode(), "<b>café</b>".encode())


@pytest.mark.parametrize("name", ["lone-byte.vtt", "split-token.json"])
def test_without_the_flag_a_stray_byte_gives_the_same_or_names_the_flag(cli, tmp_path, name):
    (source := tmp_path / name).write_bytes(case(name))
    guessed = cli("emphasize", "-i", source, "--to", "ass")
    named = cli("emphasize", "-i", source, "--to", "ass", "--encoding", "utf-8")
    assert named.code == 0
    assert guessed.out == named.out or "--encoding utf-8" in guessed.err


def test_half_a_character_in_a_token_leaves_the_text_whole(lay_out, recwarn):
    script = lay_out(case("split-token.json"), "json", encoding="utf-8")
    assert said(script).replace(" ", "") == "今天的面包很新鲜"


def test_a_character_that_is_split_between_segments_is_joined(lay_out, recwarn):
    parts = ["很新".encode() + b"\xe9", b"\xb2", b"\x9c"]
    listed = (
        b'{"offsets": {"from": %d, "to": %d}, "text": "%s"}' % (n, n + 500, part)
        for n, part in zip((0, 500, 1000), parts, strict=True)
    )
    content = b'{"transcription": [%s]}' % b",".join(listed)
    assert said(lay_out(content, "json", encoding="utf-8")) == "很新鲜"


def test_a_stray_byte_gets_no_screen(lay_out, recwarn):
    script = lay_out(case("lone-byte.vtt"), "vtt", encoding="utf-8")
    assert said(script) == "Fresh bread at the café today."


@pytest.mark.parametrize("content", ["", srt("[BLANK_AUDIO]", "♪♪")])
def test_a_file_with_no_speech_gets_a_warning(lay_out, content):
    with pytest.warns(PhraselightWarning, match="no speech"):
        assert events(lay_out(content, "srt")) == []


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("end", ["\r\n", "\r", "\n\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["rolling.srt", "speakers.vtt", "own-marks.json"])
def test_a_file_saved_another_way_gives_the_same_words_and_times(mark, name, encoding, end, form):
    def read(content):
        texts = map(json.loads, mark(content, name.split(".")[1], "jsonl").splitlines())
        return [(normalize("NFC", t["text"]), t["time"], t.get("speaker")) for t in texts]

    text = case(name).decode().replace("is", "és")
    saved = text.replace("\n\n", end) if end == "\n\n\n" else text.replace("\n", end)
    assert read(normalize(form, saved).encode(encoding)) == read(text.encode()) != []


def test_turkish_is_read_as_turkish(lay_out):
    with pytest.warns(PhraselightWarning, match="1254"):
        assert said(lay_out(case("turkish-1254.srt"), "srt")).endswith("fırında çıkıyor")


def test_youtubes_greys_are_not_the_authors_emphasis(mark):
    assert bold(mark(case("grey-classes.vtt"), "vtt", top=1)) == ["wonderful"]
    script = mark(case("grey-classes.vtt"), "vtt", "ass", top=1)
    assert said(script) == "fresh bread every morning from our wonderful oven"
    assert stressed(script) == ["wonderful"]


@pytest.mark.parametrize(
    "colors", [("#CCCCCC", "#E5E5E5", "white"), ("#ff0000", "#88aa00", "#00ff00")]
)
def test_other_confidence_colors_are_not_emphasis(mark, colors):
    words = zip(colors, ["It", "is", "wonderful"], strict=True)
    cue = " ".join(f'<font color="{color}">{word}</font>' for color, word in words)
    assert bold(mark(srt(cue), "srt")) == ["wonderful"]


def test_a_second_run_knows_its_own_grey(mark):
    marked = mark(srt("It is wonderful"), "srt", style="none", color="silver")
    assert marked.count("<font") == 1
    assert mark(marked, "srt", style="none", color="silver") == marked


def test_a_meetings_names_are_speakers(mark):
    content = case("speakers.vtt")
    assert said(mark(content, "vtt", "ass")) == "We start on Monday. I think so too. That is fine."
    assert " ".join(bold(mark(content, "vtt", share=1))) == (
        "We start on Monday I think so too That is fine"
    )
    texts = [json.loads(line) for line in mark(content, "vtt", "json").splitlines()]
    assert [(text["speaker"], text["time"]) for text in texts] == [
        ("Surname, Forename", {"start": 0, "end": 2}),
        ("guest speaker", {"start": 2, "end": 4}),
        ("Head of the Bakery", {"start": 4, "end": 6}),
    ]


@pytest.mark.parametrize(
    "label",
    [
        *["HOST: ", "Jane Doe: ", "[SPEAKER_01]: ", "(speaker 0) ", "Speaker 2: ", ">> ", "- "],
        *["<v.loud Jane Doe>", ">> JANE (on the phone): ", "[Music] ", "(laughs) ", "♪ "],
        *[
            "[BLANK_AUDIO]\n",
            "*door slams*\n",
            *["(TIRES SQUEALING) ", "(thunder rumbles) ", "(upbeat music) ", "(beep) "],
            "<|0.00|>",
            "(soft music plays on in the background) ",
            "\x1b[38;5;71m",
        ],
    ],
)
def test_labels_and_notes_are_not_shown(lay_out, label):
    content = vtt("It was late.", f"{label}We won.", "So we left.", "[ Silence ]")
    assert said(lay_out(content, "vtt")) == "It was late. We won. So we left."


@pytest.mark.parametrize(
    "texts",
    [
        ["Here is the thing: it works.", "Step 1: mix.", "Step 2: wait."],
        [
            "It costs ten (before tax) a day.",
            "Use a[0] at 10:30.",
            "Really: no.",
            "It is *so* good.",
        ],
        ["(He never came back.)"],
        ["It is new.", "WARRANTY: two years", "Mark: 8 out of 10", "Guest list: closed"],
        ["It is new.", "WARRANTY: Two years", "[Free refills]", "[No refunds]"],
        ["[Terms apply]", "[Sponsored content]", "(Keep breathing)", "(SEE INSTRUCTIONS)"],
    ],
)
def test_speech_that_looks_like_a_label_or_a_note_is_shown(lay_out, texts):
    assert said(lay_out(srt(*texts), "srt")) == " ".join(texts)


def test_a_name_may_hold_a_common_word(lay_out):
    content = vtt(
        "Doris Day: So late.", "ann's iPad: I know.", "李明：Go on.", "Li He (he/him): No."
    )
    assert said(lay_out(content, "vtt")) == "So late. I know. Go on. No."


def test_a_name_that_was_heard_is_no_label(lay_out):
    words = [{"word": w, "start": n, "end": n + 1} for n, w in enumerate(["Paris:", "so", "big."])]
    assert said(lay_out(json.dumps({"words": words}), "json")) == "Paris: so big."


def test_two_speakers_in_a_cue_get_a_screen_each(lay_out):
    script = lay_out(srt("- So late\n- I know", "ANN: go on\nBOB: not now"), "srt", preset="plain")
    assert shown(script) == ["So late", "I know", "go on", "not now"]


TIMES = [("We", 1000, 1500), ("won", 1500, 2000), ("today.", 2000, 3000)]


@pytest.mark.parametrize(
    "transcript",
    [
        {
            "version": "1.0.0",
            "segments": [
                {"speaker": "Ann", "startTime": a / 1000, "endTime": b / 1000, "body": word}
                for word, a, b in TIMES
            ],
        },
        {
            "events": [
                {"tStartMs": 0, "dDurationMs": 9000, "id": 1},
                {
                    "tStartMs": 1000,
                    "dDurationMs": 2000,
                    "segs": [{"utf8": f" {word}", "tOffsetMs": a - 1000} for word, a, _ in TIMES],
                },
                {"tStartMs": 2900, "aAppend": 1, "segs": [{"utf8": "\n"}]},
            ]
        },
        [{"text": word, "start": a / 1000, "duration": (b - a) / 1000} for word, a, b in TIMES],
        {
            "transcription": [
                {
                    "offsets": {"from": 1000, "to": 3000},
                    "text": " We won today.",
                    "tokens": [
                        {"text": text, "offsets": {"from": a, "to": b}}
                        for text, a, b in [
                            *[("[_BEG_]", 0, 0), *TIMES[:2], (" to", 2000, 2500)],
                            *[("day", 2500, 3000), (".", 3000, 3000), ("[_TT_150]", 3000, 3000)],
                        ]
                    ],
                }
            ]
        },
    ],
    ids=["podcasting-2.0", "youtube", "durations", "whisper.cpp-full"],
)
def test_other_json_transcripts_give_word_times(lay_out, transcript):
    assert lit(lay_out(json.dumps(transcript), "json")) == TIMES


def test_a_podcast_in_sentences_keeps_its_speakers(mark):
    segments = [
        {"speaker": "Ann", "startTime": "0.5", "endTime": 2, "body": "We won\nit"},
        {"speaker": "Bob <b>", "startTime": 2, "endTime": 3, "body": "So we did"},
    ]
    assert mark(json.dumps({"version": "1.0.0", "segments": segments}), "json", "vtt", top=0) == (
        "WEBVTT\n\n00:00:00.500 --> 00:00:02.000\n<v Ann>We won it\n\n"
        "00:00:02.000 --> 00:00:03.000\n<v Bob &lt;b&gt;>So we did\n\n"
    )


def test_the_authors_stars_are_stress_and_are_not_shown(mark):
    script = mark(case("own-marks.json"), "json", "ass")
    assert said(script) == "The bridge is not safe."
    assert stressed(script) == ["not"]
    assert [event.start for event in events(script)] == [0, 200, 600, 800, 1200]


@pytest.mark.parametrize("where", ["text", "word"])
def test_stars_may_be_typed_in_the_text_or_on_the_word(mark, where):
    transcript = json.loads(case("own-marks.json").replace(b"**", b""))
    segment = transcript["segments"][0]
    edited = segment if where == "text" else segment["words"][2]
    edited[where] = edited[where].replace(" is", " **is**")
    assert stressed(mark(json.dumps(transcript), "json", "ass")) == ["is"]


def test_stars_may_span_cues_or_a_whole_sentence(mark):
    script = mark(
        srt("It is **not", "so** wonderful.", "**Go.**", "Oh f*** it"), "srt", "ass", top=0
    )
    assert said(script) == "It is not so wonderful. Go. Oh f*** it"
    assert " ".join(stressed(script)) == "not so Go."


def test_word_times_survive_an_edited_text(lay_out):
    heard = ["a", "rye", "low", "is", "a", "treat"]
    words = [{"word": f" {word}", "start": n, "end": n + 1} for n, word in enumerate(heard)]
    segment = {"start": 0, "end": 6, "text": "Rye loaf is a treat!", "words": words}
    assert [(word, start) for word, start, _ in lit(lay_out(json.dumps([segment]), "json"))] == [
        *[("Rye", 1000), ("loaf", 2000), ("is", 3000), ("a", 4000), ("treat!", 5000)]
    ]
