"""Sentences of seven manuals and handbooks, with their own authors' bold and italics."""

from pathlib import Path

from phraselight.text.marks import Marked, read_marks

AUTHORS = "authors/marked.tsv"

TRAINING = ("reactjs/react.dev", "rust-lang/book", "sourcegraph/handbook")
TUNING = ("vuejs/docs", "huggingface/deep-rl-class")
"""Never trained on, but settings were chosen on them."""
TEST = ("18F/handbook", "microsoft/code-with-engineering-playbook")


def read_authors(path: Path, sources: tuple[str, ...]) -> list[Marked]:
    """The sentences of these sources, from a file with the columns source and sentence."""
    rows = (line.partition("\t") for line in path.read_text("utf-8").splitlines())
    return [read_marks(sentence, loose=True) for source, _, sentence in rows if source in sources]
