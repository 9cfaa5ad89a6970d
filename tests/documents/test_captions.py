import codecs
import re

import pysubs2
import pytest

from phraselight import PhraselightError, PhraselightWarning
from phraselight.research.benchmarks.captions import measure
from tests.documents.samples import ass, srt, vtt


def bold(content):
    return re.findall("<b>(.*?)</b>", content)


def test_a_sentence_over_several_cues_is_scored_once(mark, scorer):
    marked = mark(
        srt("We mixed everything", "and then the", "dough rose. It was enormous."), "srt", top=1
    )
    assert scorer.seen == ["We mixed everything and then the dough rose .", "It was enormous ."]
    assert bold(marked) == ["everything", "enormous"]


def test_a_long_silence_ends_a_sentence_and_an_abbreviation_does_not(mark, scorer):
    mark(srt("Ask Dr. Who... or me", "it was late", gap=5), "srt")
    assert scorer.seen == ["Ask Dr . Who ... or me", "it was late"]


def test_captions_without_full_stops_are_marked_throughout(mark):
    assert len(bold(mark(srt(*["so we go on and on and on"] * 27, "x"), "srt", top=1))) == 10


@pytest.mark.parametrize(
    "cue",
    [
        "[thunderous applause] We won",
        "(whispering\nnervously) We won",
        "COMMENTATOR: We won",
        "- Interviewer 2: We won",
        ">> NARRATOR (offscreen): We won",
        "♪ We won ♪",
    ],
)
def test_sounds_and_speakers_are_not_stressed(mark, cue):
    assert bold(mark(srt(cue), "srt", share=1)) == ["We won"]


def test_marks_nest_inside_the_tags_and_lines_that_are_there(mark):
    cue = '{\\an8}<i>One <font face="Serif">tw</font>o\nthree R&amp;D</i>'
    assert mark(srt(cue), "srt", share=1) == srt(
        '{\\an8}<i><b>One</b> <font face="Serif"><b>tw</b></font><b>o</b>\n<b>three R&amp;D</b></i>'
    )


@pytest.mark.parametrize("tag", ["b", "i", "u", "font color=red"])
def test_the_authors_emphasis_is_respected(mark, tag):
    content = srt(f"It is <{tag}>so</{tag.split()[0]}> unbelievable.", "Really unbelievable.")
    assert mark(content, "srt", top=1) == content.replace(
        "ly unbelievable", "ly <b>unbelievable</b>"
    )


def test_always_adds_to_the_authors_emphasis(mark):
    assert bold(mark(srt("It is <b>so</b> very Acme."), "srt", always="acme")) == ["so", "Acme"]


def test_a_word_on_its_own_is_marked_only_on_request(mark):
    assert bold(mark(srt("Yes."), "srt")) == []
    assert bold(mark(srt("Yes."), "srt", top=1)) == ["Yes"]


@pytest.mark.parametrize("cue", ["So {a wonderful", "So <a wonderful", "So \\wonderful"])
def test_no_mark_goes_where_a_player_would_lose_text(mark, cue):
    assert bold(mark(srt(cue), "srt", share=1)) == ["So"]


def test_sloppy_files_work(mark):
    content = (
        "\n\n0:00:01.5 --> 0:00:02.000\nA missing number.\n\n\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n\n"
        "3\n\n00:00:05,000-->00:00:06,000  X1:10\n\nA wandering line.\n"
        "40000000\n00:00:07,000 --> 00:00:08,000\nIt is\n1000000"
    )
    marked = mark(content, "srt", top=1)
    assert bold(marked) == ["missing", "wandering", "1000000"]
    assert re.sub("</?b>", "", marked) == content


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("encoding", "bom"),
    [("utf-8", codecs.BOM_UTF8), ("utf-16-le", codecs.BOM_UTF16_LE), ("utf-16-be", b"")],
)
def test_encoding_and_line_ends_are_kept(mark, encoding, bom, end):
    def saved(cue):
        return bom + srt(cue, "Go on.").replace("\n", end).encode(encoding)

    assert mark(saved("A crème\nto go."), "srt", top=0, always="crème") == saved(
        "A <b>crème</b>\nto go."
    )


def test_a_guessed_encoding_is_kept_with_a_warning(mark):
    with pytest.warns(PhraselightWarning, match="`encoding`"):
        marked = mark(srt("A crème to go.").encode("cp1252"), "srt")
    assert marked == srt("A <b>crème</b> to go.").encode("cp1252")


def test_a_character_with_two_codes_keeps_the_one_it_had(mark):
    content = srt("So ? wonderful").encode().replace(b"?", b"\x87\x90")
    marked = mark(content, "srt", encoding="cp932")
    assert marked == content.replace(b"wonderful", b"<b>wonderful</b>")


def test_right_to_left_cues_get_no_tags_unless_asked(mark):
    with pytest.warns(PhraselightWarning, match="left alone"):
        assert bold(mark(srt("لا تتوقف عن التعلم", "We won"), "srt")) == ["won"]


def test_chinese_and_arabic_gain_no_spaces_and_keep_their_order(mark):
    with pytest.warns(PhraselightWarning, match="knows English|Encoding=-1"):
        marked = mark(
            srt("今天，价格$5很低。", "لا تتوقف عن التعلم"), "srt", top=0, always=["$5", "عن"]
        )
    assert marked == srt("今天，价格<b>$5</b>很低。", "لا تتوقف <b>عن</b> التعلم")


@pytest.mark.parametrize(
    ("suffix", "content", "line"),
    [
        ("srt", srt("One two.") + "2\n00:00:0x,000 --> 00:00:04,000\nThree.\n", 6),
        ("srt", srt("One two.") + "2\n00:00:02,0", 6),
        ("srt", "Just some prose.\n", 1),
        ("vtt", vtt("One two.") + "00:02.000 --> soon\nThree.\n", 6),
        ("ass", ass("One two.") + "Dialogue: 0,0:00:02.00,0:00", 11),
        ("ass", "[Script Info]\nTitle: cut short", 2),
    ],
)
def test_a_damaged_file_is_refused_with_its_line_and_no_output(
    mark, tmp_path, suffix, content, line
):
    with pytest.raises(PhraselightError, match=f"line {line}:"):
        mark(content, suffix)
    assert [path.name for path in tmp_path.iterdir()] == [f"in.{suffix}"]


def test_webvtt_keeps_its_notes_styles_names_and_voices(mark):
    content = (
        "WEBVTT a wonderful title\n\nSTYLE\n::cue { color: white }\n\nNOTE a wonderful note\n\n"
        "wonderful-name\n00:01.000 --> 00:02.000 line:0\n<v Wonderful Guide>We won</v>\n\n"
        "NOTE another wonderful note\n\nlast name\n00:02.000 --> 00:03.000\n<v Other>Not yet\n"
    )
    assert bold(mark(content, "vtt", share=1)) == ["We won", "Not yet"]


def test_webvtt_gets_a_style_block_only_for_a_colour_it_has_no_class_for(mark):
    assert mark(vtt("We won"), "vtt", color="yellow") == vtt("We <c.yellow><b>won</b></c>")
    with pytest.warns(PhraselightWarning, match="For ffmpeg"):
        marked = mark(vtt("We won"), "vtt", color="gold", style="none")
    assert marked == vtt("We <c.color-FFD700>won</c>").replace(
        "\n\n", "\n\nSTYLE\n::cue(.color-FFD700) { color: #FFD700; }\n\n", 1
    )


def test_ass_marks_put_back_the_look_that_was_there(mark):
    assert mark(ass("We won, ok"), "ass") == ass(r"We {\b1\c&H00D4FF&}won{\b0\c&HEEDDCC&}, ok")
    assert mark(ass(r"{\c&HFF&}We won", bold=-1), "ass", color="#010203") == ass(
        r"{\c&HFF&}We {\c&H030201&}won{\c&H0000FF&}", bold=-1
    )


def test_an_ass_style_is_found_with_a_star_before_its_name(mark):
    def starred(text):
        return ass(text, bold=-1).replace("Style: Default", "Style: *Default")

    assert mark(starred("We won, ok"), "ass") == starred(r"We {\c&H00D4FF&}won{\c&HEEDDCC&}, ok")


def test_ass_karaoke_drawings_and_comments_are_kept(mark):
    def script(syllables):
        comment = "Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,a wonderful comment\n"
        return ass(r"{\p1}m 0 0 l 1000000 0{\p0}" + syllables + r"\Nit") + comment

    assert mark(script(r"{\k9}Sing{\k9}ing"), "ass", style="bold") == script(
        r"{\k9}{\b1}Sing{\b0}{\k9}{\b1}ing{\b0}"
    )


def test_ass_layers_of_one_text_get_the_same_marks(mark):
    content = ass("We are wonderful", "and so on.")
    content += "".join(f"Dialogue: 1{line}\n" for line in re.findall("Dialogue: 0(.*)", content))
    texts = [event.text for event in pysubs2.SSAFile.from_string(mark(content, "ass"))]
    assert texts[:2] == texts[2:]
    assert "{" in texts[0]


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
def test_ass_marks_ask_for_a_right_to_left_line_to_be_laid_out_whole(mark):
    assert r"{\b1\fe-1}التعلم{\b0}" in mark(ass("كل شيء عن التعلم"), "ass", style="bold")


def test_the_benchmark_times_the_file_beside_its_text(monkeypatch):
    times = iter([2, 3])
    monkeypatch.setattr(
        "phraselight.research.benchmarks.captions.timeit",
        lambda work, *_, **__: (work(), next(times))[1],
    )
    figures = measure(cues=12, repeats=1)
    assert figures == {"cues": 12, "text_seconds": 2, "file_seconds": 3, "ratio": 1.5}
