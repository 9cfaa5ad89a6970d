"""Work on words, in a browser."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pptx import Presentation

from tests.app.driving import User, drive
from tests.documents.samples import saved, srt
from tests.documents.test_word import letter, paragraph, run, runs_of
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


def opened(app, page, name, content):
    page.goto(app.address)
    drop(page.get_by_role("region", name="Words"), name, content)
    page.wait_for_selector(".text span")


def test_a_dropped_file_is_corrected_kept_and_downloaded_as_it_is_shown(app, page, tmp_path):
    opened(app, page, "talk.srt", CAPTIONS)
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


LINES = (
    "Rate it 5* for <great> bread today\n- Fresh rolls come at seven\nWe rest on Monday evenings"
)
# Safari refuses the clipboard once the click is over, and so after any wait for the server.
WATCH_CLIPBOARD = """() => {
  const write = navigator.clipboard.write.bind(navigator.clipboard);
  addEventListener("click", () => {
    window.isClick = true;
    setTimeout(() => (window.isClick = false));
  }, true);
  navigator.clipboard.write = (items) =>
    (window.isClick ? write(items) : Promise.reject(Error("Late")));
}"""
READ_CLIPBOARD = """async () => {
  const [item] = await navigator.clipboard.read();
  const read = async (type) => (await item.getType(type)).text();
  const page = new DOMParser().parseFromString(await read("text/html"), "text/html");
  const bold = [...page.querySelectorAll("strong")].map((each) => each.textContent).join(" ");
  return { plain: await read("text/plain"), text: page.body.textContent.trim(), bold };
}"""


def test_the_density_moved_away_and_back_changes_nothing_and_the_copy_is_the_screen(app, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened(app, page, "posts.txt", LINES)
    drafted, slider = stressed(page), page.get_by_label("Density")
    box, place = slider.bounding_box(), int(slider.input_value())
    start = box["x"] + 8 + (box["width"] - 16) * place / 40, box["y"] + box["height"] / 2
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(box["x"], start[1])
    expect(page.locator(".text .drafted")).to_have_count(0)
    page.mouse.move(*start)
    page.mouse.up()
    press(page, "Escape")
    assert stressed(page) == drafted
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "-", "+")
    slider.focus()
    press(page, "ArrowLeft", "ArrowRight", "Escape")
    assert stressed(page) == drafted

    page.evaluate(WATCH_CLIPBOARD)
    press(page, "d", "ArrowDown", "Enter")
    expect(page.locator("#notices")).to_have_text("Copied")
    copied = page.evaluate(READ_CLIPBOARD)
    assert (copied["text"], copied["bold"]) == (LINES, " ".join(drafted))
    assert copied["plain"].replace("**", "") == LINES


def test_a_mark_on_bold_text_is_in_the_download(app, page, tmp_path):
    plain = paragraph(run("The rest of this letter is in ordinary type."))
    opened(app, page, "a.docx", letter(paragraph(run("Mind the step", "<w:b/>")), plain))
    assert "Mind" not in stressed(page)
    press(page, "Space")
    expect(word(page, "Mind")).to_have_css("font-style", "italic")
    runs = runs_of(download(page, "Your file", tmp_path).read_bytes())
    assert [each.text for each in runs if each.style == "Emphasis"] == ["Mind"]


def test_a_rule_that_matches_nothing_says_so_and_an_input_method_keeps_its_keys(app, page):
    opened(app, page, "a.md", "# Welcome\n\nWe bake **good** bread\n\nWe sell 寿司 too")
    for key, message in (
        ("a", "only where no mark can go"),
        ("j", ""),
        ("n", "in the file itself"),
    ):
        press(page, key)
        expect(page.locator("#notices")).to_contain_text(message)
    field = page.get_by_label("Always stress")
    field.fill("braed")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("“braed” is not in this text")
    expect(field).to_have_value("braed")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    # Safari sends the Enter that ends a composition afterwards, with the key code 229.
    field.fill("寿司")
    enter = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", enter)
    expect(field).to_have_value("寿司")
    press(page, "Enter")
    expect(page.locator("#notices")).to_contain_text("is always stressed")
    assert "寿司" in stressed(page)


def test_a_card_goes_on_after_an_error(app, page):
    opened(app, page, "a.md", "Ask Dr. Alder. Small steps cross the mountain.")
    press(page, "c")
    picture = page.get_by_alt_text("The card")
    first = picture.get_attribute("src")
    drop(page.locator(".card-maker"), "IMG_1.HEIC", b"\0\0\0\x18ftypheic")
    expect(page.get_by_role("alert")).to_contain_text("“IMG_1.HEIC” is HEIC")
    expect(picture).to_have_attribute("src", first)
    page.get_by_label("By", exact=True).fill("x" * 201)
    expect(page.get_by_role("alert")).to_contain_text("over the limit")
    expect(picture).to_have_count(0)
    with page.expect_request("**/api/works/*") as asked:
        page.keyboard.press("Backspace")
    assert asked.value.post_data_json["action"]["words"] == [0, 2]
    expect(picture).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_deck_is_shown_as_its_slides_but_for_hidden_ones(app, page):
    deck = Presentation()
    for title in ("Plan", "Secret", "Costs"):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "Prices rise\nRent falls"
    deck.slides[1].element.set("show", "0")
    opened(app, page, "a.pptx", saved(deck))
    for number, title in ((1, "Plan"), (3, "Costs")):
        slide = page.get_by_role("region", name=f"Slide {number}")
        expect(slide.locator("p")).to_have_text([title, "Prices rise", "Rent falls"])
    expect(page.locator(".slide")).to_have_count(2)
    press(page, "ArrowDown", "ArrowDown", "ArrowDown")
    expect(word(page, "Costs")).to_be_focused()


class Writer(User):
    TEXT = "Our bread rests overnight.\n\n**Bakers shape the bread**\n\nThen ovens warm the rolls."

    def begin(self, app):
        self.corrections = {}
        return app.add("notes.md", self.TEXT)

    def edit(self, rng, view):
        words = [word for row in view["content"]["passages"] for word in row["parts"][1::2]]
        index, is_on = rng.choice([1, 2, 5, 6, 7, 9, 11]), rng.random() < 0.5
        action = rng.choice(
            [
                {"type": "stress", "words": [index], "stressed": is_on},
                {"type": "rule", "word": words[index], "rule": "always" if is_on else "never"},
                {"type": "density", "value": rng.choice([None, 0, 0.3])},
                {"type": "restyle", "look": {"style": rng.choice(["bold", "italic"])}},
                {"type": "configure", "setup": {"language": rng.choice([None, "en"])}},
            ]
        )
        named = [n for n, word in enumerate(words) if word == action.get("word")]
        self.corrections |= dict.fromkeys(action.get("words", named), is_on)
        return action

    def check(self, view, before, action):
        marks = view["state"]["marks"]
        assert {index: marks[index] in "s+" for index in self.corrections} == self.corrections

    def check_downloads(self, fetch, view):
        words = [
            w for line in fetch("file", "jsonl").splitlines() for w in json.loads(line)["words"]
        ]
        assert [w["emphasized"] for w in words] == [m in "s+a" for m in view["state"]["marks"]]
        assert fetch("file", "md") == fetch("copy", "txt")
        has_marks = any(w["emphasized"] for w in words)
        assert (fetch("file", "md").decode() != self.TEXT) == has_marks


@pytest.mark.parametrize("seed", range(2))
def test_corrections_hold_through_random_edits_undo_and_restarts(app, seed):
    drive(app, Writer(), seed)
