import csv
import json
import re
from dataclasses import replace
from io import StringIO

import msgspec
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from phraselight import group
from phraselight.app.groups.steps import Kept, Merge, Moved, Rename, corrected
from phraselight.errors import PhraselightWarning
from phraselight.phrases.clustering.centres import Placement
from phraselight.phrases.groups.corrections import Corrections
from phraselight.phrases.groups.members import Members
from phraselight.phrases.groups.report import thumbnails, write_report
from phraselight.phrases.groups.report.listing import group_facts, page_order
from phraselight.phrases.groups.state import Heading, State
from phraselight.phrases.groups.tables import write_summary
from phraselight.phrases.items import collect
from tests.pages import MARKUP, answer, download, groups_shown, nothing_ran, phrases_shown, press
from tests.phrases import lists


def member(phrase, group, fit=0.9, *, weight=None, picture=None):
    return phrase, group, fit, weight, picture


def report(folder, members, names=("first", "second"), title="keywords.csv"):
    """The page of two groups, with these members."""
    phrases, labels, fits, weights, pictures = zip(*members, strict=True)
    items = collect(phrases)
    order = np.argsort(items.rows)
    placement = Placement.of(np.array(labels)[order], np.array(fits)[order])
    placement.rivals[:, 0] = 1 - placement.labels
    found = replace(
        Members.unplaced(items, None if weights[0] is None else np.array(weights, float)),
        placement=placement,
        pictures=[pictures[row] for row in order],
    )
    state = State(tuple(map(Heading, names)), found, None, Corrections.none(len(found)))
    write_report(folder / "groups.html", title, state)
    return folder / "groups.html"


def data_in(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1])


def test_a_reader_corrects_by_keyboard_and_downloads_the_table_and_the_page(page, tmp_path):
    members = [member(f"sure {n}", 0, weight=1) for n in range(3)]
    members += [member('=doubt, "quoted"', 0, 0.05, weight=2), member("10⁶ m", 1, weight=90)]
    page.goto(report(tmp_path, members).as_uri())
    assert list(groups_shown(page).items()) == [("second", 90), ("first", 5)]
    press(page, "Escape", "End", "Enter")
    assert phrases_shown(page)[0] == '=doubt, "quoted"'
    press(page, "n", "Shift+ArrowDown")
    answer(page, "m", "mine")
    answer(page, "r", "kept")
    assert groups_shown(page) == {"second": 92, "mine": 2, "kept": 1}
    answer(page, "g", "mine")
    assert groups_shown(page) == {"second": 92, "mine": 3}
    press(page, "Control+z")

    rows = csv.DictReader(StringIO(download(page, "Table", tmp_path).read_text("utf-8-sig")))
    assert {row["phrase"]: row["group_name"] for row in rows} == {
        '\'=doubt, "quoted"': "second",
        "10⁶ m": "second",
        "sure 0": "mine",
        "sure 1": "mine",
        "sure 2": "kept",
    }
    assert ",0.4,92,0.9684" in download(page, "Summary", tmp_path).read_text("utf-8")
    page.goto(download(page, "Report", tmp_path).as_uri())
    assert groups_shown(page) == {"second": 92, "mine": 2, "kept": 1}


def test_markup_stays_text_and_a_search_names_the_group_of_each_hit(page, tmp_path):
    Image.new("RGB", (448, 300), "red").save(tmp_path / "red.png")
    members = [member(text, 0) for text in MARKUP]
    members += [member("Crème brûlée", 1, picture=tmp_path / "red.png"), member("سلام 2 ي!", 1)]
    page.goto(report(tmp_path, members, MARKUP[:2], MARKUP[0]).as_uri())
    assert page.locator("h1").text_content() == MARKUP[0]
    assert groups_shown(page) == {MARKUP[0]: 4, MARKUP[1]: 2}
    press(page, "]")
    assert phrases_shown(page) == sorted(MARKUP)
    answer(page, "/", "CREME brul")
    assert phrases_shown(page) == ["Crème brûlée"]
    expect(page.locator(".member .cell-group")).to_have_text(MARKUP[1])
    expect(page.locator(".member img")).to_have_js_property("naturalWidth", 112)
    answer(page, "/", "سلام")
    assert page.locator(".cell-phrase bdi").evaluate("text => text.matches(':dir(rtl)')")
    assert nothing_ran(page)


def test_a_large_page_builds_only_what_is_looked_at_and_fits_a_phone(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 700})
    members = [member(f"phrase {n} {'long' * (n % 30)}", n % 2) for n in range(30_000)]
    page.goto(report(tmp_path, members).as_uri())
    overflows = (
        "[...document.querySelectorAll('body, nav, .scroll')].some(e => e.scrollWidth > 360)"
    )
    for place in ("Map", "second"):
        page.get_by_role("button", name=place).click()
        assert not page.evaluate(overflows)
        assert page.locator("*").count() < 2000
        page.get_by_label("All groups").click()
    assert groups_shown(page) == {"first": 15_000, "second": 15_000}


def test_the_pages_edits_and_summary_are_the_librarys(page, tmp_path):
    phrases = [*lists.rows(lists.KEYWORDS)[0], "n/a", "yoga mat"]
    counts = {"weights": range(1, 51), "segment": ["a", "b"] * 25}
    groups = group(phrases, k=6, levels=2, other=True, **counts)
    groups.report(tmp_path / "groups.html")
    page.goto((tmp_path / "groups.html").as_uri())
    index, names = sorted(set(phrases)).index, groups.names
    everyone = [member.phrase for member in groups.members(5)]
    for edit in [
        Kept(["dog harness"]),
        Moved(["yoga mat", "n/a"], [names[0], "=new"]),
        Moved(everyone, "Another"),
        Rename(names[1], 'Renamed, "quoted"'),
        Merge(names[2], names[3]),
        Merge("other", names[0]),
    ]:
        groups, action = corrected(groups, edit), msgspec.to_builtins(edit)
        action["phrases"] = list(map(index, action.get("phrases", ())))
        shown, summary = page.evaluate(_EDIT, action)
        facts = group_facts(groups._state, page_order(groups._state))
        for key in ("names", "parents", "hasOther", "lasting", "labels"):
            assert shown[key] == json.loads(json.dumps(facts[key])), (edit, key)
        assert all(shown["fits"][n] == facts["fits"][n] == 1 for n in action["phrases"])
        write_summary(groups, tmp_path / "summary.csv")
        assert cells(summary) == cells((tmp_path / "summary.csv").read_text("utf-8")), edit


def cells(text):
    rows = csv.reader(text.splitlines())
    return [[float(cell) if cell[:1].isdigit() else cell for cell in row] for row in rows]


_EDIT = """async (action) => {
  const [{ colored, edited }, { summaryCsv }] = await Promise.all(
    ["listing.js", "csv.js"].map((name) => import(name)),
  );
  window.listing ??= colored(JSON.parse(document.getElementById("data").textContent));
  window.listing = edited(window.listing, action);
  return [window.listing, summaryCsv(window.listing)];
}"""


def test_the_order_of_the_phrases_does_not_change_the_page(tmp_path):
    members = [member(str(n), n % 2) for n in range(20)]
    assert data_in(report(tmp_path, members)) == data_in(report(tmp_path, members[::-1]))


def test_every_group_gets_thumbnails_when_there_is_no_room_for_all(tmp_path, monkeypatch):
    monkeypatch.setattr(thumbnails, "MAX_THUMBNAILS", 4)
    Image.new("RGB", (8, 8)).save(black := tmp_path / "black.png")
    members = [member(f"{n:02}", int(n > 9), 1 - n / 20, picture=black) for n in range(13)]
    assert sorted(map(int, data_in(report(tmp_path, members))["pictures"])) == [0, 1, 10, 11]


def test_a_damaged_picture_costs_only_its_thumbnail(tmp_path):
    (tmp_path / "bad.png").write_bytes(b"no picture")
    with pytest.warns(PhraselightWarning, match=r"bad\.png"):
        path = report(tmp_path, [member("a", 0, picture=tmp_path / "bad.png"), member("b", 1)])
    assert data_in(path)["phrases"] == ["a", "b"]
