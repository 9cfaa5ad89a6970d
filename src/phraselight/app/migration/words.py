"""Format 1 counted hidden text and further header rows when it numbered a word's occurrences."""

import re
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from phraselight.documents.file_draft import read_whole
from phraselight.documents.options import InputOptions, Options
from phraselight.documents.routes import format_of
from phraselight.errors import PhraselightError
from phraselight.files.atomic import scratch_folder
from phraselight.files.tables import read_table
from phraselight.files.tables.cells import as_text
from phraselight.text.marks import read_marks
from phraselight.text.words import find_words

_IGNORED = {
    "pptx": (
        "ppt/slides/",
        rb'\s(?:show="(?:0|false)"|(?:hidden|[hv]Merge)="(?:1|true)")|<a:off [^>]*/>',
    ),
    "markdown": ("", rb"\s+(?=%%[^%]*%%[ \t]*\S)|[ \t]+(?=%%)"),
    "docx": ("word/styles", rb"<w:vanish\b[^>]*/>"),
    "html": ("", rb"""(?is)<style\b.*?</style>|\s(?:class|aria-hidden)=(?:"[^"]*"|'[^']*')"""),
}
"""The ways of hiding text that the release did not know, and the parts of a file that have them."""

Lines = list[tuple[str, ...]]


def upgraded(record: dict[str, Any], folder: Path) -> list[dict[str, Any]]:
    """The steps, with each pin on the word that it was on. One on a hidden word goes."""
    steps, setup = record.get("steps", []), {}
    renames: dict[str, dict[str, str] | None] = {}
    for step in steps:
        if step["type"] == "read":
            setup = {
                k: v for k, v in step["setup"].items() if k in InputOptions.__dataclass_fields__
            }
        elif step["type"] == "pin":
            if repr(setup) not in renames:
                renames[repr(setup)] = _new_keys(folder / record["source"], Options(**setup))
            if (keys := renames[repr(setup)]) is not None:
                step["words"] = [keys[key] for key in step["words"] if key in keys]
    return list(steps)


def _new_keys(source: Path, options: Options) -> dict[str, str] | None:
    """The new key of each word by its old one, or None if the file reads as it did."""
    old = new = Lines()
    # A file that cannot be read is reported when the work is opened.
    with suppress(PhraselightError):
        if texts := _old_texts(source, options):
            old, new = _lines(texts), _lines(_texts(source, options))
    if old == new:
        return None
    old_keys, new_keys, keys = _keys(old), _keys(new), dict[str, str]()
    for _, low, high, first, stop in SequenceMatcher(None, old, new, False).get_opcodes():
        before = [key for line in old_keys[low:high] for key in line]
        after = [key for line in new_keys[first:stop] for key in line]
        words = [[key.rpartition("#")[0] for key in side] for side in (before, after)]
        blocks = [(0, 0, len(before))]
        if words[0] != words[1]:
            blocks = list(SequenceMatcher(None, words[0], words[1], False).get_matching_blocks())
        for a, b, size in blocks:
            keys.update(zip(before[a : a + size], after[b : b + size], strict=True))
    return keys


def _old_texts(source: Path, options: Options) -> list[str]:
    format = format_of(source, options)
    if format == "table":
        wanted = [options.column] if options.column else []
        table = read_table(
            source,
            encoding=options.encoding,
            header=options.header,
            sheet=options.sheet,
            wanted=wanted,
        )
        whole, shown = table.whole, table.texts(options.column)
        named = options.column or next(name for name in table.columns if table.texts(name) == shown)
        index = table.index(named, "column")
        cells = [as_text(row[index]) for row in (*whole.subheaders, *whole.rows)]
        return [read_marks(text).text for text in dict.fromkeys(cells)]
    if format not in _IGNORED:
        return []
    start, hiding = _IGNORED[format]
    with scratch_folder() as folder:
        copy = Path(folder, source.name)
        if not start:
            copy.write_bytes(re.sub(hiding, b"", source.read_bytes()))
            return _texts(copy, options)
        with ZipFile(source) as original, ZipFile(copy, "w") as archive:
            for name in original.namelist():
                part = original.read(name)
                archive.writestr(
                    name, re.sub(hiding, b"", part) if name.startswith(start) else part
                )
        return _texts(copy, options)


def _texts(source: Path, options: Options) -> list[str]:
    return [passage.text for passage in read_whole(source, options).passages]


def _lines(texts: list[str]) -> Lines:
    lines = (tuple(word.text for word in find_words(text)) for text in texts)
    return [line for line in lines if line]


def _keys(lines: Lines) -> list[list[str]]:
    seen, keys = Counter[str](), []
    for line in lines:
        keys.append(own := list[str]())
        for word in line:
            seen[word] += 1
            own.append(f"{word}#{seen[word]}")
    return keys
