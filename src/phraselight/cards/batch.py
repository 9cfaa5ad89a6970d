"""Many cards at once: a file for each in a folder, or a page for each in one PDF."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from phraselight.cards.designer import Design, Designer
from phraselight.cards.engine import CardFormat
from phraselight.cards.rendering import render_pages
from phraselight.errors import InputError
from phraselight.files.atomic import write_bytes
from phraselight.progress import Task
from phraselight.runtime.threads import in_threads

Step = TypeVar("Step")

MOST_CARDS = 5000
MOST_PAGES = 1000

_NAME_LENGTH = 48
_FAULTS_SHOWN = 5


class Row(NamedTuple):
    text: str
    by: str | None
    place: str
    """Where it came from, for a message."""


def check_count(count: int, *, in_one_file: bool) -> None:
    most, what = (MOST_PAGES, "one PDF") if in_one_file else (MOST_CARDS, "one run")
    if count > most:
        raise InputError(
            f"{count:,} cards are over the limit of {most:,} for {what}. Split the input."
        )


def design_all(designer: Designer, rows: Sequence[Row]) -> list[Design]:
    """Lay out every row before any is drawn, so that a bad one stops the work at the start."""
    designs, faults = [], []
    task = Task("Laying out", len(rows))
    for row in rows:
        try:
            designs.append(designer.design(row.text, row.by))
        except InputError as error:
            faults.append(f"{row.place}: {error}")
            if len(faults) == _FAULTS_SHOWN:
                break
        task.advance()
    if faults:
        raise InputError("\n".join(faults))
    return designs


def write_folder(
    designer: Designer, designs: Sequence[Design], folder: Path, kind: CardFormat
) -> None:
    digits = max(3, len(str(len(designs))))

    def draw(index: int) -> None:
        name = f"{index + 1:0{digits}}-{file_stem(designs[index].emphasis.text)}.{kind}"
        write_bytes(folder / name, designer.draw(designs[index], kind))

    list(_drawing(in_threads(draw, range(len(designs))), len(designs)))


def deck(designer: Designer, designs: Sequence[Design]) -> bytes:
    """A PDF with a page for each card."""
    pages = _drawing(map(designer.page, designs), len(designs))
    return render_pages(pages, "pdf", designer.book, "")


def file_stem(text: str) -> str:
    """The first words of `text`, in characters that every file system and web server takes."""
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))
    if len(stem) > _NAME_LENGTH:
        stem = stem[: _NAME_LENGTH + 1].rpartition("-")[0] or stem[:_NAME_LENGTH]
    return stem or "card"


def _drawing(steps: Iterator[Step], count: int) -> Iterator[Step]:
    task = Task("Drawing", count)
    for step in steps:
        yield step
        task.advance()
