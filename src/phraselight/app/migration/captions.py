"""Format 1 kept recordings and transcripts as work on words."""

from pathlib import Path
from typing import Any

from phraselight.files.media import MEDIA_ENDINGS


def is_captions(record: dict[str, Any]) -> bool:
    return Path(record["source"]).suffix in {*MEDIA_ENDINGS, ".json"}


def upgraded(record: dict[str, Any], folder: Path) -> list[dict[str, Any]]:
    steps = record.get("steps", [])
    for step in steps:
        if step["type"] == "read":
            hints = (step["setup"].pop("hints", None) or "").split(",")
            step["setup"]["hint"] = [hint.strip() for hint in hints if hint.strip()]
    return list(steps)
