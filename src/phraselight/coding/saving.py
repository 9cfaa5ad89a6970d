"""The folder of a saved coding: the texts and the user's codes in JSON, and the rest as arrays."""

import zlib
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from phraselight.coding.codebook import checked
from phraselight.coding.features import FeatureCache
from phraselight.coding.lesson import Example, Lesson, Suggestions
from phraselight.coding.state import Rows, State
from phraselight.errors import ModelError, PhraselightError
from phraselight.files import ledger
from phraselight.files.manifest import read_manifest, write_manifest
from phraselight.files.replacing import Kind, writing_folder
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.items import collect
from phraselight.phrases.segments import Segments

MANIFEST = "coding.json"
FILES = ROWS, ARRAYS = "rows.json", "coding.safetensors"
FORMAT = 1


class _Code(msgspec.Struct):
    name: str
    description: str = ""
    examples: tuple[str, ...] = ()


class _Manifest(msgspec.Struct):
    """People may edit the codes' names, descriptions and examples here."""

    made_by: str
    encoder: Literal["bundled-english", "bundled-multilingual"]
    language: str
    codes: list[_Code]
    checksum: int


class _Rows(msgspec.Struct):
    texts: list[str]
    segments: tuple[str, ...]
    coded: dict[int, tuple[int, ...]]
    sample: list[int]
    lesson: Lesson
    earlier: tuple[Example, ...]
    bias: tuple[float, ...]
    is_edited: bool


def save(folder: Path, state: State, kind: Kind) -> None:
    from safetensors.numpy import save as serialise

    items, weights, segments = state.rows.items, state.rows.weights, state.rows.segments
    rows = _Rows(
        [text or "" for text in items.for_rows(items.spellings)],
        segments.names if segments else (),
        dict(sorted(state.coded.items())),
        sorted(state.sample),
        state.lesson,
        state.earlier,
        state.bias,
        state.is_edited,
    )
    arrays = state.suggestions._asdict() | {
        "weights": weights,
        "segments": segments and segments.rows,
    }
    given = {name: np.ascontiguousarray(a) for name, a in arrays.items() if a is not None}
    contents = msgspec.json.encode(rows), serialise(given)
    manifest = {
        "made_by": f"phraselight {version('phraselight')}",
        "encoder": state.cache.encoder,
        "language": state.cache.language,
        "codes": [code._asdict() for code in state.codebook],
        "checksum": zlib.crc32(b"".join(contents)),
    }
    with writing_folder(folder, MANIFEST, kind=kind, loaded=state.loaded) as draft:
        write_manifest(draft / MANIFEST, FORMAT, manifest)
        for name, content in zip(FILES, contents, strict=True):
            (draft / name).write_bytes(content)


def load(folder: Path) -> State:
    from safetensors.numpy import load as parse

    path = folder / MANIFEST
    fields = read_manifest(path, FORMAT, "saved coding")
    try:
        manifest = msgspec.convert(fields, _Manifest)
        codebook = checked([Code(c.name, c.description, c.examples) for c in manifest.codes])
    except (msgspec.ValidationError, PhraselightError) as error:
        raise ModelError(f"{path} is damaged: {str(error).rstrip('.')}.") from error
    contents = [(folder / name).read_bytes() for name in FILES if (folder / name).is_file()]
    if len(contents) < len(FILES) or zlib.crc32(b"".join(contents)) != manifest.checksum:
        raise ModelError(
            f"{ROWS} or {ARRAYS} in {folder} is missing, changed or from another coding. "
            "Copy the whole folder again."
        )
    rows, arrays = msgspec.json.decode(contents[0], type=_Rows), parse(contents[1])
    if len(codebook) != (count := arrays["chosen"].shape[1]):
        raise ModelError(f"{path} must list its {count} codes. Only their texts may be changed.")
    segments = Segments(rows.segments, arrays["segments"]) if rows.segments else None
    return State(
        Rows(collect(rows.texts, caseless=True), arrays.get("weights"), segments),
        codebook,
        FeatureCache(manifest.encoder, manifest.language),
        rows.lesson,
        Suggestions(*(arrays[name] for name in Suggestions._fields)),
        rows.coded,
        frozenset(rows.sample),
        rows.earlier,
        rows.bias,
        rows.is_edited,
        tuple(ledger.digest(folder / name) for name in (MANIFEST, *FILES)),
    )
