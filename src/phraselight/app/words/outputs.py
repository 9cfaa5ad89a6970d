"""What is made of a draft: the marked file, exports, copied text, lines to train on, and cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import phraselight
from phraselight.app.editor import Download, Source, unknown
from phraselight.app.results import Result
from phraselight.app.words.steps import Card
from phraselight.cards.sizes import SIZES
from phraselight.documents import clipboard
from phraselight.documents.file_draft import FileDraft
from phraselight.emphasis.result import Emphasis
from phraselight.errors import UsageError
from phraselight.themes.theme import THEMES

_SPEECH = ("ssml", "Speech", "For a text-to-speech voice")
_DATA = ("jsonl", "Data", "Every word with its score")


def files(source: Source, draft: FileDraft) -> list[Download]:
    ending = source.path.suffix
    own = {".xls": "xlsx", ".xlsb": "xlsx", ".ods": "xlsx"}.get(ending, ending[1:] or "txt")
    offers = [(own, "Your file", "As it was, with these marks")]
    if draft.format == "table":
        offers = [(own, "Your table", "With a column of marked texts"), _SPEECH]
    else:
        offers += [("html", "Web page", "A paragraph for each line")] * (draft.format == "text")
        offers += [offer for offer in (_SPEECH, _DATA) if offer[0] != own]

    def write(path: Path) -> None:
        path.write_bytes(draft.marked(path))

    first, *others = (
        Download("file", *offer, Result(source.named(f"-marked.{offer[0]}"), write))
        for offer in offers
    )
    rich = _text("copy.html", partial(clipboard.as_html, draft))
    plain = _text("copy.txt", partial(clipboard.as_plain_text, draft))
    return [
        first,
        Download("copy", "txt", "Copy", "To paste, marked, into a mail or a document", plain),
        Download("copy", "html", "", "", rich),
        *others,
    ]


def training_lines(source: Source, lines_of: Callable[..., list[str]]) -> list[Download]:
    """`lines_of` is as `Draft.training_lines`."""

    def text(every: bool) -> str:
        if not (lines := lines_of(every=every)):
            raise UsageError(
                "no line has a correction and a stressed word yet. Correct some first."
            )
        return "".join(f"{line}\n" for line in lines)

    name = source.named("-training.md")
    return [
        Download(what, "md", "", "", _text(name, partial(text, what == "every")))
        for what in ("corrected", "every")
    ]


def card(source: Source, text: Emphasis, wanted: Card) -> Result:
    # Any other theme would be read as the name of a file.
    if wanted.theme not in THEMES or wanted.size not in SIZES:
        raise unknown(wanted)
    options = {name: getattr(wanted, name) for name in ("theme", "size", "by", "subline")}
    photo = source.beside(wanted.photo) if wanted.photo else None

    def write(path: Path) -> None:
        path.write_bytes(phraselight.card(text, background=photo, **options).to(wanted.format))

    return Result(source.named(f"-card.{wanted.format}"), write)


def _text(name: str, make: Callable[[], str]) -> Result:
    return Result(name, lambda path: path.write_bytes(make().encode(errors="replace")))
