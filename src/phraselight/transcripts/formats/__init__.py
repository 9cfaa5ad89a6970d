"""The caption formats. A new one needs a module here, and a row in `FORMATS`.

The module has `parse(source, name)`, which gives the blocks of a file's text, and
`write(cues, look)`. It is imported only when such a file is met.
"""

from pathlib import Path

from phraselight.errors import UsageError

FORMATS = {
    "srt": (".srt",),
    "vtt": (".vtt",),
    "sbv": (".sbv",),
    "ass": (".ass", ".ssa"),
}
"""Each module's name, and the endings of its files."""
JSON_ENDINGS = (".json", ".json3")
"""JSON is read in any recogniser's shape or in ours, and is written in ours."""

ENDINGS = {
    ending: name for name, own in (FORMATS | {"json": JSON_ENDINGS}).items() for ending in own
}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise UsageError(
            f"{path} is not a caption file with times. Its name should end in one of: "
            f"{', '.join(ENDINGS)}."
        )
    return ENDINGS[path.suffix.lower()]
