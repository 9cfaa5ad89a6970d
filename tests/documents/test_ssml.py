import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st

from phraselight import PhraselightError
from phraselight.documents.formats.ssml import DEEPEST
from tests.documents.samples import WORDS, line_ends, may_add_nothing, options

ON, OFF = '<emphasis level="moderate">', "</emphasis>"
PIECES = ['<break time="1s"/>', "<s>We go on.</s>", "&amp;", "&#233;", "<![CDATA[a & <b>]]>", "\n"]
PIECES += ['<say-as interpret-as="date">12 May</say-as>', "<!-- a note -->", ". ", ", ", "!", '"']
PIECES += ['<prosody rate="slow">take care</prosody>', "<mark name='a'/>", "{name}", " ", " "]


def speak(body):
    return f"<speak>{body}</speak>"


def test_a_script_keeps_its_tags_and_gains_marks(mark):
    source = speak('Hello <break time="1s"/> and welcome back.') + "\n"
    assert mark(source, "ssml") == source.replace("welcome", f"{ON}welcome{OFF}")


def test_offsets_hold_after_references_other_scripts_and_windows_line_ends(mark):
    source = '<?xml version="1.0"?>\r\n<speak>🎉 é &amp;\r\n<p>a caf&#233;s, b</p></speak>'
    marked = mark(source, "ssml", top=0, always=["cafés"])
    assert marked == source.replace("caf&#233;s,", f"{ON}caf&#233;s,{OFF}")


@pytest.mark.parametrize(
    "kept",
    [
        '<say-as interpret-as="characters">wonderful</say-as>',
        '<sub alias="x">wonderful</sub><phoneme ph="x">things</phoneme>',
        '<audio src="a.mp3">wonderful things</audio>',
        "<![CDATA[wonderful things]]> {{ wonderful }}",
        '<emphasis level="reduced">wonderful things</emphasis>',
    ],
)
def test_elements_that_hold_only_text_gain_no_tag(mark, kept):
    assert mark(speak(kept), "ssml", share=1.0) == speak(kept)


def test_an_engines_own_prefix_needs_no_declaration(mark):
    source = speak('<amazon:effect name="whispered">We won</amazon:effect>')
    assert mark(source, "ssml") == source.replace("won", f"{ON}won{OFF}")


def test_the_authors_emphasis_wins_in_its_own_sentence(mark):
    own = "Do <emphasis>not</emphasis> exceed it."
    assert mark(speak(f"{own} We won."), "ssml", top=2).startswith(f"<speak>{own} ")
    assert f"{ON}won.{OFF}" in mark(speak(f"{own} We won."), "ssml", top=3)


def test_stars_are_spoken_as_stress(mark):
    marked = mark(speak("Do **not**, ever, exceed <break/> it."), "ssml")
    assert marked == speak(f"Do {ON}not,{OFF} ever, exceed <break/> it.")


def test_azure_gets_emphasis_only_where_its_voice_and_its_rules_allow(mark):
    def marked(voice, body):
        return mark(speak(f'<voice name="{voice}">{body}</voice>'), "ssml", engine="azure")

    assert ON in marked("en-US-GuyNeural", "We won")
    assert "<prosody" in marked("en-US-GuyNeural", "<p>We won</p>")
    assert ON not in marked("en-US-GuyNeural", '<prosody rate="-10%">We won</prosody>')
    assert "<prosody" in marked("de-DE-KatjaNeural", "We won")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<speak>\nSalt & pepper</speak>", "line 2: not valid SSML.*&amp;"),
        ("We won", "line 1: not valid SSML.*<speak>"),
        ("<html/>", "starts with <speak>, not <html>"),
        ('<!DOCTYPE speak [<!ENTITY a "b">]><speak>&a;</speak>', "declares an entity"),
        ("<speak>" + "<voice>" * DEEPEST, f"nested past the limit of {DEEPEST}"),
    ],
)
def test_what_is_not_ssml_is_refused_with_its_cause(mark, source, message):
    with pytest.raises(PhraselightError, match=message):
        mark(source, "ssml")


@given(st.lists(st.sampled_from(PIECES + [f"{w} " for w in WORDS])), line_ends, options)
def test_marks_are_well_formed_come_out_cleanly_and_go_in_once(mark, pieces, end, options):
    content = speak(f"<p>We stop for extraordinary things.</p>{''.join(pieces)}").replace("\n", end)
    marked = mark(content, "ssml", **options)
    assert marked != content or may_add_nothing(options)
    assert re.sub(f"{ON}|{OFF}", "", marked) == content
    assert mark(marked, "ssml", **options) == marked
    assert not ElementTree.fromstring(marked).findall(".//say-as/*")
