"""Upgrading work that an earlier release stored. Nothing else knows the older formats."""

from pathlib import Path
from typing import Any

from phraselight.app.migration import captions, groups, words

Fields = dict[str, Any]


def upgraded(record: Fields, folder: Path) -> Fields:
    """A record of format 1 in format 2. Each step gives one step, so the history is as it was."""
    if record.get("kind") == "words" and captions.is_captions(record):
        record |= {"kind": "captions", "steps": captions.upgraded(record, folder)}
    if record.get("kind") == "words":
        record |= {"steps": words.upgraded(record, folder)}
    if record.get("kind") == "groups":
        record |= {"steps": groups.upgraded(record, folder)}
    return record | {"format": 2}
