"""What Word and PowerPoint files share: a zip of XML, whose text is marked by splitting runs."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import lacking
from phraselight.errors import InputError, PhraselightError, UsageError
from phraselight.files.archives import check_archive
from phraselight.files.decoding import read_bytes
from phraselight.text.look import Look
from phraselight.text.passage import TextRun

Element = Any
"""An XML element. python-docx and python-pptx give each tag a class of its own."""

LARGEST_XML = 100 << 20
"""One part's bytes: some thousands of pages. It takes about ten times that to hold its tree."""
DEEPEST = 256
"""Elements within elements: libxml2's own limit."""


@contextmanager
def opening(conversion: Conversion, faults: type[Exception]) -> Iterator[bytes]:
    """Yield the file's bytes, and report what goes wrong in reading them as damage.

    `faults` is the error of the library that reads them.
    """
    name, kind = conversion.name, conversion.format
    if conversion.output is None and not conversion.is_export:
        raise UsageError(f"{kind} cannot go to standard output. Name a file with -o.")
    data = read_bytes(conversion.source)
    check_archive(data, name=name, kind=kind)
    with ZipFile(BytesIO(data)) as archive:
        sizes = [part.file_size for part in archive.infolist() if part.filename.endswith(".xml")]
    if max(sizes, default=0) > LARGEST_XML:
        raise InputError(f"{name} has over the limit of {LARGEST_XML >> 20} MB of text. Split it.")
    try:
        yield data
    except PhraselightError:
        raise
    # lxml's errors are SyntaxErrors, and a part of the wrong kind lacks attributes.
    except (faults, LookupError, ValueError, SyntaxError, AttributeError, TypeError) as error:
        if "Excessive depth" in str(error):
            raise InputError(
                f"{name} is nested past the limit of {DEEPEST} elements. Flatten its tables."
            ) from error
        line = (
            f" (line {error.lineno} of one of its parts)" if isinstance(error, SyntaxError) else ""
        )
        raise InputError(
            f"{name} is damaged{line}, or is not plain {kind}. Open it and save it as {kind}."
        ) from error


def saved(package: Any) -> bytes:
    stream = BytesIO()
    package.save(stream)
    return stream.getvalue()


class Places:
    """A range of offsets for each element that holds text, with gaps so that no mark spans two."""

    def __init__(self) -> None:
        self._elements: list[Element] = []
        self._starts = [0]

    def add(self, element: Element, text: str) -> tuple[int, int]:
        start = self._starts[-1]
        self._elements.append(element)
        self._starts.append(start + len(text) + 1)
        return start, start + len(text)

    def edges(self, runs: Iterable[TextRun], look: Look) -> dict[Element, list[int]]:
        """Where in each element's text the marks start and end, by turns."""
        edges: dict[Element, list[int]] = defaultdict(list)
        for run in runs:
            if lacking(look, run.styles):
                index = bisect_right(self._starts, run.start) - 1
                low = run.start - self._starts[index]
                edges[self._elements[index]] += [low, low + len(run.text)]
        return edges
