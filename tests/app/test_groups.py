"""Work on groups, in a browser and through the server."""

import csv
from io import BytesIO, StringIO

import openpyxl
import pytest
from playwright.sync_api import expect

from phraselight import Groups
from phraselight.app.groups import editor as half
from tests.app.driving import User, drive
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
    expect(page.get_by_label("Weight")).to_have_value('"Count"')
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
    assert set(Groups.load(download(page, "Saved groups", tmp_path)).names) == set(wanted)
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
    press(page, "-")
    assert len(groups_shown(page)) < first
    press(page, "+", "]", "s")
    split = groups_shown(page)
    assert len(split) == first + 1
    press(page, "-")
    assert len(groups_shown(page).items() & split.items()) == 2
    expect(page.locator(".notice")).to_contain_text("to keep those that you corrected")
    assert sum(groups_shown(page).values()) == len(PHRASES)


def test_a_long_run_of_edits_is_saved_whole_now_and_then_and_can_all_be_undone(app, monkeypatch):
    monkeypatch.setattr(half, "_MOST_REPLAYED", 3)
    work = app.add("things.txt", "\n".join(PHRASES), "groups")
    states = [app.act(work, "open")["state"]]
    states += [app.act(work, "move", phrases=[n], to="mine")["state"] for n in range(7)]
    app.start()
    assert app.act(work, "open")["state"] == states.pop()
    assert [app.act(work, "undo")["state"] for _ in states] == states[::-1]


def open_sheet(app, page, content=SHEET):
    work = app.add("things.csv", content, "groups")
    app.act(work, "open")
    app.act(work, "configure", setup={"column": "Thing", "weight": "", "segment": "Seen by"})
    app.act(work, "code", names=list(KINDS), other=False)
    page.goto(f"{app.address}#{work}")
    page.wait_for_selector(".tile")
    return work


def test_one_action_moves_what_it_names_and_is_undone_whole(app, page):
    open_sheet(app, page)
    before = groups_shown(page)
    press(page, "]")
    # A double click whose second half lands on the row that has taken the first one's place.
    page.locator(".cell-next button").first.click()
    expect(page.locator(".member")).to_have_count(7)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Escape")
    assert sorted(groups_shown(page).values()) == [7, 8, 9]
    press(page, "Control+z")
    answer(page, "/", "a")
    press(page, "Control+a", "k")
    assert groups_shown(page) == before
    press(page, "Control+a", "n")
    assert groups_shown(page) != before
    page.locator(".notice").get_by_role("button", name="Undo").focus()
    press(page, "Enter")
    assert groups_shown(page) == before

    page.get_by_role("button", name="Segments").press("Enter")
    expect(page.locator(".segments thead bdi")).to_have_text(["All", "Team A", "Team B"])
    expect(page.locator(".segments tbody td")).to_have_text(["33%"] * 9)


def test_corrections_are_offered_as_lessons_and_what_would_move_is_shown_first(app, page):
    work = open_sheet(app, page)
    app.act(work, "code", names=["fruit", "others"], other=False)
    page.reload()
    page.wait_for_selector(".tile")
    for city in ("Paris", "Tokyo", "Cairo"):
        expect(page.locator(".offer")).to_be_hidden()
        find(page, city)
        answer(page, "m", "Trips")
    expect(page.locator(".offer")).to_contain_text("Learn from 3 corrections")
    press(page, "l")
    offered = page.locator(".lesson", has_text="Trips").locator("> span > bdi").all_text_contents()
    assert sorted(offered) == ["Lisbon", "Nairobi", "Oslo", "Sydney", "Toronto"]
    assert groups_shown(page)["Trips"] == 3
    page.locator(".lesson", has_text="Oslo").get_by_role("checkbox").press("Space")
    press(page, "Enter")
    expect(page.locator(".notice")).to_contain_text("Moved")
    assert groups_shown(page)["Trips"] == 7
    expect(page.locator(".offer")).to_be_hidden()
    press(page, "Control+z")
    assert groups_shown(page)["Trips"] == 3


VOLUMES = "Keyword,Notes,Search volume,Wave\n" + "".join(
    f'{phrase},about {phrase} and more,"{n + 1},750",{n % 2}\n' for n, phrase in enumerate(PHRASES)
).replace('"1,750"', "lots")


def test_a_volume_column_counts_despite_a_bad_cell_in_every_download(app):
    work = app.add("keywords.csv", VOLUMES, "groups")
    view = app.act(work, "open")
    assert view["setup"]["weight"] == "Search volume"
    fields = {f["name"]: f for f in app.act(work, "inspect", setup={})["form"]["fields"]}
    assert ["Search volume"] * 2 in fields["weight"]["choices"]
    weights, labels = view["content"]["weights"], view["state"]["labels"]
    first = sum(weight for weight, label in zip(weights, labels, strict=True) if label == 0)
    book = openpyxl.load_workbook(BytesIO(app.fetch(work, what="table", format="xlsx")))
    assert [row[2] for row in list(book["Rows"].values)[1:3]] == ["lots", 2750]
    summary = dict(zip(*list(book["Summary"].values)[:2], strict=True))
    assert summary["weight_share"] == round(first / sum(weights), 4)


def test_a_new_file_keeps_the_columns_and_the_saved_zip_opens_as_it_was_shown(app):
    work, setup = app.add("may.csv", VOLUMES, "groups"), {"column": "Notes", "segment": "Wave"}
    app.act(work, "open")
    app.act(work, "configure", setup=setup)
    view = app.act(work, "move", phrases=[0], to="Mine")
    file = app.attach(work, "june.csv", VOLUMES)
    later = app.act(app.act(work, "assign", file=file, name="june.csv")["work"], "open")
    assert later["setup"] == setup | {"weight": "Search volume"}

    zipped = app.add("may-groups.zip", app.fetch(work, what="saved", format="zip"), "groups")
    again = app.act(zipped, "open")
    assert again["state"] == later["state"] == view["state"]
    assert again["content"] == view["content"] | {"weightName": "Weight"}
    assert b"Mine" in app.fetch(zipped, what="table", format="csv")


def homes(view):
    names = (view["state"]["names"][label] for label in view["state"]["labels"])
    return dict(zip(view["content"]["phrases"], names, strict=True))


class Analyst(User):
    """Corrects groups, and changes every option in between."""

    def begin(self, app):
        self.corrections = {"pinned": set(), "names": set()}
        work = app.add("things.csv", SHEET, "groups")
        app.act(work, "open")
        app.act(work, "configure", setup={"column": "Thing"})
        return work

    def edit(self, rng, view):
        names, new = view["state"]["names"], f"name {rng.randrange(10**6)}"
        some, one = rng.sample(range(len(PHRASES)), 2), rng.choice(names)
        options = {
            "weight": rng.choice(["", "Count"]),
            "segment": rng.choice(["", "Seen by"]),
            "language": rng.choice([None, None, "en"]),
            "other": rng.random() < 0.5,
            "levels": rng.choice([1, 2]),
        }
        others = [name for name in names[:-1] if name != one]
        sizes = {name: list(homes(view).values()).count(name) for name in names[:-1]}
        actions = [
            {"type": "move", "phrases": some, "to": one},
            {"type": "move", "phrases": some, "to": [new, one]},
            {"type": "keep", "phrases": some},
            {"type": "rename", "group": one, "name": new},
            {"type": "regroup", "detail": rng.choice(["coarse", "fine"])},
            {"type": "code", "names": [*view["state"]["ownNames"], *KINDS], "other": False},
            {"type": "configure", "setup": {"column": "Thing", **options}},
            {"type": "learn"},
            *({"type": "merge", "group": one, "into": name} for name in others[:1]),
            *[{"type": "split", "group": one}] * (sizes.get(one, 0) > 1),
        ]
        return rng.choice(actions)

    def check(self, view, before, action):
        now, then, said = homes(view), homes(before), self.corrections
        phrases = [view["content"]["phrases"][index] for index in action.get("phrases", ())]
        inside = [phrase for phrase, name in then.items() if name == action.get("group")]
        match action:
            case {"type": "move", "to": to}:
                names = [to] * len(phrases) if isinstance(to, str) else to
                assert now == then | dict(zip(phrases, names, strict=True))
                said["names"] |= set(names) - set(before["state"]["names"])
            case {"type": "keep"}:
                assert now == then
            case {"type": "rename", "name": name}:
                assert now == then | dict.fromkeys(inside, name)
                said["names"].add(name)
            case {"type": "merge", "into": name}:
                assert now == then | dict.fromkeys(inside, name)
                phrases = [phrase for phrase in now if now[phrase] == name]
            case {"type": "split"}:
                assert now == then | {phrase: now[phrase] for phrase in inside}
                phrases = inside
            case _:
                assert said["names"] <= set(view["state"]["names"])
                heirs = {(then[phrase], now[phrase]) for phrase in said["pinned"]}
                assert len(heirs) == len(dict(heirs))
                assert all(old == new for old, new in heirs if old in said["names"])
        said["pinned"] |= set(phrases)
        said["names"] &= set(view["state"]["names"])

    def check_downloads(self, fetch, view):
        rows, summary = (
            list(csv.DictReader(StringIO(fetch(what, "csv").decode("utf-8-sig"))))
            for what in ("table", "summary")
        )
        assert {row["Thing"]: row["group_name"] for row in rows} == homes(view)
        names = view["state"]["names"]
        sizes = [(row["group_name"], int(row["size"])) for row in summary[: len(names)]]
        assert sizes == [(name, list(homes(view).values()).count(name)) for name in names]


@pytest.mark.parametrize("seed", range(3))
def test_every_correction_holds_through_a_random_session(app, seed):
    drive(app, Analyst(), seed)


def test_corrections_come_back_with_their_column(app):
    work = app.add("keywords.csv", VOLUMES, "groups")
    app.act(work, "open")
    before = homes(app.act(work, "move", phrases=[0], to="Mine"))
    assert "Mine" not in app.act(work, "configure", setup={"column": "Notes"})["state"]["names"]
    assert homes(app.act(work, "configure", setup={"column": "Keyword"})) == before
