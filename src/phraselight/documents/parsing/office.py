"""What Word and PowerPoint files share: a zip of XML, whose text is marked by splitting runs."""

import posixpath
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, marks_in_order
from phraselight.errors import InputError, PhraselightError, UsageError, spell
from phraselight.files.archives import check_archive
from phraselight.files.decoding import read_bytes
from phraselight.text.look import Look

Element = Any
"""An XML element. python-docx and python-pptx give each tag a class of its own."""
Marks = list[tuple[int, int, Look]]
"""Where each mark starts and ends in an element's text, and the look that it adds."""

LARGEST_XML = 100 << 20
"""One part's bytes: some thousands of pages. It takes about ten times that to hold its tree."""
DEEPEST = 256
"""Elements within elements: libxml2's own limit."""
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
"""Holds a second copy of a shape, for older programs."""

_STRICT = {
    f"//purl.oclc.org/ooxml/{name}/main".encode(): (
        f"//schemas.openxmlformats.org/{name}/2006/main".encode()
    )
    for name in ("wordprocessingml", "presentationml", "drawingml")
}
"""Strict Open XML has the same elements for text, under other namespaces."""


class Package:
    """An Office file whose parts are parsed only when they are asked for.

    The libraries' own readers load every part, and so refuse files that Office opens, such as one
    with a link to nothing. Here, whatever is not changed is copied as it is.
    """

    def __init__(self, data: bytes, parse: Callable[[bytes], Element]) -> None:
        self.data, self._parse = data, parse
        self._archive = ZipFile(BytesIO(data))
        self._names = {_plain(name): name for name in self._archive.namelist()}
        self._roots: dict[str, Element] = {}
        self._links: dict[str, list[tuple[str, str, str]]] = {}
        self.main = self.linked("", "officeDocument") or ""
        self.root(self.main)

    def root(self, part: str) -> Element:
        if part not in self._roots:
            xml = self._archive.read(part)
            for strict, usual in _STRICT.items():
                xml = xml.replace(strict, usual)
            self._roots[part] = self._parse(xml)
        return self._roots[part]

    def linked(self, part: str, kind: str) -> str | None:
        """The first part of a kind, such as "styles", that `part` links to."""
        return next((target for _, own, target in self.links(part) if own == kind), None)

    def links(self, part: str) -> list[tuple[str, str, str]]:
        """The id, the kind and the target of each link from `part` to another that exists."""
        if part not in self._links:
            folder, name = posixpath.split(_plain(part))
            listing = self._names.get(posixpath.join(folder, "_rels", f"{name}.rels"))
            self._links[part] = [
                (link.get("Id"), link.get("Type", "").rpartition("/")[2], self._names[target])
                for link in (self.root(listing) if listing else ())
                if (target := _plain(posixpath.join(folder, link.get("Target", "")))) in self._names
            ]
        return self._links[part]

    def saved(self, changed: Iterable[Element]) -> bytes:
        """The file, with the parts that hold the `changed` elements written anew."""
        roots = {element.getroottree().getroot() for element in changed}
        with ZipFile(stream := BytesIO(), "w") as result:
            for part in self._archive.infolist():
                content = self._archive.read(part)
                if (root := self._roots.get(part.filename)) in roots:
                    swapped = [pair for pair in _STRICT.items() if pair[0] in content]
                    content = etree.tostring(root, encoding="UTF-8", standalone=True)
                    for strict, usual in swapped:
                        content = content.replace(usual, strict)
                result.writestr(copy(part), content)
        return stream.getvalue()


def _plain(name: str) -> str:
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/.").lower()


@contextmanager
def opening(conversion: Conversion, parse: Callable[[bytes], Element]) -> Iterator[Package]:
    """Yield the file, and report what goes wrong in reading it as damage."""
    name, kind = conversion.name, conversion.format
    if conversion.output is None and not conversion.is_export:
        cure = f"Name a file with {spell('output')}."
        raise UsageError(f"{kind} cannot go to standard output. {cure}", option="output")
    data = read_bytes(conversion.source)
    check_archive(data, name=name, kind=kind)
    with ZipFile(BytesIO(data)) as archive:
        sizes = [part.file_size for part in archive.infolist() if part.filename.endswith(".xml")]
    if max(sizes, default=0) > LARGEST_XML:
        raise InputError(f"{name} has over the limit of {LARGEST_XML >> 20} MB of text. Split it.")
    try:
        yield Package(data, parse)
    except PhraselightError:
        raise
    # lxml's errors are SyntaxErrors, and a part of the wrong kind lacks attributes.
    except (LookupError, ValueError, SyntaxError, AttributeError, TypeError) as error:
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

    def marks(self, choices: Iterable[Choice], look: Look) -> dict[Element, Marks]:
        marks: dict[Element, Marks] = defaultdict(list)
        for run, missing in marks_in_order(choices, look):
            index = bisect_right(self._starts, run.start) - 1
            low = run.start - self._starts[index]
            marks[self._elements[index]].append((low, low + len(run.text), missing))
        return marks


def stretches(text: str, marks: Marks) -> Iterator[tuple[str, Look | None]]:
    """`text` cut at its marks, each piece with the look that it gains."""
    done = 0
    for low, high, look in [*marks, (len(text), len(text), None)]:
        yield from [(text[done:low], None)] * (done < low) + [(text[low:high], look)] * (low < high)
        done = high
