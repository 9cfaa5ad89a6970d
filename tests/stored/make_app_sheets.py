"""Wrote `app/format-1-sheets`, with release 0.1.0: python -m tests.stored.make_app_sheets FOLDER

That release read further header rows and hidden rows as answers.
"""

import io
import os
import sys

import openpyxl

from tests.app.conftest import App

ANSWERS = ["The queue was long", "Slow tills", "Stale bread", "Dry rolls", "No rye bread"]
EXPORT = (
    "ResponseId,Q1\nResponse ID,How can we improve our bread?\n"
    '"{""ImportId"":""_recordId""}","{""ImportId"":""QID1_TEXT""}"\n'
) + "".join(f"R_{number},{answer}\n" for number, answer in enumerate(ANSWERS))


def workbook():
    book = openpyxl.Workbook()
    for row in [("Salary", "Q1"), (9, "A private remark on bread"), *enumerate(ANSWERS)]:
        book.active.append(row)
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["A"].hidden = True
    book.save(content := io.BytesIO())
    return content.getvalue()


def main(folder):
    os.environ["PHRASELIGHT_WORK"] = folder
    app = App()

    def take(work, type, **fields):
        reply = app.act(work, type, **fields)
        assert "error" not in reply, reply
        return reply

    for name, content in (("export.csv", EXPORT), ("hidden.xlsx", workbook())):
        work = app.add(f"groups-{name}", content, "groups")
        app.act(work, "open")
        take(work, "configure", setup={"column": "Q1"})
        view = take(work, "open")
        phrases, state = view["content"]["phrases"], view["state"]
        gone = next(n for n, text in enumerate(phrases) if "improve" in text or "private" in text)
        take(work, "move", phrases=[phrases.index("Dry rolls"), gone], to="Odd")
        queue = state["names"][state["labels"][phrases.index(ANSWERS[0])]]
        take(work, "rename", group=queue, name="Mine")

        work = app.add(f"words-{name}", content, "words")
        app.act(work, "open")
        take(work, "configure", setup={"column": "Q1"})
        take(work, "density", value=0)
        passages = take(work, "open")["content"]["passages"]
        words = [word for passage in passages for word in passage["parts"][1::2]]
        take(work, "stress", words=[1, words.index("Stale") + 1], stressed=True)
    app.stop()


if __name__ == "__main__":
    main(sys.argv[1])
