"""Redraws app-words.png and app-groups.png: python docs/pictures/draw_app.py

They show the app's own examples, as the bundled models draft them. It needs Chromium on PATH.
"""

import os
import tempfile
from pathlib import Path

from phraselight.app.server import serving
from phraselight.research.benchmarks.browser import chromium

SIZE = {"width": 1080, "height": 640}


def save(page, name):
    page.wait_for_selector("body:not([data-saving])")
    page.mouse.move(0, 0)
    page.screenshot(path=Path(__file__).with_name(name))


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ["PHRASELIGHT_WORK"] = folder
        page = browser.new_page(viewport=SIZE, device_scale_factor=1.5, reduced_motion="reduce")
        with serving() as running:
            page.goto(running.address)
            page.get_by_text("Try an example").first.click()
            page.wait_for_selector(".text span")
            page.keyboard.press("j")
            save(page, "app-words.png")

            page.goto(running.address)
            page.get_by_text("Try an example").last.click()
            page.wait_for_selector(".tile")
            page.keyboard.press("o")
            page.get_by_label("Weight").select_option(label="Searches")
            page.get_by_role("button", name="Group", exact=True).click()
            page.wait_for_selector(".heading button")
            # Without the notice that the draft was made again.
            page.reload()
            page.wait_for_selector(".tile")
            page.keyboard.press("]")
            save(page, "app-groups.png")


if __name__ == "__main__":
    main()
