"""The caption editor, in a browser."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import phraselight
from phraselight.progress import Task
from tests.app.captions import cues_of, heard, recording
from tests.pages import MARKUP, download, drop_all, nothing_ran, press

TRANSCRIPT = (Path(__file__).parents[2] / "examples/talk.json").read_bytes()
SUBTITLES = """\
1
00:00:00,500 --> 00:00:02,500
The fairy leaves at noon

2
00:00:03,000 --> 00:00:03,300
Bring a warm coat and a hat

3
00:00:04,000 --> 00:00:06,000
The fairy is never late
"""


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return recording(tmp_path_factory.mktemp("video") / "talk.webm", "-c:v", "libvpx")


def opened(app, page, video=None):
    work = app.add("talk.srt", SUBTITLES, "captions")
    if video:
        work = app.add(video.name, video.read_bytes(), "captions")
        setup = {"transcript": app.attach(work, "talk.srt", SUBTITLES), "align": False}
        app.act(work, "configure", setup=setup)
    app.act(work, "open")
    app.act(work, "density", value=0)
    page.goto(f"{app.address}#{work}")
    page.wait_for_selector(".cue")
    return lambda: [cue.shape for cue in cues_of(app.act(work, "open"))]


def test_a_video_dropped_with_its_captions_plays_and_is_downloaded_as_shown(app, page, tmp_path):
    video = recording(tmp_path / "talk.webm", "-c:v", "libvpx", sound=None)
    page.goto(app.address)
    drop_all(page.locator("main"), {"words.json": TRANSCRIPT, video.name: video.read_bytes()})
    page.get_by_label("Punch").check()
    page.get_by_label("Stressed words").fill("#d92d20")
    page.get_by_role("radio", name="Stress").check()
    page.get_by_label("Density").fill("0")
    page.locator(".cue span", has_text="needs").click()
    expect(page.locator(".caption")).to_have_text("NEEDS")
    expect(page.locator(".caption span")).to_have_css("color", "rgb(217, 45, 32)")
    press(page, "p")
    expect(page.locator(".cue.current")).not_to_contain_text("needs")
    # The cue that is retyped is the one that is lit, although the last click was on another.
    page.get_by_role("button", name="Retype").click()
    lit = page.locator(".cue.current")
    expect(lit.get_by_role("textbox")).to_have_value(lit.locator("p").text_content())
    press(page, "Escape")
    assert [work["name"] for work in app.call("GET", "works")] == [video.name]

    drawn, reds = download(page, "Video", tmp_path), []
    for moment in ("0.5", "0.9"):
        frame = tmp_path / f"{moment}.png"
        command = ["ffmpeg", "-v", "error", "-ss", moment, "-i", drawn, "-frames:v", "1", frame]
        subprocess.run(command, check=True)
        pixels = np.asarray(Image.open(frame).convert("RGB"), int)
        assert pixels.max() > 150
        reds.append(int((pixels[..., 0] - pixels[..., 1] > 100).sum()))
    assert reds[0] == 0 and reds[1] > 50


def test_cues_are_edited_by_keyboard(app, page, tmp_path):
    shapes = opened(app, page)
    expect(page.locator(".cue").nth(1).locator(".flag")).to_have_text(["Too brief", "Too fast"])
    press(page, "v", *"}" * 7, "[", "[", "[", "[")
    expect(page.locator(".flag")).to_have_count(0)
    press(page, "ArrowUp", "ArrowRight", "Space", "ArrowRight", "s")
    expect(page.locator(".cue.current p")).to_have_text("leaves at noon")
    press(page, "j", "Control+z", "Control+z", "End", "Delete", "Control+z", "/")
    page.keyboard.type("fairy")
    expect(page.locator(".cue")).to_have_count(2)
    press(page, "Tab")
    page.keyboard.type("ferry")
    press(page, "Enter")
    expect(page.locator(".cue p")).to_contain_text(["ferry", "ferry"])
    press(page, "Escape", "End", "e", "End", "Shift+Enter")
    page.keyboard.insert_text(MARKUP[1])
    press(page, "Enter")
    assert shapes() == [
        (0.5, 2.5, "The ferry leaves at noon"),
        (2.6, 4.0, "Bring a warm coat and a hat"),
        (4.0, 6.0, f"The ferry is never late\n{MARKUP[1]}"),
    ]
    assert nothing_ran(page)
    assert "The <b>ferry</b> leaves" in download(page, "Subtitles", tmp_path).read_text()
    press(page, "Home", "c")
    expect(page.get_by_alt_text("The card")).to_be_visible()


def test_what_is_typed_outlives_a_click_elsewhere_escape_and_leaving(app, page):
    shapes = opened(app, page)

    def type_into(cue, text):
        page.locator(".cue .times").nth(cue).click()
        press(page, "e", "End")
        page.keyboard.type(text)

    type_into(0, " today")
    type_into(1, " too")
    press(page, "Escape")
    expect(page.locator(".cue p").nth(1)).to_have_text("Bring a warm coat and a hat")
    page.get_by_role("button", name="Restore what I typed").click()
    type_into(2, " here")
    page.evaluate("location.hash = ''")
    page.wait_for_selector("body:not([data-saving]) .kind")
    assert [text.split()[-1] for *_, text in shapes()] == ["today", "too", "here"]


def test_times_are_dragged_on_the_waveform_and_typed(app, page, video):
    shapes = opened(app, page, video)

    def drag(target, pixels):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + pixels, y, steps=3)
        page.mouse.up()
        page.wait_for_selector("body:not([data-saving])")

    has_sound = """(canvas) => new Promise((done, fail) => {
      const row = () => canvas.getContext("2d").getImageData(0, 0.4 * canvas.height, 200, 1);
      setInterval(() => row().data.some(Boolean) && done(), 50);
      setTimeout(fail, 30000, "no waveform");
    })"""
    page.locator("canvas").evaluate(has_sound)
    drag(page.locator(".block.current"), -22)
    drag(page.locator(".block.current .grip.end"), 74)
    page.locator(".cue .times").nth(2).click()
    page.get_by_label("End", exact=True).fill("0:07,25")
    press(page, "Enter")
    assert [shape[:2] for shape in shapes()] == [(0.3, 3.0), (3.0, 3.3), (4.0, 7.25)]


def test_prores_plays_from_a_copy_and_the_look_works_on_a_phone(app, page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 760})
    opened(app, page, recording(tmp_path / "talk.mov", "-c:v", "prores", sound=None))
    expect(page.locator("video")).to_have_js_property("videoWidth", 180)
    page.get_by_role("radio", name="Look").check()
    page.get_by_label("Font").select_option("Fraunces")
    page.get_by_label("Words on a screen").fill("1")
    page.get_by_label("Capitals").check()
    page.get_by_label("Outline or box").fill("#123456")
    expect(page.locator(".caption")).to_have_text("THE")
    expect(page.locator(".caption")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    script = download(page, "Styled captions", tmp_path).read_text()
    assert all(part in script for part in ("PlayResX: 180", "Fraunces", "563412", "FAIRY"))


def test_listening_shows_progress_outlives_a_reload_and_can_be_cancelled(
    app, page, video, monkeypatch
):
    calls = []

    def listen(source, hint, script, **options):
        calls.append((hint, script and script.read_text()))
        task = Task("Listening (seconds)", 4)
        task.advance()
        while len(calls) == 1:
            time.sleep(0.02)
            task.advance(0)
        return heard("Great bread needs time.")

    monkeypatch.setattr(phraselight, "transcribe", listen)
    app.start(video)
    page.goto(app.address)
    page.get_by_role("button", name="Listen").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "25")
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "25")
    page.keyboard.press("Escape")
    page.get_by_label("Script").fill("Great bread needs time.")
    page.get_by_label("Names and jargon").fill("Poolish, Biga")
    page.keyboard.press("Enter")
    expect(page.locator(".cue p")).to_have_text(["Great bread needs time."])
    assert calls == [((), None), (("Poolish", "Biga"), "Great bread needs time.")]
