import csv
import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from phraselight import Coding
from tests.app.driving import User, drive
from tests.coding.answers import NAMES, answers
from tests.pages import MARKUP, answer, download, nothing_ran, press

TEXTS, TRUTH = answers(24)


def sheet(texts=TEXTS):
    rows = [(text, ("May", "June")[n % 2], n % 3 + 1) for n, text in enumerate(texts)]
    csv.writer(content := io.StringIO()).writerows([("Text", "Wave", "Count"), *rows])
    return content.getvalue()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def names_in(view):
    return [code["name"] for code in view["state"]["codes"]]


class Analyst(User):
    def begin(self, app):
        work = app.add("answers.csv", sheet(), "coding")
        assert app.act(work, "open")["screen"] == "setup"
        app.act(work, "configure", setup={"names": NAMES})
        self.corrections, self.made = {}, 0
        return work

    def edit(self, rng, view):
        names, queue = names_in(view), view["state"]["queue"]
        code, other = rng.sample(names, 2)
        self.made += 1
        kind = rng.choice(["drawn"] * 5 + "picked add rename merge remove learn configure".split())
        if kind in ("drawn", "picked"):
            row = queue[0]["row"] if kind == "drawn" else rng.randrange(len(TEXTS))
            self.corrections[row] = set(codes := rng.sample(names, rng.randrange(3)))
            return {"type": "correct", "row": row, "codes": codes, "drawn": kind == "drawn"}
        if kind == "configure":
            options = {"segment": rng.choice([None, "Wave"]), "weight": rng.choice([None, "Count"])}
            return {"type": "configure", "setup": {"names": NAMES} | options}
        if kind == "learn":
            return {"type": "learn"}
        if kind == "add" or len(names) < 3:
            return {"type": "add", "name": f"New {self.made}"}
        new = {"rename": f"Name {self.made}", "merge": other, "remove": None}[kind]
        for codes in self.corrections.values():
            if code in codes:
                codes.symmetric_difference_update({code})
                codes.update(filter(None, [new]))
        return {"type": kind, "code": code} | ({"into": new, "name": new} if new else {})

    def check(self, view, before, action):
        assert view["state"]["sample"] == before["state"]["sample"] + action.get("drawn", False)
        for code in view["state"]["codes"]:
            assert code["examples"] == sum(code["name"] in c for c in self.corrections.values())

    def check_downloads(self, fetch, view):
        rows = rows_of(fetch("table", "csv"))
        own = {n: row["codes"] for n, row in enumerate(rows) if row["coded_by"] == "you"}
        assert {n: set(filter(None, c.split("; "))) for n, c in own.items()} == self.corrections
        for queued in view["state"]["queue"]:
            shown = "; ".join(names_in(view)[label] for label in queued["labels"])
            assert rows[queued["row"]]["codes"] == shown
        shares = [share[1] for part in view["state"]["parts"] for share in part["shares"]]
        written = [float(row["share"]) for row in rows_of(fetch("summary", "csv"))]
        assert written == pytest.approx(shares, abs=1e-4)
        data = re.search(rb'id="data"[^>]*>(.*?)</script>', fetch("report", "html"), re.DOTALL)
        assert json.loads(data[1])["parts"] == view["state"]["parts"]


@pytest.mark.parametrize("seed", range(2))
def test_corrections_hold_through_any_sequence(app, seed):
    drive(app, Analyst(), seed, length=30)


def test_codes_come_back_with_their_column_and_the_saved_coding_has_them(app, tmp_path):
    work = app.add("answers.csv", sheet(), "coding")
    app.act(work, "configure", setup={"names": NAMES})
    app.act(work, "correct", row=3, codes=["Food"], drawn=True)
    app.act(work, "configure", setup={"column": "Wave"})
    assert app.act(work, "configure", setup={"column": "Text"})["state"]["sample"] == 1
    zipfile.ZipFile(io.BytesIO(app.fetch(work, what="saved", format="zip"))).extractall(tmp_path)
    assert Coding.load(tmp_path).codes[3] == ("Food",)


def test_an_edit_that_cannot_be_made_says_why_and_is_not_kept(app):
    work = app.add("answers.csv", sheet(), "coding")
    app.act(work, "configure", setup={"names": NAMES})
    assert "already a code" in app.act(work, "add", name="food")["error"]
    assert 'no ";"' in app.act(work, "rename", code="Food", name="a;b")["error"]
    assert not app.act(work, "open")["canUndo"]


def ticked(page):
    return page.locator(".tick:has(:checked) bdi").all_text_contents()


def test_answers_are_coded_by_keyboard_from_the_form_to_the_download(app, page, tmp_path):
    page.goto(f"{app.address}#{app.add('answers.csv', sheet(), 'coding')}")
    page.get_by_label("Codes", exact=True).fill(", ".join(NAMES))
    page.get_by_label("Segment").select_option(label="Wave")
    page.get_by_role("button", name="Code", exact=True).press("Enter")
    shown = page.locator(".answer")
    expect(page.locator(".shares thead th")).to_contain_text(["Code", "All", "May", "June"])
    expect(page.locator(".share-interval")).to_have_count(0)

    first = shown.text_content()
    assert set(ticked(page)) == set(TRUTH[TEXTS.index(first)])
    press(page, *(str(NAMES.index(name) + 1) for name in ticked(page)))
    answer(page, "f", "Lifts")
    assert ticked(page) == ["Lifts"]
    press(page, *["Enter"] * 6)
    expect(page.locator(".figures")).to_contain_text("6coded")
    expect(page.locator(".share-interval")).to_have_count(15)

    answer(page, "c", "Lifts")
    page.get_by_role("button", name="Rename").press("Enter")
    page.keyboard.type("Access")
    press(page, "Enter")
    page.get_by_label("Change Parking").click()
    page.get_by_role("button", name="Merge").click()
    page.keyboard.type("Access")
    press(page, "Enter")
    expect(page.locator(".tick bdi")).to_have_text(["Staff", "Waiting", "Food", "Access"])
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(page.locator(".tick")).to_have_count(5)

    rows = rows_of(download(page, "Table", tmp_path).read_bytes())
    own = [(row["Text"], row["codes"]) for row in rows if row["coded_by"] == "you"]
    assert (len(own), (first, "Access") in own) == (6, True)


def test_a_new_file_gets_the_codes_the_columns_and_what_was_learnt(app, page, tmp_path):
    work = app.add("may.csv", sheet([*TEXTS, "The lift was broken"]), "coding")
    app.act(work, "configure", setup={"names": NAMES, "segment": "Wave"})
    app.act(work, "add", name="Other")
    app.act(work, "correct", row=len(TEXTS), codes=["Other"], drawn=True)
    (tmp_path / "june.csv").write_text(sheet(["Both lifts are broken", "Cold soup"]))
    page.goto(f"{app.address}#{work}")
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Assign a new file").click()
    chooser.value.set_files(tmp_path / "june.csv")
    expect(page.locator("main")).to_contain_text("1 answer of an earlier file")
    expect(page.locator(".shares thead th")).to_contain_text(["Code", "All", "May", "June"])
    rows = rows_of(download(page, "Table", tmp_path).read_bytes())
    assert [row["codes"] for row in rows] == ["Other", "Food"]


def test_an_answer_behind_a_bar_can_be_corrected_and_stays_text(app, page, tmp_path):
    work = app.add("answers.csv", sheet([f"cold soup {text}" for text in MARKUP]), "coding")
    app.act(work, "configure", setup={"names": [*NAMES, MARKUP[1]]})
    app.act(work, "correct", row=2, codes=["Food", MARKUP[1]])
    page.goto(f"{app.address}#{work}")
    page.locator("tr", has_text="Food").locator(".share-bar").press("Enter")
    page.locator(".coded-answers button", has_text="<!--").press("Enter")
    press(page, "1", "Enter")
    state = app.act(work, "open")["state"]
    assert (state["coded"], state["sample"], state["codes"][0]["examples"]) == (1, 0, 1)
    assert nothing_ran(page)

    page.goto(download(page, "Report", tmp_path).as_uri())
    page.locator("tr", has_text="Staff").locator(".share-bar").click()
    expect(page.locator(".coded-answers li", has_text="by hand")).to_contain_text("cold soup <!--")
    assert nothing_ran(page)
