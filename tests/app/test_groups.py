"""The Groups half, in a browser."""

import csv
import shutil
from io import StringIO

import openpyxl
from playwright.sync_api import expect

from phraselight import Groups
from phraselight.app import groups as half
from tests.pages import (
    MARKUP,
    answer,
    download,
    drop,
    groups_shown,
    nothing_ran,
    phrases_shown,
    press,
)

KINDS = {
    "fruit": "apple banana mango cherry peach grape pineapple plum",
    "cities": "Paris Tokyo Nairobi Lisbon Toronto Cairo Sydney Oslo",
    "tools": "hammer screwdriver wrench chisel pliers drill saw spanner",
}
PHRASES = " ".join(KINDS.values()).split()
SHEET = "Seen by,Thing,Count\n" + "".join(
    f"Team {'AB'[n % 2]},{phrase},{n + 1}\n" for n, phrase in enumerate(PHRASES)
)


def rows_of(path):
    return list(csv.DictReader(StringIO(path.read_text("utf-8-sig"))))


def find(page, phrase):
    answer(page, "/", phrase)
    assert phrases_shown(page)[0] == phrase


def test_a_dropped_sheet_is_corrected_kept_and_downloaded_as_it_is_shown(app, page, tmp_path):
    page.goto(app.address)
    drop(page.locator("main"), "things.csv", SHEET)
    page.wait_for_selector("button.kind")
    press(page, "ArrowRight", "Enter")
    expect(page.get_by_role("combobox", name="Column")).to_have_value('"Thing"')
    page.get_by_label("Weight").select_option(label="Count")
    page.get_by_role("button", name="Group", exact=True).press("Enter")
    page.wait_for_selector(".tile")
    assert sum(groups_shown(page).values()) == sum(range(len(PHRASES) + 1))

    press(page, "b")
    page.keyboard.type("\n".join(KINDS))
    press(page, "Tab", "Space", "Tab", "Tab", "Enter")
    page.get_by_role("button", name="Size").press("Enter")
    assert groups_shown(page) == dict.fromkeys(KINDS, 8)

    find(page, "Oslo")
    next_best = page.locator(".cell-next button").first.text_content()
    press(page, "n")
    assert groups_shown(page)[next_best] == 9
    press(page, "Control+z")
    find(page, "plum")
    answer(page, "m", MARKUP[1])
    page.locator(".cell-group button").first.click()
    answer(page, "r", "=stone fruit")
    page.get_by_role("button", name="cities").click()
    answer(page, "g", "tools")
    wanted = {"tools": 16, "fruit": 7, "=stone fruit": 1}
    assert groups_shown(page) == wanted

    app.start()
    page.goto(app.address)
    page.get_by_role("link", name="things.csv").press("Enter")
    page.get_by_role("button", name="Size").press("Enter")
    assert groups_shown(page) == wanted
    rows = rows_of(download(page, "Table", tmp_path))
    assert [(row["Thing"], row["Count"]) for row in rows] == [
        (phrase, str(n + 1)) for n, phrase in enumerate(PHRASES)
    ]
    assert [row["group_name"] for row in rows] == [*["fruit"] * 7, "'=stone fruit", *["tools"] * 16]
    summary = rows_of(download(page, "Summary", tmp_path))
    assert sorted(int(row["size"]) for row in summary) == [1, 7, 16]
    assert openpyxl.load_workbook(download(page, "Workbook", tmp_path)).active.max_row == 25
    shutil.unpack_archive(download(page, "Saved groups", tmp_path), tmp_path / "saved")
    assert set(Groups.load(tmp_path / "saved").names) == set(wanted)
    report = download(page, "Report", tmp_path)

    press(page, "Control+z", "Control+z")
    assert groups_shown(page) == {"cities": 8, "tools": 8, "fruit": 7, MARKUP[1]: 1}
    assert nothing_ran(page)
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("a")
    chooser.value.set_files({"name": "more.txt", "mimeType": "", "buffer": b"Berlin\nplum\n"})
    expect(page.locator("h1")).to_have_text("more.txt")
    assert groups_shown(page) == {"cities": 1, MARKUP[1]: 1, "tools": 0, "fruit": 0}

    page.goto(report.as_uri())
    page.get_by_role("button", name="Size").press("Enter")
    assert groups_shown(page) == wanted


def test_a_pasted_list_is_split_and_made_coarser_and_finer(app, page):
    page.goto(app.address)
    page.get_by_label("Paste a list").fill("\n".join(PHRASES))
    press(page, "Control+Enter")
    page.wait_for_selector(".tile")
    first = len(groups_shown(page))
    press(page, "]", "s")
    assert len(groups_shown(page)) == first + 1
    press(page, "-")
    coarse = len(groups_shown(page))
    press(page, "+")
    assert coarse <= first and len(groups_shown(page)) > coarse
    assert sum(groups_shown(page).values()) == len(PHRASES)


def test_a_long_run_of_edits_is_saved_whole_now_and_then_and_can_all_be_undone(app, monkeypatch):
    monkeypatch.setattr(half, "_MOST_REPLAYED", 3)
    work = app.add("things.txt", "\n".join(PHRASES), "groups")
    states = [app.act(work, "open")["state"]]
    states += [app.act(work, "move", phrases=[n], to="mine")["state"] for n in range(7)]
    app.start()
    assert app.act(work, "open")["state"] == states.pop()
    assert [app.act(work, "undo")["state"] for _ in states] == states[::-1]
