"""Saved groups of formats 1 and 2, upgraded as they are opened. Nothing else knows those formats.

Format 2 only added to format 1. Neither kept the corrections apart, so they are read off the draft.
"""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.groups.corrections import Edit
from phraselight.phrases.groups.members import Role
from phraselight.phrases.items import BLANK, normalise

Fields = dict[str, Any]
Arrays = dict[str, NDArray[Any]]


def migrate(manifest: Fields, old: Arrays) -> tuple[Fields, Fields, Arrays]:
    """What made the groups, their texts and their arrays, as format 3 has them."""
    made_by = {"language": "en", "preset": "", "threshold": None} | manifest["made_by"]
    known, codes = _unpacked(old, "known"), made_by.get("categories", [])
    count = manifest.get("count") or len(codes) or len(old["centres"])
    arrays = dict(old)
    if "rows" not in old:
        known += [[name, "", "", label, 1] for label, name in enumerate(codes)]
        fits = np.array([row[4] for row in known], np.float32)
        arrays |= Placement.of(np.zeros(len(known), np.intp), fits)._asdict()
        roles = np.repeat([Role.FITTED, Role.CODE], [len(known) - len(codes), len(codes)])
        arrays["roles"] = roles.astype(np.int8)
    labels, roles = np.array([row[3] for row in known]), arrays["roles"].copy()
    has_rows = len(old.get("rows", ())) == len(old["labels"])
    rows = old["rows"] if has_rows else _stand_in_rows(known, old)
    spellings = _unpacked(old, "spellings") or [""] * len(known)
    items = [[normalise(s or row[0]), *row[1:3]] for s, row in zip(spellings, known, strict=True)]

    by_label = {group["group"]: group for group in manifest["groups"]}
    groups = [by_label.get(label, {}) for label in range(count)]
    coded = set(labels[roles == Role.CODE].tolist())
    phrases = [""] * count
    for label, (phrase, *_) in zip(labels.tolist(), items, strict=True):
        phrases[label] += f" {phrase.casefold()}"
    headings, names = [], []
    for label, group in enumerate(groups):
        name, origin = group.get("name"), group.get("origin", "found")
        if label not in coded and (origin == "user" or _is_typed(name, origin, phrases[label])):
            names.append([label, name])
        origin = origin if origin == "other" else "code" if label in coded else "found"
        headings.append([name, "", origin])

    # The role that is now TAUGHT was that of a moved phrase.
    edits = (roles == Role.TAUGHT) * np.uint8(Edit.CHECKED)
    merged = []
    for label in range(count if "cells" in old else 0):
        drafted = (labels == label) & np.isin(roles, (Role.FITTED, Role.CODE))
        # A merged group has phrases that were found in several. Each of those keeps its centre.
        for cell in np.unique(old["cells"][drafted])[1:]:
            edits[labels == label] |= np.uint8(Edit.MERGED)
            labels[drafted & (old["cells"] == cell)] = len(headings)
            merged.append([len(headings), label])
            headings.append(["", "", "found"])

    if "targets" in old:
        arrays |= {"centres": old["targets"], "mean0": np.zeros_like(old["targets"][0])}
    elif codes:
        # The codes' names alone placed a phrase.
        roles[roles == Role.FITTED] = Role.ASSIGNED
    if "weights" in old:
        # Only each item's total was kept.
        used, firsts = np.unique(rows, return_index=True)
        arrays["weights"] = np.zeros(len(rows))
        arrays["weights"][firsts] = np.append(old["weights"], 0)[used]
    arrays |= {"labels": labels, "rivals": arrays["rivals"].astype(np.intp), "rows": rows}
    arrays |= {"roles": roles, "edits": edits, "moves": np.full(len(known), NO_GROUP)}
    texts = {
        "items": items,
        "spellings": spellings,
        "pictures": _unpacked(old, "pictures"),
        "has_rows": has_rows,
        "headings": headings,
        "names": names,
        "merged": merged,
        "preprocessor": {
            "ignore": made_by.get("ignore", []),
            "words": _unpacked(old, "words"),
            "multilingual": made_by["language"] != "en",
        },
    }
    made_by = {"usual_length": 1.0, "has_codes": bool(coded)} | made_by
    return made_by, texts, arrays | {"owners": np.arange(len(arrays.get("centres", ())))}


def _is_typed(name: object, origin: str, phrases: str) -> bool:
    """Whether the user wrote this name in the file. Ours were the group's words, or one plural."""
    if not isinstance(name, str) or origin == "other":
        return name != "other"
    is_plural = name.isalpha() and name.islower() and name.endswith("s")
    words = name.casefold().replace(",", " ").strip("…0123456789").split()
    return not is_plural and any(word not in phrases for word in words)


def _stand_in_rows(known: list[Any], old: Arrays) -> NDArray[np.int32]:
    """Format 1 kept each row's label and fit, and not its phrase: find an item with the same."""
    items = {(label, round(fit, 3)): index for index, (*_, label, fit) in enumerate(known)}
    pairs = zip(old["labels"].tolist(), old["fits"].tolist(), strict=True)
    return np.array([items.get((label, round(fit, 3)), BLANK) for label, fit in pairs], np.int32)


def _unpacked(arrays: Arrays, name: str) -> list[Any]:
    return list(json.loads(arrays[name].tobytes())) if name in arrays else []
