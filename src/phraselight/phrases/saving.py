"""The folder of a saved grouping: JSON that people may edit, and arrays that they may not."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, require_extra
from phraselight.files.atomic import writing_folder
from phraselight.files.manifest import read_manifest, write_manifest
from phraselight.phrases.categories import Categories
from phraselight.phrases.clustering import Centres
from phraselight.phrases.describing import Describer
from phraselight.phrases.items import BLANK, Item
from phraselight.phrases.sorter import Sorter
from phraselight.phrases.space import Space
from phraselight.phrases.views import Part, View
from phraselight.pictures.generators import Generator

MANIFEST = "groups.json"
ARRAYS = "groups.safetensors"
FORMAT = 1

_STAND_IN = "stand_in"


class Stored(NamedTuple):
    labels: tuple[int | None, ...]
    names: tuple[str, ...]
    fits: tuple[float | None, ...]
    examples: tuple[tuple[str, ...], ...]
    sorter: Sorter


def save(stored: Stored, sizes: Sequence[int], folder: Path) -> None:
    from safetensors.numpy import save as serialise

    sorter, rule = stored.sorter, stored.sorter.rule
    known = json.dumps([[*item, *answer] for item, answer in sorter.known.items()])
    arrays: dict[str, NDArray[Any]] = {
        "known": np.frombuffer(known.encode(), np.uint8),
        "labels": np.array([BLANK if n is None else n for n in stored.labels], np.int32),
        "fits": np.array([fit or 0 for fit in stored.fits], np.float32),
    }
    arrays |= {_STAND_IN + part: vector for part, vector in sorter.stand_ins.items()}
    made_by = asdict(sorter.describer) | {"revisions": dict(sorter.revisions)}
    if not sorter.describer.reads("generated picture"):
        del made_by["generator"]
    if isinstance(rule, Categories):
        made_by["categories"] = rule.names
    else:
        made_by["usual_length"] = rule.usual_length
        arrays |= {f"mean{index}": mean for index, mean in enumerate(rule.space.means)}
        arrays |= {"axes": rule.space.axes, "centres": rule.centres}
    content = serialise(arrays)
    groups = [
        {"group": label, "name": name, "size": sizes[label], "examples": stored.examples[label]}
        for label, name in enumerate(stored.names)
    ]
    with writing_folder(folder, MANIFEST) as draft:
        (draft / ARRAYS).write_bytes(content)
        fields = {"groups": groups, "made_by": made_by, "checksum": zlib.crc32(content)}
        write_manifest(draft / MANIFEST, FORMAT, fields)


def load(folder: Path) -> Stored:
    require_extra("models", "Opening saved groups")
    from safetensors.numpy import load as parse

    manifest = read_manifest(folder / MANIFEST, FORMAT, "saved grouping")
    content = (folder / ARRAYS).read_bytes() if (folder / ARRAYS).is_file() else None
    if content is None or zlib.crc32(content) != manifest.get("checksum"):
        raise ModelError(
            f"{folder / ARRAYS} is missing, cut short or from another grouping. "
            "Copy the whole folder again, or group the list again."
        )
    arrays = parse(content)
    try:
        sorter = _sorter(manifest["made_by"], arrays)
        groups = sorted(manifest["groups"], key=lambda group: group["group"])
        names = tuple(group["name"] for group in groups)
        examples = tuple(tuple(map(str, group.get("examples", ()))) for group in groups)
    except (KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{folder / MANIFEST} is damaged ({error}). Only the groups' names may be changed."
        ) from error
    count = sorter.rule.count
    if [group["group"] for group in groups] != list(range(count)):
        raise ModelError(
            f"{folder / MANIFEST} must list the groups 0 to {count - 1}, each once. "
            "To merge two groups, give them the same name."
        )
    for label, name in enumerate(names):
        if not isinstance(name, str) or not name.strip():
            raise ModelError(f"{folder / MANIFEST}: group {label} needs a name, in double quotes.")
    labels = tuple(None if label == BLANK else label for label in arrays["labels"].tolist())
    fits = zip(labels, arrays["fits"].tolist(), strict=True)
    rounded = tuple(None if label is None else round(fit, 3) for label, fit in fits)
    return Stored(labels, names, rounded, examples, sorter)


def _sorter(made_by: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Sorter:
    views = tuple(
        View(view["name"], tuple(Part(**part) for part in view["parts"]))
        for view in made_by["views"]
    )
    generator = [Generator(**made_by["generator"])] if "generator" in made_by else []
    rule: Categories | Centres
    if "categories" in made_by:
        rule = Categories(tuple(made_by["categories"]))
    else:
        space = Space(tuple(arrays[f"mean{i}"] for i in range(len(views))), arrays["axes"])
        rule = Centres(space, arrays["centres"], made_by["usual_length"])
    known = {
        Item(*item): (label, fit) for *item, label, fit in json.loads(arrays["known"].tobytes())
    }
    stand_ins = {k.removeprefix(_STAND_IN): v for k, v in arrays.items() if k.startswith(_STAND_IN)}
    return Sorter(Describer(views, *generator), made_by["revisions"], rule, known, stand_ins)
