"""Which files are our own results, in an output folder that lies inside the input folder.

That folder is not read as input, so any other file in it is an original, and is never replaced.
"""

import hashlib
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from phraselight.errors import OutputError
from phraselight.files.atomic import naming_faults, write_bytes

NAME = ".phraselight-results.jsonl"
FORMAT = 1

# Tags, override blocks, stars, terminal colors and the scores of a line of JSON.
_MARKS = re.compile(rb'<[^<>]*>|\{\\[^{}]*\}|\*+|\x1b\[[\d;]*m|, "words": .*|\0')
_SIGNED = b"; Emphasis set by Phraselight"


class Record:
    """A line with the format number, then a line with the digest of each result as it is written.

    Lines are only added, so a run that is killed leaves a record that is true.
    """

    def __init__(self, output: Path, source: Path) -> None:
        self._path = output / NAME
        self._is_needed = source.resolve() in output.resolve().parents
        self._digests: dict[str, str] = {}
        if self._is_needed and self._path.is_file():
            self._read()

    @contextmanager
    def guarding(self, target: Path, source: Path) -> Iterator[Path]:
        """Yield the path to write `source`'s result to. It ends up as `target`, if that may be."""
        if not self._is_needed:
            yield target
            return
        name = target.relative_to(self._path.parent).as_posix()
        if not target.is_file() or self._digests.get(name) == _digest(target):
            yield target
        else:
            with TemporaryDirectory() as scratch:
                yield (result := Path(scratch, target.name))
                self._check(target, result, source, is_recorded=name in self._digests)
                write_bytes(target, result.read_bytes())
        if (digest := _digest(target)) != self._digests.get(name):
            with naming_faults(self._path), self._path.open("a", encoding="utf-8") as stream:
                head = [] if stream.tell() else [{"format": FORMAT, "made_by": "phraselight"}]
                for entry in [*head, {"file": name, "sha256": digest}]:
                    stream.write(json.dumps(entry) + "\n")

    def _read(self) -> None:
        for line in self._path.read_bytes().splitlines():
            # A damaged line vouches for nothing, which errs on the safe side.
            with suppress(ValueError, TypeError, KeyError, AttributeError):
                entry = json.loads(line)
                if entry.get("format", FORMAT) > FORMAT:
                    raise OutputError(f"{self._path} is from a newer release. Upgrade Phraselight.")
                self._digests[entry["file"]] = entry["sha256"]

    def _check(self, target: Path, result: Path, source: Path, *, is_recorded: bool) -> None:
        if _digest(target) == _digest(result):
            return
        if is_recorded:
            reason = "has been changed since it was written"
        elif _digest(target) != _digest(source) and _differs_only_in_marks(target, result):
            # The first release kept no record, and its model chose other words.
            return
        else:
            reason = "is not one of our results"
        raise OutputError(
            f"{target} {reason}, and was not replaced. Move it, or name another folder with -o."
        )


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _differs_only_in_marks(old: Path, new: Path) -> bool:
    # Captions laid out for short video are made anew, so only their signature can tell.
    is_signed = all(_SIGNED in path.read_bytes() for path in (old, new))
    return is_signed or _unmarked(old) == _unmarked(new)


def _unmarked(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            # The properties hold the time of writing.
            names = (name for name in archive.namelist() if not name.startswith("docProps/"))
            return {name: _MARKS.sub(b"", archive.read(name)) for name in names}
    except zipfile.BadZipFile:
        return {"": _MARKS.sub(b"", path.read_bytes())}
