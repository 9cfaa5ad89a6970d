"""The Words half, in a browser."""

import re
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.documents.samples import srt
from tests.pages import MARKUP, download, drop, nothing_ran, press

EXAMPLES = Path(__file__).parents[2] / "examples"
CAPTIONS = srt(
    "Great bread needs only four ingredients.",
    "You mix flour and water in the evening.",
    "Then the dough rests for twelve hours.",
    "Never cut the bread while it is warm.",
)


def word(page, text, nth=0):
    return page.locator(".text span", has_text=re.compile(f"^{text}$")).nth(nth)


def stressed(page):
    return page.locator(".text span[aria-pressed=true]").all_text_contents()


def set_density(page, percent):
    page.get_by_label("Density").fill(str(percent))
    page.wait_for_selector("body:not([data-saving])")


def test_a_dropped_file_is_corrected_kept_and_downloaded_as_it_is_shown(app, page, tmp_path):
    page.goto(app.address)
    drop(page.get_by_role("region", name="Words"), "talk.srt", CAPTIONS)
    page.wait_for_selector(".text span")
    drafted = stressed(page)
    assert drafted and "the" not in drafted
    word(page, "the", 1).click()
    page.locator(".text .drafted").first.click()
    assert sorted(stressed(page)) == sorted([*drafted[1:], "the"])

    set_density(page, 0)
    assert stressed(page) == ["the"]
    set_density(page, 40)
    assert len(stressed(page)) > 8
    expect(page.locator(".text .pinned-off")).to_have_text(drafted[:1])
    set_density(page, 0)
    word(page, "mix").focus()
    press(page, "a", "ArrowRight", "Space")
    assert stressed(page) == ["mix", "flour", "the"]
    press(page, "Control+z", "Control+z")
    assert stressed(page) == ["the"]
    press(page, "Control+Shift+Z")

    app.start()
    page.goto(app.address)
    page.get_by_role("link", name="talk.srt").press("Enter")
    expect(page.locator(".text [aria-pressed=true]")).to_have_text(["mix", "the"])
    press(page, "Control+Shift+Z")
    marked = download(page, "Your file", tmp_path)
    assert marked.name == "talk-marked.srt"
    wanted = CAPTIONS.replace("mix flour", "<b>mix flour</b>").replace("n the d", "n <b>the</b> d")
    assert marked.read_text() == wanted


def test_pasted_markup_stays_text_and_a_line_becomes_a_card_by_keyboard(app, page, tmp_path):
    page.goto(app.address)
    page.wait_for_selector(".kind")
    press(page, "Tab")
    page.keyboard.insert_text("\n".join(["Small steps cross the mountain", *MARKUP]))
    press(page, "Tab", "Enter")
    expect(page.locator(".text p")).to_have_text(["Small steps cross the mountain", *MARKUP])
    assert nothing_ran(page)

    press(page, "ArrowDown", "ArrowUp", "c")
    square = page.get_by_alt_text("The card").get_attribute("src")
    press(page, "Tab", "ArrowRight")
    expect(page.get_by_alt_text("The card")).not_to_have_attribute("src", square)
    photo = BytesIO()
    Image.new("RGB", (400, 400), "#00ff00").save(photo, "PNG")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a photo").press("Enter")
    chooser.value.set_files({"name": "a.png", "mimeType": "", "buffer": photo.getvalue()})
    expect(page.get_by_label("Photo", exact=True)).to_be_checked()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the card").press("Enter")
    card = Image.open(started.value.path())
    red, green, blue = card.convert("RGB").getpixel((10, 10))
    assert card.size == (1080, 1920)
    assert green > 2 * max(red, blue)


def test_a_wrong_file_gets_a_message_and_the_page_carries_on(app, page):
    page.goto(app.address)
    drop(page.locator("main"), f"{MARKUP[1]}.pptx", b"PK\x03\x04 and no more")
    expect(page.get_by_role("alert")).to_contain_text(f"“{MARKUP[1]}.pptx”")
    assert nothing_ran(page)
    assert app.call("GET", "works") == []
    drop(page.locator("main"), "deck.pptx", (EXAMPLES / "deck.pptx").read_bytes())
    expect(page.locator(".text .drafted").first).to_be_visible()


def test_a_transcript_is_retyped_and_the_corrections_beside_it_stay(app, page, tmp_path):
    app.start(EXAMPLES / "talk.json")
    page.goto(app.address)
    set_density(page, 0)
    word(page, "only").click()
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("Really great bread needs only five ingredients.")
    press(page, "Enter")
    expect(word(page, "five")).to_be_visible()
    assert stressed(page) == ["only"]
    subtitles = download(page, "Subtitles", tmp_path).read_text()
    assert "Really great bread needs <b>only</b> five ingredients." in " ".join(subtitles.split())
    assert subtitles.count("<b>") == 1
    press(page, "Control+z")
    expect(word(page, "four")).to_be_visible()
