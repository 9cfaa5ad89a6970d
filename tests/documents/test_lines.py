import codecs
import cProfile
import tracemalloc
from itertools import chain
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest

from phraselight import PhraselightError, PhraselightWarning, emphasize_file
from phraselight.documents.formats import text as lines
from phraselight.files import decoding
from tests.documents.samples import ass, srt


@pytest.mark.parametrize("block", [4, 5, 6, 7, 1000])
def test_lines_are_whole_wherever_the_blocks_end(tmp_path, monkeypatch, block):
    monkeypatch.setattr(decoding, "_BLOCK", block)
    path = tmp_path / "in.txt"
    path.write_bytes("one é\r\n\r\ntwo\rthree\nfour\r".encode())
    batches = list(lines.read_lines(path, None))
    assert list(chain(*(zip(batch.texts, batch.ends, strict=True) for batch in batches))) == [
        ("one é", "\r\n"),
        ("", "\r\n"),
        ("two", "\r"),
        ("three", "\n"),
        ("four", "\r"),
    ]


def test_a_text_file_keeps_its_encoding_and_line_ends(mark):
    def saved(text):
        return codecs.BOM_UTF16_LE + text.encode("utf-16-le")

    assert mark(saved("A crème\r\n\r\nGo now"), "txt") == saved("A **crème**\r\n\r\nGo **now**")


def test_a_line_that_has_bold_already_is_left_but_other_stars_are_text(mark):
    assert mark("A **b** wonderful\nA **b wonderful\n", "txt") == (
        "A **b** wonderful\nA \\*\\*b **wonderful**\n"
    )


def test_many_lines_make_one_page_or_one_speech(mark):
    page = mark("Go <now>\nStay here\n", "txt", "html")
    assert page.startswith('<!doctype html>\n<meta charset="utf-8">')
    assert "Go &lt;<strong>now</strong>&gt;\n" in page
    speech = ElementTree.fromstring(mark("Go <now>\n\nStay here\n", "txt", "ssml", engine="polly"))
    assert ["".join(paragraph.itertext()) for paragraph in speech] == ["Go <now>", "Stay here"]
    assert len(ElementTree.fromstring(mark("", "txt", "ssml"))) == 0


def test_captions_read_as_plain_text_get_a_warning(mark):
    with pytest.warns(PhraselightWarning, match="source_format=.srt"):
        mark(srt("Go now"), "txt")


def test_an_endless_line_is_refused_with_its_number(mark):
    with pytest.raises(PhraselightError, match="line 2: over the limit"):
        mark("Go now\n" + "a" * (lines.LONGEST_TEXT + 1), "txt")


def test_a_text_file_is_never_held_in_memory(model, scorer, tmp_path):
    source = tmp_path / "in.txt"
    size = source.write_text(f"{'a' * 10_000}\n" * 400)
    with mock.patch.object(scorer, "_score", lambda tokens: np.full(len(tokens), 0.5)):
        tracemalloc.start()
        try:
            emphasize_file(source, tmp_path / "out.md", model=model)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < size / 2
    assert (tmp_path / "out.md").stat().st_size > size


@pytest.mark.parametrize(
    ("suffix", "into", "write", "piece"),
    [
        ("txt", "md", str, "we * won _ [a "),
        ("txt", "ssml", str, "we won... "),
        ("md", "md", str, "we & won [a <b "),
        ("md", "ssml", str, "we {{ won <% --8<-- "),
        ("html", "html", str, "<p>we <i>won &amp; {a <% "),
        ("html", "json", str, "we won<br>"),
        ("ssml", "ssml", "<speak>{}</speak>".format, "We **won** &amp; é. <break/>We won. "),
        ("srt", "srt", srt, "<i>we won. (a &"),
        ("srt", "ass", srt, "we {won [a "),
        ("ass", "ass", ass, r"{\k1}we won\N"),
    ],
)
def test_one_long_line_takes_linear_work(mark, suffix, into, write, piece):
    def calls(repeats):
        profile = cProfile.Profile()
        profile.runcall(mark, write(piece * repeats), suffix, into, share=0.5)
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)
    assert calls(500) < 12 * calls(50)


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@pytest.mark.parametrize(
    ("into", "byte"), [("md", b"\xff"), ("html", "\ufffd".encode()), ("ssml", b" ")]
)
def test_a_stray_byte_is_kept_in_text_and_breaks_no_other_format(mark, into, byte):
    assert b"We" + byte + b" " in mark(b"We\xff won\n", "txt", into, encoding="utf-8")
