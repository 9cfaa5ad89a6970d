"""The main job of each screen, in Firefox. It is one test, so that Firefox starts once."""

import csv

from tests.app.captions import recording
from tests.firefox import firefox
from tests.pages import DROP, encoded

SUBTITLES = "1\n00:00:00,500 --> 00:00:03,000\nThe fairy leaves at noon\n"
ANSWERS = ["rude staff", "kind nurses", "long queue", "slow line", "cold soup", "stale bread"]


def drop(tab, selector, files):
    tab.wait_for(selector)
    tab.evaluate(
        f"(s, files) => ({DROP})(document.querySelector(s), files)", selector, encoded(files)
    )


def mark_words(tab):
    tab.click("[aria-label=Words] textarea")
    tab.press(*"We bake", "Control+Enter")
    tab.wait_for(".text span")
    tab.press(" ")
    tab.wait_for(".text .pinned-on", "We")
    assert tab.download("Your file").startswith("**We")


def edit_captions(tab, video):
    drop(tab, ".kinds", {"talk.srt": SUBTITLES, video.name: video.read_bytes()})
    tab.wait_for(".caption", "fairy")
    tab.press("Right", "e", "End", *" today", "Enter", "s", "Control+z", "Right", "Right", "s")
    tab.click(".block.current .grip.end", drag=55)
    tab.click(".cue .times")
    tab.press("p")
    tab.wait_for(".cue.current", "today")
    tab.wait_for(".caption", "today")
    subtitles = tab.download("Subtitles")
    assert subtitles.count("-->") == 2 and "00:00:03,500" in subtitles and "today" in subtitles


def correct_groups(tab):
    tab.click("[aria-label=Groups] .example")
    tab.wait_for(".tile")
    tab.press("/", *"daypack", "Enter", "m", *"Mine", "Enter")
    rows = csv.DictReader(tab.download("Table").splitlines())
    assert [row["Keyword"] for row in rows if row["group_name"] == "Mine"] == ["daypack"]


def code_answers(tab):
    drop(tab, "[aria-label=Codes]", {"answers.csv": "\n".join(["Answer", *ANSWERS])})
    tab.click("[name=names]")
    tab.press(*"Staff,Food", "Enter")
    tab.wait_for(".answer")
    tab.press("Enter", "Enter")
    rows = csv.DictReader(tab.download("Table").splitlines())
    assert sum(row["coded_by"] == "you" for row in rows) == 2


def test_each_kind_of_work_is_corrected_and_downloaded(app, tmp_path):
    video = recording(tmp_path / "talk.webm", "-c:v", "libvpx", sound=None)
    with firefox(tmp_path) as tab:
        tab.goto(app.address)
        for job in (
            mark_words,
            lambda tab: edit_captions(tab, video),
            correct_groups,
            code_answers,
        ):
            job(tab)
            tab.click("[aria-label='Back to the start']")
        assert tab.errors == []
