"""The manifest of a saved emphasis model."""

from pathlib import Path
from typing import Any

from phraselight.errors import ModelError
from phraselight.files.manifest import read_manifest

MANIFEST = "model.json"
FORMAT = 4
"""2 added words' lengths, 3 the keys `multilingual` and `vocabulary`, and 4 links."""


def describe(folder: Path) -> dict[str, Any]:
    return read_manifest(folder / MANIFEST, FORMAT, "trained emphasis model")


def gives_links(manifest: dict[str, Any]) -> bool:
    """Whether a model says where terms go on, as well as scoring their words."""
    return bool(manifest["format"] >= 4 and manifest.get("kind") == "transformer")


def damaged(path: Path) -> ModelError:
    problem = "damaged or cut short" if path.exists() else "missing"
    return ModelError(f"{path} is {problem}. Copy the model's folder again, or train it again.")
