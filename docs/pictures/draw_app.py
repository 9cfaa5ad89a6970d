"""Redraws the pictures of the app: python docs/pictures/draw_app.py

They show the app's own examples, as the bundled models draft them, and a synthetic voice.
It needs the video extra, and Chromium, ffmpeg and espeak-ng on PATH.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from phraselight.app.server import serving
from phraselight.research.benchmarks.browser import chromium

SIZE = {"width": 1080, "height": 640}
SCRIPT = (
    "Great bread needs only four ingredients. You mix them in the evening, and go to bed. "
    "The dough rests for twelve hours. In the morning, heat a heavy pot. "
    "Never cut the loaf while it is warm. The inside is still cooking."
)
BACKDROP = "gradients=s=640x360:r=10:c0=0x8a5a2b:c1=0x1d2b3a:x0=0:y0=0:x1=640:y1=360:speed=0.001"


def recording(folder):
    speech, video = Path(folder, "speech.wav"), Path(folder, "Bread for busy people.mp4")
    subprocess.run(["espeak-ng", "-s", "150", "-w", speech, SCRIPT], check=True)
    inputs = ["-f", "lavfi", "-i", BACKDROP, "-i", speech]
    encoding = ["-shortest", "-pix_fmt", "yuv420p", "-preset", "ultrafast"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *encoding, video], check=True)
    return video


def save(page, name, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body:not([data-saving])")
    page.mouse.move(0, 0)
    page.wait_for_timeout(3000)
    page.screenshot(path=Path(__file__).with_name(name), style="#notices { display: none }")


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ["PHRASELIGHT_WORK"] = folder
        page = browser.new_page(
            viewport=SIZE, device_scale_factor=1.5, reduced_motion="reduce", bypass_csp=True
        )
        page.set_default_timeout(300_000)
        with serving(recording(folder)) as running:

            def try_example(kind):
                page.get_by_label("Back to the start").click()
                page.get_by_role("region", name=kind).get_by_text("Try an example").click()

            page.goto(running.address)
            page.get_by_label("Script").fill(SCRIPT)
            page.get_by_role("button", name="Listen").click()
            page.wait_for_selector(".cue")
            save(page, "app-captions.png", *["ArrowRight"] * 4)

            try_example("Words")
            page.wait_for_selector(".passage")
            save(page, "app-words.png", "j")

            try_example("Groups")
            page.wait_for_selector(".tile")
            save(page, "app-groups.png", "]")

            try_example("Codes")
            page.locator("[name=names]").fill("Staff, Waiting, Parking, Food, Cleanliness")
            page.keyboard.press("Enter")
            page.wait_for_selector(".answer")
            save(page, "app-coding.png")


if __name__ == "__main__":
    main()
