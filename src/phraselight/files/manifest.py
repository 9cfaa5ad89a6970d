"""The JSON file that says what a stored folder holds, and in which format."""

import json
from pathlib import Path
from typing import Any

from phraselight.errors import InputError, ModelError
from phraselight.files.atomic import settle
from phraselight.files.decoding import read_text


def write_manifest(path: Path, version: int, fields: dict[str, Any]) -> None:
    text = json.dumps({"format": version, **fields}, indent=2, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")


def read_manifest(path: Path, newest: int, what: str) -> dict[str, Any]:
    """Read the manifest of a `what`, refusing formats after `newest`."""
    if not path.parent.is_dir():
        raise ModelError(f"there is no folder {path.parent}. Name the folder of a {what}.")
    settle(path.parent)
    if not path.is_file():
        raise ModelError(f"{path.parent} is not a {what}: it has no {path.name}.")
    try:
        fields = json.loads(read_text(path).text)
    except (ValueError, RecursionError, InputError) as error:
        raise ModelError(f"{path} is damaged or cut short: {str(error).rstrip('.')}.") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("format"), int):
        raise ModelError(f"{path} has no format number, so it is not from a {what}.")
    if fields["format"] > newest:
        raise ModelError(
            f"{path.parent} has format {fields['format']}, newer than the {newest} that this "
            "release reads. Upgrade Phraselight."
        )
    return fields
