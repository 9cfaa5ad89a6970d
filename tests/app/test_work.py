"""What the server does with a piece of work, without a browser."""

import json
import shutil
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from phraselight.emphasis.scorer import BUNDLED
from phraselight.training import train

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = ["deck.pptx", "letter.docx", "notes.md", "page.html", "posts.csv", "quotes.txt"]


@pytest.mark.parametrize("name", [*FILES, "talk.json", "talk.srt"])
def test_every_download_that_is_offered_can_be_made(app, name):
    work = app.add(name, (EXAMPLES / name).read_bytes())
    view = app.act(work, "open")
    assert "s" in view["state"]["marks"]
    for offer in view["downloads"]:
        assert app.fetch(work, what=offer["what"], format=offer["format"])


def test_the_same_file_opens_its_earlier_work_and_deleting_leaves_nothing(app, tmp_path):
    work = app.add("a.txt", "Small steps cross the mountain")
    assert app.add("a.txt", "Small steps cross the mountain") == work
    other = app.add("a.txt", "Other words")
    assert other != work
    for each in (work, other):
        app.call("DELETE", f"works/{each}")
    assert list((tmp_path / "store/works").iterdir()) == []
    assert "no longer here" in app.act(work, "open")["error"]


def test_a_rule_overrules_an_earlier_click_and_a_later_click_overrules_it(app):
    work = app.add("a.txt", "Bread and more bread")
    app.act(work, "open")
    app.act(work, "density", value=0)
    app.act(work, "stress", words=[0], stressed=False)
    assert app.act(work, "rule", word="BREAD", rule="always")["state"]["marks"] == "s..s"
    assert app.act(work, "stress", words=[3], stressed=False)["state"]["marks"] == "s..-"
    assert app.act(work, "rule", word="bread", rule="never")["state"]["marks"] == "...."
    assert app.act(work, "reset")["state"]["never"] == []


def test_a_warning_reaches_the_page_in_its_own_terms(app):
    work = app.add("menü.txt", "Fırında taze ekmek çıkıyor, şimdi sıcak".encode("cp1254"))
    reply = app.call("POST", f"works/{work}", json.dumps({"action": {"type": "open"}}))
    while "job" in reply:
        reply = app.call("GET", f"jobs/{reply['job']}")
    assert "“menü.txt”" in reply["notes"][0] and "--" not in reply["notes"][0]


def test_another_sheet_can_be_chosen(app):
    book, content = openpyxl.Workbook(), BytesIO()
    for sheet, text in (
        (book.active, "First things"),
        (book.create_sheet("Later"), "Second things"),
    ):
        sheet.append(["text"])
        sheet.append([text])
    book.save(content)
    work = app.add("posts.xlsx", content.getvalue())
    app.act(work, "open")
    fields = {
        field["name"]: field for field in app.act(work, "inspect", setup={})["form"]["fields"]
    }
    assert [label for _, label in fields["sheet"]["choices"]] == ["Automatic", "Sheet", "Later"]
    view = app.act(work, "configure", setup={"sheet": "Later"})
    assert "".join(view["content"]["passages"][0]["parts"]) == "Second things"


def test_a_house_style_is_trained_on_the_corrections_of_every_file(app, monkeypatch):
    read = []

    def pretend(files, output, *_):
        read.extend(files[0].read_text().splitlines())
        shutil.copytree(BUNDLED, output)

    monkeypatch.setattr(train, "train", pretend)
    monkeypatch.setattr("phraselight.training.reading.FEWEST_TEXTS", 2)
    for day in ("Monday", "Friday"):
        work = app.add(f"{day}.txt", f"We open on {day}\nNobody touched this line\n")
        app.act(work, "open")
        app.act(work, "density", value=0)
        app.act(work, "stress", words=[1], stressed=True)
        reply = app.act(work, "train")
        assert ("there are 1 so far" in reply.get("error", "")) == (day == "Monday")
    assert sorted(read) == ["We **open** on Friday", "We **open** on Monday"]
    assert [reply["state"]["model"]] == list(reply["state"]["styles"])
    assert app.fetch(work, what="corrected", format="md") == b"We **open** on Friday\n"
    assert app.act(work, "undo")["state"]["model"] is None


def test_a_message_suggests_only_options_that_the_page_has(app):
    error = app.act(app.add("a.srt", "No times here", "captions"), "open")["error"]
    assert error.startswith("“a.srt”") and "the option" not in error and "plain text" not in error
    work = app.add("a.csv", "Text\nSmall steps\n")
    app.act(work, "open")
    reply = app.act(work, "configure", setup={"column": "Other"})
    assert reply["option"] == "column" and "the option “Column”" in reply["error"]
