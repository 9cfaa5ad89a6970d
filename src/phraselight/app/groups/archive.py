"""Saved groups as one zip file, which the app downloads and opens again."""

from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from phraselight import Groups
from phraselight.errors import InputError
from phraselight.files import atomic
from phraselight.files.archives import check_archive
from phraselight.files.tables import Table
from phraselight.files.tables.cells import Row
from phraselight.phrases.groups.saving import ARRAYS, MANIFEST


def unpack(path: Path, folder: Path) -> None:
    """Put the two files of saved groups into `folder`, wherever in the archive they are."""
    check_archive(path.read_bytes(), name=str(path), kind="zip")
    with ZipFile(path) as archive:
        entries = {PurePosixPath(entry).name: entry for entry in archive.namelist()}
        if not {MANIFEST, ARRAYS} <= entries.keys():
            raise InputError(f"{path} holds no saved groups. Unpack it, and drop a file from it.")
        with atomic.writing_folder(folder) as draft:
            for name in (MANIFEST, ARRAYS):
                (draft / name).write_bytes(archive.read(entries[name]))


def rows_of(groups: Groups, name: str) -> Table:
    """The list that saved groups were made from, as far as they hold it."""
    members = groups._with_rows().members
    columns: dict[str, list[str | float]] = {
        "Phrase": [phrase or "" for phrase in members.items.for_rows(members.items.spellings)]
    }
    if members.row_weights is not None:
        columns["Weight"] = members.row_weights.tolist()
    if segments := members.segments:
        columns["Segment"] = [segments.names[row] for row in segments.rows]
    rows: list[Row] = list(zip(*columns.values(), strict=True))
    return Table(name, list(columns), rows, range(1, len(rows) + 1), unit="row", typed=True)
