"""What is made of a draft: the marked file, exports, lines to train on, and cards."""

from functools import partial
from pathlib import Path

import phraselight
from phraselight.app.captions.old_words.steps import Card, State
from phraselight.app.editor import Download, Source, at, unknown
from phraselight.app.results import Result
from phraselight.cards.sizes import SIZES
from phraselight.documents.old_draft import Draft, FileDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.errors import UsageError
from phraselight.themes.theme import THEMES

_EXPORTS = (
    ("file", "ssml", "Speech", "For a text-to-speech voice"),
    ("file", "jsonl", "Data", "Every word with its score"),
)


def files(source: Source, draft: FileDraft, state: State, options: Options) -> list[Download]:
    write = partial(draft.write, state.corrections, options=options)
    return [
        Download(*offer, Result(source.named(f"-marked.{offer[1]}"), write))
        for offer in _offers(source.path.suffix)
    ]


def _offers(ending: str) -> list[tuple[str, str, str, str]]:
    format = ENDINGS.get(ending, "text")
    own = {".xls": "xlsx", ".xlsb": "xlsx", ".ods": "xlsx"}.get(ending, ending[1:] or "txt")
    if format == "table":
        return [("file", own, "Your table", "With a column of marked texts"), _EXPORTS[0]]
    found = [("file", own, "Your file", "As it was, with these marks")]
    if format in ("text", "markdown"):
        found.append(("copy", own, "Copy", "The marked text, to the clipboard"))
    if format == "text":
        found.append(("file", "html", "Web page", "A paragraph for each line"))
    return found + [offer for offer in _EXPORTS if offer[1] != own]


def training_lines(source: Source, draft: Draft, state: State) -> list[Download]:
    def write(every: bool, path: Path) -> None:
        if not (lines := draft.training_lines(state.corrections, every=every)):
            raise UsageError(
                "no line has a correction and a stressed word yet. Correct some first."
            )
        path.write_bytes("".join(f"{line}\n" for line in lines).encode(errors="replace"))

    name = source.named("-training.md")
    return [
        Download(what, "md", "", "", Result(name, partial(write, what == "every")))
        for what in ("corrected", "every")
    ]


def card(source: Source, draft: Draft, state: State, wanted: Card) -> Result:
    # Any other theme would be read as the name of a file.
    if wanted.theme not in THEMES or wanted.size not in SIZES:
        raise unknown(wanted)
    text = draft.excerpt(state.corrections, *(at(draft.words, index) for index in wanted.words))
    photo = source.beside(wanted.photo) if wanted.photo else None

    def write(path: Path) -> None:
        theme, size, by, subline = wanted.theme, wanted.size, wanted.by, wanted.subline
        made = phraselight.card(
            text, theme=theme, size=size, by=by, subline=subline, background=photo
        )
        made.save(path)

    return Result(source.named(f"-card.{wanted.format}"), write)
