"""What the server does with work on captions, without a browser."""

import json
import re
from collections import Counter

import pysubs2
import pytest

import phraselight
from phraselight import Transcript
from phraselight.files.media import probe
from phraselight.runtime.cache import Cache
from phraselight.speech.sound import stretches
from tests.app.captions import cues_of, heard, recording, stressed
from tests.app.driving import User, drive

SAID = [
    "Great bread needs only four ingredients.",
    "You mix the pool ish in the evening.",
    "Then the dough rests for twelve hours.",
    "Never cut the bread while it is warm.",
    "A sharp knife makes every slice even.",
    "Keep the rest in a paper bag.",
]
OWN = """\
1
00:00:00,500 --> 00:00:01,000
Warning: the ferry leaves
at noon (Only today)

2
00:00:01,000 --> 00:00:02,200
- Bring a <i>coat</i>.
- [laughs] I will.

3
00:00:02,200 --> 00:00:07,950
It gets cold on deck. Very cold.

"""


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return recording(tmp_path_factory.mktemp("video") / "talk.webm", "-c:v", "libvpx").read_bytes()


@pytest.fixture
def listened(app, video, monkeypatch):
    """Work on a recording in which a hint makes one word better heard."""

    def transcribe(_, hint, script, **options):
        if script:
            return heard(*script.read_text().splitlines())
        return heard(*(line.replace("knife", "blade") if hint else line for line in SAID))

    monkeypatch.setattr(phraselight, "transcribe", transcribe)
    work = app.add("talk.webm", video, "captions")
    app.act(work, "configure", setup={})
    return work


def pins(cues):
    return Counter((w.text, w.mark) for cue in cues for w in cue.words if w.mark in "+-")


class Captioner(User):
    def __init__(self, work, folder):
        self.work, self.folder = work, folder
        self.corrections = set()
        """The times and the text of each cue that the user has made."""

    def begin(self, app):
        return self.work

    def edit(self, rng, view):
        cues = cues_of(view)
        cue = rng.choice(cues)
        word, texts = rng.choice(cue.words), [word.text for word in cue.words]
        texts.insert(rng.randrange(len(texts)), rng.choice(["rye", "two big", "Warning:"]))
        named = word.text.strip(".:")
        edits = [
            {"type": "retype", "text": " ".join(texts[: rng.randint(2, 9)])},
            {"type": "retime", "start": cue.start, "end": round(cue.end + 0.05, 3)},
            {"type": "pin", "words": [word.id], "stressed": word.mark in ".-"},
            {"type": "density", "value": rng.choice([0, 0.2, 0.4, None])},
            {"type": "rule", "word": named, "rule": rng.choice(["always", "never"])},
            {"type": "restyle", "look": {"words": rng.randint(1, 4), "punctuation": False}},
            {"type": "configure", "setup": {"hint": ["blade"] * (not view["setup"].get("hint"))}},
        ]
        edits += [{"type": "split", "word": word.id}] * (cue.start < word.start < cue.end - 0.1)
        edits += [{"type": "join"}] * (cue != cues[-1]) + [{"type": "delete"}] * (len(cues) > 3)
        edits = [edit for edit in edits if word.mark != "x" or edit["type"] not in ("pin", "rule")]
        edit = rng.choice(
            [edit for edit in edits if word != cue.words[0] or edit["type"] != "split"]
        )
        return edit | {"cue": cue.id}

    def check(self, view, before, action):
        old, new, type = cues_of(before), cues_of(view), action["type"]
        if type == "configure":
            assert pins(new).total() == pins(old).total()
        elif type in ("density", "rule", "restyle"):
            assert [cue.shape for cue in new] == [cue.shape for cue in old]
            assert all(
                action.get("word", "\0").lower() in text.lower()
                for text, _ in pins(old) - pins(new)
            )
            assert type != "restyle" or new == old
        else:
            i = [cue.id for cue in old].index(action["cue"])
            taken, made = {"split": (1, 2), "join": (2, 1), "delete": (1, 0)}.get(type, (1, 1))
            assert (new[:i], new[i + made :]) == (old[:i], old[i + taken :])
            if type == "pin":
                assert [w.mark for w in new[i].words if w.id in action["words"]] == [
                    "-+"[action["stressed"]]
                ]
            else:
                assert type != "retype" or new[i].text == action["text"]
                assert type != "retime" or new[i].end == action["end"]
                self.corrections -= {cue.shape for cue in old[i : i + taken]}
                self.corrections |= {cue.shape for cue in new[i : i + made]}
        shapes = {
            (start, end, text.replace("blade", "knife")) for start, end, text in self.corrections
        }
        assert shapes <= {(c.start, c.end, c.text.replace("blade", "knife")) for c in new}

    def check_downloads(self, fetch, view):
        for format in ("srt", "vtt", "json"):
            (path := self.folder / f"download.{format}").write_bytes(fetch("captions", format))
            if format == "json":
                found = Transcript.load(path)
                shapes = [(cue.start, cue.end, cue.text) for cue in found.cues]
                assert [word.text for word in found.words if word.emphasized] == stressed(view)
            else:
                shapes = [(e.start / 1000, e.end / 1000, e.plaintext) for e in pysubs2.load(path)]
                bold = " ".join(re.findall(r"<b>(.*?)</b>", path.read_text(), re.DOTALL))
                assert re.findall(r"\w+", bold) == re.findall(r"\w+", " ".join(stressed(view)))
            assert shapes == [cue.shape for cue in cues_of(view)]


@pytest.mark.parametrize("seed", range(4))
def test_every_correction_holds_through_any_sequence(app, listened, tmp_path, seed):
    drive(app, Captioner(listened, tmp_path), seed, length=40)


def test_listening_again_keeps_every_edit_and_starting_over_leaves_none(app, listened):
    first = app.act(listened, "open")
    cues = cues_of(first)
    app.act(listened, "retype", cue=cues[0].id, text="Good bread needs five things.")
    app.act(listened, "delete", cue=cues[2].id)
    app.act(listened, "replace", old="pool ish", new="poolish")
    app.act(listened, "pin", cue=cues[4].id, words=[cues[4].words[2].id], stressed=True)
    app.act(listened, "restyle", look={"preset": "boxed"})
    app.act(listened, "density", value=0)
    again = app.act(listened, "configure", setup={"hint": ["blade"]})
    assert [cue.text for cue in cues_of(again)] == [
        "Good bread needs five things.",
        "You mix the poolish in the evening.",
        SAID[3],
        "A sharp blade makes every slice even.",
        SAID[5],
    ]
    assert (stressed(again), again["state"]["look"]) == (["blade"], {"preset": "boxed"})
    app.act(listened, "configure", setup={})
    assert app.act(listened, "reset")["state"] == first["state"]


def test_a_pasted_script_gives_the_words_and_is_never_taken_for_a_path(app, listened, tmp_path):
    (tmp_path / "secret.txt").write_text("Not for the page")
    for script in ("Our own words.", str(tmp_path / "secret.txt")):
        view = app.act(listened, "configure", setup={"script": script})
        assert "".join(cue.text for cue in cues_of(view)) == script


def test_a_rule_reaches_words_that_are_typed_later_and_says_if_nothing_matches(app, listened):
    app.act(listened, "density", value=0)
    assert (
        "not in these captions" in app.act(listened, "rule", word="Poolish", rule="always")["error"]
    )
    assert "whole word" in app.act(listened, "replace", old="poo", new="x")["error"]
    app.act(listened, "replace", old="pool ish", new="Poolish")
    cue = cues_of(app.act(listened, "rule", word="poolish", rule="always"))[0]
    view = app.act(listened, "retype", cue=cue.id, text="Great poolish needs time.")
    assert stressed(view) == ["poolish", "Poolish"]
    assert app.fetch(listened, what="every", format="md").decode().splitlines() == [
        "Great **poolish** needs time.",
        "You mix the **Poolish** in the evening.",
    ]


def test_a_rule_replaces_one_that_names_the_same_words(app, listened):
    app.act(listened, "rule", word="Paper  bag.", rule="never")
    state = app.act(listened, "rule", word="paper bag", rule="always")["state"]
    assert (state["always"], state["never"]) == (["paper bag"], [])


def test_dropped_subtitles_come_back_as_they_were_and_retyping_loses_nothing(app, video):
    work = app.add("talk.webm", video, "captions")
    setup = {"transcript": app.attach(work, "own.srt", OWN), "align": False}
    app.act(work, "configure", setup=setup)
    app.act(work, "restyle", look={"words": 2, "color": "#ff0000", "punctuation": False})
    cues = cues_of(app.act(work, "density", value=0))
    assert app.fetch(work, what="captions", format="srt").decode() == OWN
    assert app.fetch(work, what="captions", format="sbv").startswith(b"0:00:00.500,0:00:01.000\nW")
    for cue in cues:
        app.act(work, "retype", cue=cue.id, text=f"{cue.text} Yes.")
    wanted = re.sub(r"(?<=\S)\n\n", " Yes.\n\n", OWN)
    assert app.fetch(work, what="captions", format="srt").decode() == wanted


def test_the_player_is_sent_the_screens_of_the_downloaded_script(app, listened):
    app.act(listened, "restyle", look={"preset": "plain", "words": 3, "font": "Anton"})
    sent = app.act(listened, "screens", time=0)
    script = pysubs2.SSAFile.from_string(
        app.fetch(listened, what="captions", format="ass").decode()
    )
    assert [int(script.info[f"PlayRes{axis}"]) for axis in "XY"] == sent["frame"] == [180, 320]
    for event, screen in zip(script, sent["screens"], strict=True):
        assert event.plaintext.split() == [
            word["text"] for line in screen["lines"] for word in line
        ]
        assert event.start / 1000 == pytest.approx(screen["start"], abs=0.011)


def test_deleting_work_erases_what_was_heard_from_the_cache(app, video, tmp_path):
    (path := tmp_path / "talk.webm").write_bytes(video)
    media = probe(path)
    keys = [stretch.key for stretch in stretches(media, media.sounds[0])]
    cache = Cache({"model": "any"}, "transcripts")
    cache.store([*keys, "another recording"], [b"what was said"] * (len(keys) + 1))
    app.call("DELETE", f"works/{app.add('talk.webm', video, 'captions')}")
    assert len(list(cache.find([*keys, "another recording"]))) == 1


def test_the_page_is_told_what_the_picture_leaves_out(app):
    work = app.add("own.srt", OWN, "captions")
    app.act(work, "open")
    body = json.dumps({"action": {"type": "export", "what": "captions", "format": "ass"}})
    reply = app.call("POST", f"works/{work}", body)
    while "job" in reply:
        reply = app.call("GET", f"jobs/{reply['job']}")
    assert "[laughs]" in " ".join(reply["notes"])
