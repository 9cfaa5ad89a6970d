"""The folder of a saved grouping: JSON that people may edit, and arrays that they may not."""

import json
import zlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from phraselight.errors import ModelError, UsageError
from phraselight.files import ledger
from phraselight.files.manifest import read_manifest, write_manifest
from phraselight.files.replacing import Kind, writing_folder
from phraselight.phrases.clustering.centres import Centres, Placement
from phraselight.phrases.clustering.space import Space
from phraselight.phrases.groups import editing
from phraselight.phrases.groups.corrections import Corrections
from phraselight.phrases.groups.members import Members
from phraselight.phrases.groups.migrations import Arrays, Fields, migrate
from phraselight.phrases.groups.model import GroupModel
from phraselight.phrases.groups.state import Examples, Heading, State
from phraselight.phrases.items import Item, Items, row_place, tidy
from phraselight.phrases.segments import Segments
from phraselight.phrases.views.catalog import Part, View
from phraselight.phrases.views.embedding import Embedder, Embeddings
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.pictures.generators import Generator

MANIFEST = "groups.json"
ARRAYS = "groups.safetensors"
FORMAT = 3

_STAND_IN = "stand_in"


def save(folder: Path, state: State, examples: Examples, loaded: tuple[bytes, ...]) -> None:
    from safetensors.numpy import save as serialise

    sizes = np.bincount(state.labels, state.members.items.sizes, len(state.ids))
    groups = [
        {"group": label, "name": name}
        | ({"parent": parent} if (parent := state.headings[group].parent) else {})
        | {"size": int(sizes[label]), "examples": examples[label]}
        for label, (group, name) in enumerate(zip(state.ids, state.names, strict=True))
    ]
    made_by, arrays = _model_fields(state.model)
    texts, member_arrays = _member_fields(state)
    arrays |= member_arrays | {"texts": np.frombuffer(json.dumps(texts).encode(), np.uint8)}
    content = serialise({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    kind = Kind.CORRECTED if state.corrections else Kind.DRAFT
    with writing_folder(folder, MANIFEST, kind=kind, loaded=loaded) as draft:
        (draft / ARRAYS).write_bytes(content)
        fields = {"groups": groups, "made_by": made_by, "checksum": zlib.crc32(content)}
        write_manifest(draft / MANIFEST, FORMAT, fields)


def load(folder: Path) -> tuple[State, tuple[bytes, ...], Examples | None]:
    """The state, the digests of the files, and the examples unless groups were merged by name."""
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
        groups = sorted(manifest["groups"], key=lambda group: group["group"])
        if manifest["format"] < FORMAT:
            manifest["made_by"], texts, arrays = migrate(manifest, arrays)
        else:
            texts = json.loads(arrays["texts"].tobytes())
        state = _state(texts, arrays, _model(manifest["made_by"], texts, arrays))
        examples = tuple(tuple(map(str, group.get("examples", ()))) for group in groups)
        state = _with_edited_names(state, groups, path)
    except (KeyError, IndexError, TypeError, AttributeError, ValueError, UsageError) as error:
        raise ModelError(
            f"{path} is damaged ({error}). Only the groups' names may be changed."
        ) from error
    digests = (ledger.digest(path), ledger.digest(folder / ARRAYS))
    return state, digests, examples if len(examples) == len(state.ids) else None


def _with_edited_names(state: State, groups: list[Fields], path: Path) -> State:
    """A name that was changed in the file is a rename, and one name for two groups is a merge."""
    if [group["group"] for group in groups] != list(range(len(state.ids))):
        raise ModelError(
            f"{path} must list the groups 0 to {len(state.ids) - 1}, each once. "
            "To merge two groups, give them the same name."
        )
    has_parents = any("parent" in group for group in groups)
    by_name: dict[str, list[int]] = {}
    corrections, headings = state.corrections, {}
    for label, (group, old) in enumerate(zip(state.ids, state.names, strict=True)):
        for what in ("name", "parent")[: 1 + has_parents]:
            if not isinstance(text := groups[label].get(what), str) or not tidy(text):
                raise ModelError(f"{path}: group {label} needs a {what}, in double quotes.")
        name, parent = tidy(groups[label]["name"]), tidy(groups[label].get("parent", ""))
        corrections = corrections if name == old else corrections.named(group, name)
        headings[group] = state.headings[group]._replace(parent=parent)
        by_name.setdefault(name.casefold(), []).append(group)
    state = replace(state.with_headings(headings), corrections=corrections)
    for same in by_name.values():
        if len(same) > 1:
            state = editing.merge(state, state.label_of[same].tolist())
    return state


def _member_fields(state: State) -> tuple[Fields, Arrays]:
    members, corrections, items = state.members, state.corrections, state.members.items
    spellings = zip(items.spellings, items.phrases, strict=True)
    texts = {
        "items": items.distinct,
        "spellings": ["" if shown == read else shown for shown, read in spellings],
        "pictures": [str(path or "") for path in members.pictures or ()],
        "segments": members.segments and members.segments.names,
        "has_rows": members.has_rows,
        "headings": state.headings,
        "names": sorted(corrections.names.items()),
        "merged": sorted(corrections.merged.items()),
        "preprocessor": asdict(state.model.preprocessor),
    }
    arrays: dict[str, Any] = members.placement._asdict() | {
        "roles": members.roles,
        "edits": corrections.edits,
        "moves": corrections.moves,
        "rows": items.rows,
        "weights": members.row_weights,
        "segments": members.segments and members.segments.rows,
        "vectors": members.cache[0].vectors[0] if state.model.takes_vectors else None,
    }
    return texts, {name: array for name, array in arrays.items() if array is not None}


def _state(texts: Fields, arrays: Arrays, model: GroupModel) -> State:
    distinct = list(map(Item._make, texts["items"]))
    pairs = zip(texts["spellings"], distinct, strict=True)
    spellings = [shown or item.phrase for shown, item in pairs]
    members = Members(
        Items(distinct, arrays["rows"], row_place, spellings, model.caseless),
        Placement._make(arrays[name] for name in Placement._fields),
        arrays["roles"],
        arrays.get("weights"),
        Segments(tuple(texts["segments"]), arrays["segments"]) if "segments" in arrays else None,
        [Path(path) if path else None for path in texts["pictures"]] or None,
        texts["has_rows"],
        [Embeddings([arrays["vectors"]])] if "vectors" in arrays else [],
    )
    names, merged = dict(texts["names"]), dict(texts["merged"])
    corrections = Corrections(arrays["edits"], arrays["moves"], names, merged)
    return State(tuple(map(Heading._make, texts["headings"])), members, model, corrections)


def _model_fields(model: GroupModel) -> tuple[Fields, Arrays]:
    made_by = asdict(model.embedder) | {"revisions": dict(model.revisions)}
    made_by |= {"threshold": model.threshold, "has_codes": model.has_codes}
    if not model.embedder.reads("generated picture"):
        del made_by["generator"]
    arrays: Arrays = {_STAND_IN + part: vector for part, vector in model.stand_ins.items()}
    if centres := model.centres:
        made_by["usual_length"] = centres.usual_length
        arrays |= {f"mean{index}": mean for index, mean in enumerate(centres.space.means)}
        arrays |= {} if centres.space.axes is None else {"axes": centres.space.axes}
        arrays |= {"centres": centres.centres, "owners": centres.owners}
    return made_by, arrays


def _model(made_by: Fields, texts: Fields, arrays: Arrays) -> GroupModel:
    views = tuple(
        View(**view | {"parts": tuple(Part(**part) for part in view["parts"])})
        for view in made_by["views"]
    )
    options = {"generator": Generator(**made_by["generator"])} if "generator" in made_by else {}
    model = GroupModel(
        Embedder(views, preset=made_by["preset"], language=made_by["language"], **options),
        Preprocessor(**texts["preprocessor"]),
        made_by["threshold"],
        made_by["has_codes"],
        dict(made_by["revisions"]),
        {k.removeprefix(_STAND_IN): v for k, v in arrays.items() if k.startswith(_STAND_IN)},
    )
    if "centres" not in arrays:
        return model
    weights = tuple(model.weights)
    means = tuple(arrays[f"mean{index}"] for index in range(len(weights)))
    space, length = Space(means, weights, arrays.get("axes")), made_by["usual_length"]
    centres = Centres(space, arrays["centres"], arrays["owners"], length, model.has_codes)
    return replace(model, centres=centres)
