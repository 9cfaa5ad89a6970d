"""A recording with its captions, in a browser."""

import json
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import phraselight
from phraselight.progress import Task
from tests.pages import download, drop, press

TRANSCRIPT = (Path(__file__).parents[2] / "examples/talk.json").read_bytes()


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "talk.webm"
    ffmpeg("-f", "lavfi", "-i", "color=black:s=180x320:d=8:r=5", "-c:v", "libvpx", path)
    return path


def test_a_video_plays_with_its_captions_and_is_downloaded_as_shown(app, page, recording, tmp_path):
    page.goto(app.address)
    drop(page.locator("main"), recording.name, recording.read_bytes())
    drop(page.locator(".setup"), "talk.json", TRANSCRIPT)
    page.get_by_role("button", name="Use my captions").click()
    page.get_by_label("Density").fill("0")
    page.get_by_label("Punch").check()
    page.get_by_role("radio", name="Red").check()
    page.locator(".text span", has_text="needs").click()
    expect(page.locator(".caption")).to_have_text("NEEDS")
    expect(page.locator(".caption span")).to_have_css("color", "rgb(217, 45, 32)")
    press(page, "p")
    expect(page.locator(".caption")).not_to_have_text("NEEDS")
    press(page, "p")

    video = download(page, "Video", tmp_path)
    reds = []
    for moment in (0.5, 0.9):
        ffmpeg("-y", "-ss", moment, "-i", video, "-frames:v", 1, tmp_path / "frame.png")
        pixels = np.asarray(Image.open(tmp_path / "frame.png").convert("RGB"), int)
        assert pixels.max() > 150
        reds.append(int((pixels[..., 0] - pixels[..., 1] > 100).sum()))
    assert reds[0] == 0 and reds[1] > 50
    texts = [
        "".join(w["word"].upper() if w["emphasized"] else w["word"] for w in s["words"])
        for s in json.loads(download(page, "Transcript", tmp_path).read_bytes())["segments"]
    ]
    assert texts[0] == " Great bread NEEDS only four ingredients."
    assert not any(word.isupper() and len(word) > 1 for word in "".join(texts[1:]).split())


def test_listening_shows_progress_outlives_a_reload_and_can_be_cancelled(
    app, page, recording, monkeypatch
):
    calls = []

    def listen(source, output, **options):
        calls.append(options)
        task = Task("Listening (seconds)", 4)
        task.advance()
        while len(calls) == 1:
            time.sleep(0.02)
            task.advance(0)
        output.write_bytes(TRANSCRIPT)

    monkeypatch.setattr(phraselight, "caption", listen)
    app.start(recording)
    page.goto(app.address)
    page.get_by_role("button", name="Listen").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "25")
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "25")
    page.keyboard.press("Escape")
    page.get_by_label("Names and jargon").fill("Poolish, Biga")
    page.keyboard.press("Enter")
    expect(page.locator(".text p").first).to_have_text("Great bread needs only four ingredients.")
    assert [call["hint"] for call in calls] == [(), ("Poolish", "Biga")]
