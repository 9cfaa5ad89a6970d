"""The folder of a saved grouping: JSON that people may edit, and arrays that they may not."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phraselight.errors import ModelError, require_extra
from phraselight.files.atomic import writing_folder
from phraselight.files.manifest import read_manifest, write_manifest
from phraselight.phrases.categories import Categories
from phraselight.phrases.clustering import Centres
from phraselight.phrases.describing import Describer
from phraselight.phrases.items import BLANK, Item
from phraselight.phrases.model import Members, Model
from phraselight.phrases.space import Space
from phraselight.phrases.views import Part, View
from phraselight.pictures.generators import Generator

MANIFEST = "groups.json"
ARRAYS = "groups.safetensors"
FORMAT = 1

_STAND_IN = "stand_in"


def save(
    folder: Path,
    groups: Sequence[dict[str, Any]],
    model: Model,
    members: Members,
    labels: Sequence[int | None],
    fits: Sequence[float | None],
) -> None:
    from safetensors.numpy import save as serialise

    rule = model.rule
    answers = zip(members.items, members.labels.tolist(), members.fits, strict=True)
    known = json.dumps([[*item, label, fit] for item, label, fit in answers])
    arrays: dict[str, NDArray[Any]] = {
        "known": np.frombuffer(known.encode(), np.uint8),
        "labels": np.array([BLANK if n is None else n for n in labels], np.int32),
        "fits": np.array([fit or 0 for fit in fits], np.float32),
    }
    arrays |= {_STAND_IN + part: vector for part, vector in model.stand_ins.items()}
    made_by = asdict(model.describer) | {"revisions": dict(model.revisions)}
    if not model.describer.reads("generated picture"):
        del made_by["generator"]
    if isinstance(rule, Categories):
        made_by["categories"] = rule.names
    else:
        made_by["usual_length"] = rule.usual_length
        arrays |= {f"mean{index}": mean for index, mean in enumerate(rule.space.means)}
        arrays |= {"axes": rule.space.axes, "centres": rule.centres}
    content = serialise(arrays)
    with writing_folder(folder, MANIFEST) as draft:
        (draft / ARRAYS).write_bytes(content)
        fields = {"groups": groups, "made_by": made_by, "checksum": zlib.crc32(content)}
        write_manifest(draft / MANIFEST, FORMAT, fields)


def load(folder: Path) -> dict[str, Any]:
    """The fields of the `Groups` that were saved."""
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
        model = _model(manifest["made_by"], arrays)
        groups = sorted(manifest["groups"], key=lambda group: group["group"])
        names = tuple(group["name"] for group in groups)
        examples = tuple(tuple(map(str, group.get("examples", ()))) for group in groups)
    except (KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{folder / MANIFEST} is damaged ({error}). Only the groups' names may be changed."
        ) from error
    count = model.rule.count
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
    known = json.loads(arrays["known"].tobytes())
    members = Members(
        [Item(*row[:3]) for row in known],
        np.array([row[3] for row in known]),
        [r[4] for r in known],
    )
    fields = {"labels": labels, "names": names, "fits": rounded, "examples": examples}
    return fields | {"_model": model, "_members": members}


def _model(made_by: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Model:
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
    stand_ins = {k.removeprefix(_STAND_IN): v for k, v in arrays.items() if k.startswith(_STAND_IN)}
    return Model(Describer(views, *generator), made_by["revisions"], stand_ins, rule)
