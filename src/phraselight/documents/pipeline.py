"""bytes --read--> Document --score, select--> Draft --write--> bytes"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from phraselight.documents import export
from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.draft import Draft
from phraselight.documents.routes import format_named
from phraselight.files.replacing import Kind, check_writable, is_quick, kind_of, writing
from phraselight.progress import Task


def convert(conversion: Conversion, documents: Iterable[Document[Any]] | None = None) -> None:
    """Mark the source, or else `documents`, and save the result."""
    output, source = conversion.output, conversion.source
    found = read(conversion) if documents is None else map(_unstarred, documents)
    chunks = _marked(conversion, found)
    if output is None:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
        return
    is_corrected = isinstance(found, list) and found[0].is_corrected
    kind = Kind.CORRECTED if is_corrected else kind_of(output, source)
    check_writable(output, kind=kind, quick=documents is not None or is_quick(source))
    with writing(output, kind=kind) as draft, draft.open("wb") as file:
        file.writelines(chunks)


def _marked(conversion: Conversion, documents: Iterable[Document[Any]]) -> Iterator[bytes]:
    """The bytes of the result, a document at a time."""
    options, task = conversion.options, None
    for document in documents:
        # A bar would be drawn over a stream's results on a terminal.
        if document.first and (document.last or conversion.output):
            task = Task("Texts", len(document.passages) if document.last else None)
        yield write(document, Draft(document, options, task=task).choices(), conversion)


def read(conversion: Conversion) -> Iterable[Document[Any]]:
    """A list of one document, or else a stream's, which are read as they are asked for."""
    found = format_named(conversion.format).read(conversion)
    return [_unstarred(found)] if isinstance(found, Document) else map(_unstarred, found)


def write(document: Document[Any], choices: list[Choice], conversion: Conversion) -> bytes:
    if conversion.is_export:
        return export.write(document, choices, conversion)
    return format_named(conversion.format).write(document, choices, conversion)


def _unstarred(document: Document[Any]) -> Document[Any]:
    """The document with a style in place of its author's **stars**, whatever its format."""
    return replace(document, passages=[passage.without_stars() for passage in document.passages])
