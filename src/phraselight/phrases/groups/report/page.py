"""Writing the report of groups."""

from pathlib import Path

from phraselight.files.replacing import write_bytes
from phraselight.phrases.groups.report.listing import group_facts, page_order, phrase_facts
from phraselight.phrases.groups.report.thumbnails import thumbnails
from phraselight.phrases.groups.state import State
from phraselight.web.page import standalone_page

ASSETS = Path(__file__).with_name("assets")
"""The app serves this folder too."""


def write_report(path: Path, title: str, state: State) -> None:
    order = page_order(state)
    listing = phrase_facts(state, order) | group_facts(state, order)
    # The page chooses the examples for its summary by these.
    listing["merits"] = state.merits[order].round(6).tolist()
    if pictures := state.members.pictures:
        paths = [pictures[row] for row in order.tolist()]
        listing["pictures"] = thumbnails(paths, listing["labels"], listing["fits"])
    write_bytes(path, standalone_page(title, listing, ASSETS))
