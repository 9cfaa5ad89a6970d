"""Writing the report of groups."""

from collections.abc import Sequence
from pathlib import Path

from phraselight.files.replacing import write_bytes
from phraselight.phrases.groups.members import Member, Summary
from phraselight.phrases.groups.report.listing import group_facts, in_page_order, phrase_facts
from phraselight.phrases.groups.report.thumbnails import thumbnails
from phraselight.web.page import standalone_page

ASSETS = Path(__file__).with_name("assets")
"""The app serves this folder too."""


def write_report(
    path: Path, title: str, members: Sequence[Member], groups: Sequence[Summary]
) -> None:
    members = in_page_order(members)
    listing = phrase_facts(members) | group_facts(members, groups)
    if any(member.picture for member in members):
        listing["pictures"] = thumbnails(members)
    write_bytes(path, standalone_page(title, listing, ASSETS))
