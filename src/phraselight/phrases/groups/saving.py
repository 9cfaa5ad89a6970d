"""The folder of a saved grouping: JSON that people may edit, and arrays that they may not.

Format 2 only adds to format 1, so one reader with defaults opens both.
"""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError
from phraselight.files.manifest import read_manifest, write_manifest
from phraselight.files.replacing import writing_folder
from phraselight.phrases.clustering.categories import Categories
from phraselight.phrases.clustering.centres import Centres, Placement
from phraselight.phrases.clustering.space import Space
from phraselight.phrases.groups.members import Heading, Members
from phraselight.phrases.groups.model import Model
from phraselight.phrases.items import BLANK, Item, Items, row_place
from phraselight.phrases.views.catalog import Part, View
from phraselight.phrases.views.embedding import Embedder, Embeddings
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.pictures.generators import Generator

MANIFEST = "groups.json"
ARRAYS = "groups.safetensors"
FORMAT = 2

_STAND_IN = "stand_in"
_ORIGINS = get_args(get_type_hints(Heading)["origin"])

Arrays = dict[str, NDArray[Any]]


class Saved(NamedTuple):
    labels: tuple[int | None, ...]
    fits: tuple[float | None, ...]
    examples: tuple[tuple[str, ...], ...]
    headings: Sequence[Heading]
    members: Members
    model: Model


def save(folder: Path, saved: Saved) -> None:
    from safetensors.numpy import save as serialise

    sizes = Counter(saved.labels)
    groups = [
        {"group": label, "name": heading.name}
        | ({"parent": heading.parent} if heading.parent else {})
        | {"origin": heading.origin, "size": sizes[label], "examples": saved.examples[label]}
        for label, heading in enumerate(saved.headings)
    ]
    made_by, arrays = _model_fields(saved.model)
    arrays |= _member_arrays(saved.members, saved.model)
    arrays["labels"] = np.array([BLANK if n is None else n for n in saved.labels], np.int32)
    arrays["fits"] = np.array([fit or 0 for fit in saved.fits], np.float32)
    content = serialise({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    with writing_folder(folder, MANIFEST) as draft:
        (draft / ARRAYS).write_bytes(content)
        fields = {"groups": groups, "made_by": made_by, "checksum": zlib.crc32(content)}
        fields["count"] = len(groups)
        write_manifest(draft / MANIFEST, FORMAT, fields)


def load(folder: Path) -> Saved:
    from safetensors.numpy import load as parse

    path = folder / MANIFEST
    manifest = read_manifest(path, FORMAT, "saved grouping")
    content = (folder / ARRAYS).read_bytes() if (folder / ARRAYS).is_file() else None
    if content is None or zlib.crc32(content) != manifest.get("checksum"):
        raise ModelError(
            f"{folder / ARRAYS} is missing, cut short or from another grouping. "
            "Copy the whole folder again, or group the list again."
        )
    arrays = parse(content)
    try:
        made_by = manifest["made_by"]
        model = _model(made_by, arrays)
        groups = sorted(manifest["groups"], key=lambda group: group["group"])
        headings = [
            Heading(g["name"], g.get("parent", ""), g.get("origin", "found")) for g in groups
        ]
        examples = tuple(tuple(map(str, group.get("examples", ()))) for group in groups)
        count = int(manifest.get("count") or len(made_by.get("categories") or arrays["centres"]))
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise ModelError(
            f"{path} is damaged ({error}). Only the groups' names may be changed."
        ) from error
    if [group["group"] for group in groups] != list(range(count)):
        raise ModelError(
            f"{path} must list the groups 0 to {count - 1}, each once. "
            "To merge two groups, give them the same name."
        )
    _check(headings, path)
    labels = tuple(None if label == BLANK else label for label in arrays["labels"].tolist())
    fits = zip(labels, arrays["fits"].astype(np.float64).round(3).tolist(), strict=True)
    rounded = tuple(None if label is None else fit for label, fit in fits)
    return Saved(labels, rounded, examples, headings, _members(arrays, model), model)


def _check(headings: Sequence[Heading], path: Path) -> None:
    has_parents = any(heading.parent for heading in headings)
    for label, (name, parent, origin) in enumerate(headings):
        for what, text in {"name": name, "parent": parent if has_parents else name}.items():
            if not isinstance(text, str) or not text.strip():
                raise ModelError(f"{path}: group {label} needs a {what}, in double quotes.")
        if origin not in _ORIGINS or (origin == "other" and label < len(headings) - 1):
            raise ModelError(
                f"{path}: group {label} has a wrong origin. Only names may be changed."
            )


def _member_arrays(members: Members, model: Model) -> Arrays:
    items, placement = members.items, members.placement
    answers = zip(items.distinct, members.labels.tolist(), members.fits, strict=True)
    spellings = zip(items.spellings, items.phrases, strict=True)
    arrays: Arrays = {
        "known": _packed([[*item, label, fit] for item, label, fit in answers]),
        "spellings": _packed(["" if shown == read else shown for shown, read in spellings]),
        "rows": items.rows,
        "rivals": placement.rivals.astype(np.int32),
        "margins": placement.margins.astype(np.float32),
        "merits": placement.merits.astype(np.float32),
        "cells": members.cells.astype(np.int32),
        "roles": members.roles,
    }
    if members.weights is not None:
        arrays["weights"] = members.weights
    if members.pictures is not None:
        arrays["pictures"] = _packed([str(path or "") for path in members.pictures])
    if model.takes_vectors:
        arrays["vectors"] = members.described[0].vectors[0]
    return arrays


def _members(arrays: Arrays, model: Model) -> Members:
    known = _unpacked(arrays["known"])
    distinct, labels = [Item(*row[:3]) for row in known], np.array([row[3] for row in known])
    placement = Placement.of(labels, np.array([row[4] for row in known], np.float32))
    spellings = [item.phrase for item in distinct]
    if "rows" not in arrays:
        items = Items(distinct, np.zeros(0, np.int32), row_place, spellings)
        return Members(items, placement, labels, np.zeros(len(known), np.int8))
    spellings = [a or b for a, b in zip(_unpacked(arrays["spellings"]), spellings, strict=True)]
    pictures = _unpacked(arrays["pictures"]) if "pictures" in arrays else None
    return Members(
        Items(distinct, arrays["rows"], row_place, spellings, model.is_preset),
        Placement(labels, arrays["rivals"].astype(np.intp), arrays["margins"], arrays["merits"]),
        arrays["cells"].astype(np.intp),
        arrays["roles"],
        arrays.get("weights"),
        pictures and [Path(path) if path else None for path in pictures],
        [Embeddings([arrays["vectors"]])] if "vectors" in arrays else [],
    )


def _model_fields(model: Model) -> tuple[dict[str, Any], Arrays]:
    made_by = asdict(model.embedder) | {"ignore": model.preprocessor.ignore}
    made_by |= {"threshold": model.threshold, "revisions": dict(model.revisions)}
    if not model.embedder.reads("generated picture"):
        del made_by["generator"]
    arrays: Arrays = {_STAND_IN + part: vector for part, vector in model.stand_ins.items()}
    arrays["words"] = _packed(model.preprocessor.words)
    if isinstance(rule := model.rule, Categories):
        made_by |= {"categories": rule.names, "least": rule.least}
        arrays |= {} if rule.targets is None else {"targets": rule.targets}
    elif rule is not None:
        made_by["usual_length"] = rule.usual_length
        arrays |= {f"mean{index}": mean for index, mean in enumerate(rule.space.means)}
        arrays |= {} if rule.space.axes is None else {"axes": rule.space.axes}
        arrays["centres"] = rule.centres
    return made_by, arrays


def _model(made_by: dict[str, Any], arrays: Arrays) -> Model:
    views = tuple(
        View(**view | {"parts": tuple(Part(**part) for part in view["parts"])})
        for view in made_by["views"]
    )
    language = made_by.get("language", "en")
    options = {"generator": Generator(**made_by["generator"])} if "generator" in made_by else {}
    embedder = Embedder(views, preset=made_by.get("preset", ""), language=language, **options)
    rule: Categories | Centres | None = None
    if "categories" in made_by:
        least = float(made_by.get("least", Categories.least))
        rule = Categories(tuple(made_by["categories"]), arrays.get("targets"), least)
    elif "centres" in arrays:
        weights = Model(embedder).weights
        means = tuple(arrays[f"mean{index}"] for index in range(len(weights)))
        space, centres = Space(means, tuple(weights), arrays.get("axes")), arrays["centres"]
        rule = Centres(space, centres, np.arange(len(centres)), made_by["usual_length"])
    stand_ins = {k.removeprefix(_STAND_IN): v for k, v in arrays.items() if k.startswith(_STAND_IN)}
    ignore, threshold = tuple(made_by.get("ignore", ())), made_by.get("threshold")
    words = _unpacked(arrays["words"]) if "words" in arrays else ()
    preprocessor = Preprocessor(ignore, words, language != "en")
    return Model(embedder, preprocessor, threshold, dict(made_by["revisions"]), stand_ins, rule)


def _packed(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def _unpacked(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())
