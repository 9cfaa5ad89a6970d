"""Transcripts that a release saved open whole in every later one."""

from pathlib import Path

from phraselight import Transcript

FOLDER = Path(__file__).parent / "transcripts"


def test_json_from_before_there_was_a_format_keeps_its_words_times_and_stress():
    found = Transcript.load(FOLDER / "unversioned.json")
    assert [(cue.speaker, cue.text, cue.start, cue.end) for cue in found.cues] == [
        ("Ann", "We bake rye bread.", 0, 2),
        ("Bo", "It rests all night.", 3, 5),
    ]
    assert [(w.text, w.start, w.authored) for w in found.words if w.emphasized] == [
        ("rye", 1, True),
        ("night.", 4.5, False),
    ]


def test_format_1_keeps_every_edit():
    found = Transcript.load(FOLDER / "format-1.json")
    assert found.to("vtt") == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:04.000 line:0\n"
        "<v Ann><i>We bake </i><b><i>rye</i></b><i> bread</i> before dawn,\n"
        "and it rests all <b>night</b>.\n\n"
        "00:00:04.000 --> 00:00:06.000\n- [laughs] Is it <b>far</b>?\n- Not at all.\n\n"
    )
    assert {w.text: w.pin for w in found.words if w.pin is not None} == {
        "rye": True,
        "dawn,": False,
    }
    assert (found.edited, found.words[0].start) == (True, 0.25)
    assert [(cue.timed, len(cue.spoken)) for cue in found.cues] == [(True, 11), (False, 6)]
