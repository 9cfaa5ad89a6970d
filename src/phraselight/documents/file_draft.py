"""The draft of a file, which is corrected any number of times and then written back."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from phraselight.documents import pipeline
from phraselight.documents.document import Document
from phraselight.documents.draft import Draft
from phraselight.documents.options import Options
from phraselight.documents.routes import format_of, plan
from phraselight.emphasis.ranking import DENSITY
from phraselight.errors import InputError
from phraselight.progress import Task

MOST_WORDS = 100_000
_LONGEST = 20 * MOST_WORDS
"""In characters. It spares scoring a document that is far over the limit."""


class FileDraft(Draft):
    def __init__(self, source: Path, options: Options) -> None:
        self.source, self.format = source, format_of(source, options)
        document = read_whole(source, options)
        _check_size(sum(len(passage.text) for passage in document.passages), _LONGEST, "characters")
        super().__init__(document, options, task=Task("Choosing words", len(document.passages)))
        _check_size(sum(len(text.words) for text in self.scored), MOST_WORDS, "words")
        if not self.words:
            raise InputError("there are no words to stress in this file. Choose another.")

    def marked(self, output: Path) -> bytes:
        """The content of a file named `output`, whose ending gives the format."""
        conversion, document = plan(self.source, output, self.options), self.document
        # Writing may change a document's body, so each result starts from the file.
        if not conversion.is_export:
            document = replace(document, body=read_whole(self.source, self.options, output).body)
        return pipeline.write(document, self.choices(), conversion)


def read_whole(source: Path, options: Options, output: Path | None = None) -> Document[Any]:
    """A file as one document, read in order to mark it in place or else to write `output`."""
    # These are not read at all for standard output. Nothing is written to that name.
    if output is None and format_of(source, options) in ("docx", "pptx"):
        output = source.with_stem(f"{source.stem}-marked")
    # With a density, lines of text are not read as a stream.
    whole = replace(options, top=None, share=None, density=DENSITY)
    (document,) = pipeline.read(plan(source, output, whole))
    return document


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"this file has {size:,} {unit}, and at most {limit:,} can be corrected at once. "
            "Split it, or mark it with `phraselight emphasize`."
        )
