"""How soon a correction shows in the app: from a key going down to the frame that has it."""

import json
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, product
from pathlib import Path
from typing import TYPE_CHECKING

from phraselight.research.benchmarks.browser import chromium
from phraselight.research.benchmarks.timing import Workspace, rounded
from phraselight.research.results import Cell, ResultTable

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_Correction = tuple[str, Callable[[], None], str, str]
"""Its name, what prepares it, its key, and a selector of the elements that it changes."""

_REPEATS = 15
_WORDS_IN_AN_HOUR = 9600
_WHO = "I|We|Nobody|My neighbour|The whole team|Every customer|Our first baker|A stranger".split(
    "|"
)
_DID = "never ordered|finally repaired|sold|forgot about|paid twice for|quietly returned".split("|")
_THINGS = (
    "tent kettle bicycle guitar printer sofa camera jacket drill mattress laptop backpack piano "
    "fridge ladder stroller helmet lamp carpet watch telescope blender kayak suitcase router"
).split()
_KINDS = (
    "cheap used small large red black folding electric vintage quiet waterproof wooden steel "
    "portable heavy slim modern handmade premium spare"
).split()
_ASKED = (
    "{}|buy {}|{} sale|{} review|best {}|{} near me|{} repair|rent a {}|{} parts|{} price|"
    "how to clean a {}|{} for kids|{} deals|{} warranty|{} manual|{} delivery|{} cover|{} brands|"
    "sell my {}|{} size guide"
).split("|")

# The clock stops after the frame that first shows a change in the watched part of the page.
_WATCH = """selector => {
  const look = (element) => element.className + element.textContent;
  const seen = () => [...document.querySelectorAll(selector)].map(look).join();
  const before = seen();
  let pressed;
  addEventListener("keydown", (key) => (pressed = key.timeStamp), { capture: true, once: true });
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (seen() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
  });
}"""
_SHOWN = "Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 20000, 'no change'))])"


def corrections(workspace: Workspace) -> ResultTable:
    words, phrases = workspace.size(_WORDS_IN_AN_HOUR), workspace.size(20_000)
    repeats = max(2, round(_REPEATS * min(1, workspace.scale)))
    rows: list[list[Cell]] = []
    with chromium() as browser:
        for file, title, measure in (
            (_transcript(workspace, words), f"Captions of {words:,} words", _in_captions),
            (_document(workspace, words), f"A document of {words:,} words", _in_words),
            (_keywords(workspace, phrases), f"Groups of {phrases:,} phrases", _in_groups),
            (_keywords(workspace, phrases, "answers"), f"Codes of {phrases:,} rows", _in_coding),
        ):
            with _opened(browser, workspace, file) as page:
                for label, prepare, key, watched in measure(page):
                    rows.append([title, label, *_timed(page, repeats, prepare, key, watched)])
    columns = ("In", "Correction", "Median ms", "Slowest ms")
    note = f"Each is made {repeats} times by keyboard, in headless Chromium without a GPU."
    return ResultTable("From a key to the frame that shows it", columns, rows, [note])


def _in_captions(page: "Page") -> Iterator[_Correction]:
    def finding() -> None:
        page.get_by_label("Find").fill(thing := next(things))
        page.get_by_label("Replace with").fill(f"{thing}s")

    things = iter(dict.fromkeys(words[-4] for words in _sentences(_WORDS_IN_AN_HOUR)))
    page.wait_for_selector(".cue")
    page.keyboard.press("End")
    yield "Turn a word's stress", _pressing(page, ["ArrowUp"]), "Space", ".cue :focus"
    yield "Retype a cue", _pressing(page, ["ArrowUp", "e", "A"]), "Enter", ".cue.current p"
    yield "Nudge a time", _pressing(page, ["ArrowUp"]), "{", ".cue.current .times"
    yield "Split a cue", _pressing(page, [*["ArrowUp"] * 2, "ArrowRight"]), "s", ".finder .number"
    yield "Join two cues", _pressing(page, []), "j", ".finder .number"
    yield "Undo", _pressing(page, []), "Control+z", ".finder .number"
    yield "Raise the density", _pressing(page, []), "+", ".density .number"
    yield "Replace everywhere", finding, "Enter", ".cue.current p"


def _in_words(page: "Page") -> Iterator[_Correction]:
    page.wait_for_selector(".text span")
    page.keyboard.press("End")
    yield "Turn a word's stress", _pressing(page, ["k"]), "Space", ".text :focus"
    yield "Raise the density", _pressing(page, []), "+", ".density .number"
    yield "Undo", _pressing(page, []), "Control+z", ".density .number"
    yield "Never stress a word", _pressing(page, ["Control+z", "k"]), "n", ".text :focus"


def _in_groups(page: "Page") -> Iterator[_Correction]:
    def naming() -> None:
        page.keyboard.press("r")
        page.keyboard.type(f"name {next(numbers)}")

    numbers = count()
    page.get_by_role("button", name="Groups").click()
    page.wait_for_selector(".tile")
    page.keyboard.press("]")
    yield "Move a phrase", _pressing(page, []), "n", ".pane header"
    yield "Undo", _pressing(page, []), "Control+z", ".pane header"
    yield "Rename a group", naming, "Enter", ".pane header"
    yield "Merge two groups", _pressing(page, ["Control+z", "g"]), "Enter", ".pane header"


def _in_coding(page: "Page") -> Iterator[_Correction]:
    page.get_by_role("button", name="Codes").click()
    page.get_by_label("Codes", exact=True).fill("buying, repairs, reviews, outdoors, home")
    page.keyboard.press("Enter")
    page.wait_for_selector(".answer")
    yield "Save an answer's codes", _pressing(page, ["1"]), "Enter", ".answer"
    yield "Undo", _pressing(page, []), "Control+z", ".answer"


def _pressing(page: "Page", keys: list[str]) -> Callable[[], None]:
    def press() -> None:
        for key in keys:
            page.keyboard.press(key)
            _settle(page)

    return press


def _timed(
    page: "Page", repeats: int, prepare: Callable[[], None], key: str, watched: str
) -> list[Cell]:
    times = []
    for _ in range(repeats):
        prepare()
        page.evaluate(_WATCH, watched)
        page.keyboard.press(key)
        times.append(page.evaluate(_SHOWN))
        _settle(page)
    return [rounded(statistics.median(times), 0), rounded(max(times), 0)]


def _settle(page: "Page") -> None:
    page.wait_for_selector("body:not([data-saving])")
    page.wait_for_timeout(50)


@contextmanager
def _opened(browser: "Browser", workspace: Workspace, file: Path) -> Iterator["Page"]:
    folders = {f"PHRASELIGHT_{name}": str(workspace.folder / name) for name in ("WORK", "CACHE")}
    command = [sys.executable, "-m", "phraselight", "app", str(file), "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | folders
    ) as server:
        try:
            assert server.stdout
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(300_000)
            page.goto(server.stdout.readline().decode().strip())
            yield page
            page.close()
        finally:
            server.terminate()


def _sentences(size: int) -> Iterator[list[str]]:
    """The words of each, until there are `size` in all."""
    rng = random.Random(0)
    while size > 0:
        who, did, kind, thing = map(rng.choice, (_WHO, _DID, _KINDS, _THINGS))
        yield (words := f"{who} {did} the {kind} {thing} after {rng.randint(2, 40)} days.".split())
        size -= len(words)


def _document(workspace: Workspace, size: int) -> Path:
    return workspace.file("notes.md", [" ".join(words) + "\n" for words in _sentences(size)])


def _transcript(workspace: Workspace, size: int) -> Path:
    """Whisper's JSON, at 160 words a minute."""
    segments, said = [], 0
    for texts in _sentences(size):
        words = [
            {"word": f" {text}", "start": 0.375 * place, "end": 0.375 * (place + 1)}
            for place, text in enumerate(texts, said)
        ]
        segments.append({"text": " ".join(texts), "words": words})
        said += len(texts)
    return workspace.file("talk.json", [json.dumps({"segments": segments})])


def _keywords(workspace: Workspace, size: int, name: str = "keywords") -> Path:
    kinds = [*_KINDS, *(f"{first} {second}" for first, second in product(_KINDS[:2], _KINDS[2:]))]
    every = [
        asked.format(f"{kind} {thing}") for asked, kind, thing in product(_ASKED, kinds, _THINGS)
    ]
    return workspace.file(f"{name}.csv", ["Keyword", *random.Random(0).sample(every, size)])
