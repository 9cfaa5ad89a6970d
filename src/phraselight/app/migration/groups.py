"""Format 1 grouped a sheet's hidden rows and further header rows too."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from phraselight import Groups
from phraselight.errors import PhraselightError
from phraselight.files.tables import Table, read_table
from phraselight.phrases.groups.headings import with_names, with_parents
from phraselight.phrases.groups.members import Role


def upgraded(record: dict[str, Any], folder: Path) -> list[dict[str, Any]]:
    """The steps. If rows are now left out, each becomes the groups as they stood, less those."""
    steps: list[dict[str, Any]] = record.get("steps", [])
    tables: dict[str, Table] = {}
    for number, step in enumerate(steps):
        try:
            if step["type"] == "grouped":
                setup, groups = step["setup"], Groups.load(folder / step["folder"])
                setup["weight"] = setup.get("weight") or ""
                if str(setup) not in tables:
                    tables[str(setup)] = _table(folder / record["source"], setup)
                table = tables[str(setup)]
            if len(table) == len(groups.labels):
                continue
            groups, name = _after(groups, step), hashlib.sha256(b"%d" % number).hexdigest()[:12]
            _visible(groups, table, setup).save(folder / name, force=True)
        except PhraselightError:
            # The editor names the fault if the user comes to this step.
            return steps
        steps[number] = {"type": "grouped", "setup": setup, "folder": name}
    return steps


def _table(source: Path, setup: dict[str, Any]) -> Table:
    wanted = [name for name in (setup.get("column"), setup["weight"]) if name]
    options = {name: setup.get(name) for name in ("header", "encoding", "sheet")}
    return read_table(source, wanted=wanted, **options)


def _after(groups: Groups, step: dict[str, Any]) -> Groups:
    match step["type"]:
        case "move":
            return groups.move(step["phrases"], step["to"])
        case "rename":
            return groups.rename(step["group"], step["name"])
        case "merge":
            return groups.merge(step["into"], step["group"])
    return groups


def _visible(groups: Groups, table: Table, setup: dict[str, Any]) -> Groups:
    """The groups of the table's rows, with no trace of the others in a phrase, name or word."""
    weights = table.numbers(setup["weight"], lenient=True) if setup["weight"] else None
    state = groups.assign(table.texts(setup.get("column")), weights=weights)._state
    items, model = state.members.items, state.model
    listed = {member.phrase for member in groups.members()}
    gone = np.array([phrase in listed for phrase in items.spellings]) & (items.sizes == 0)
    gone &= state.members.roles != Role.CODE
    touched = set(state.groups[gone].tolist()) & {*state.ids[: state.other]}
    touched -= state.corrections.names.keys()
    state = state.take(~gone)
    text = " ".join(state.members.items.phrases).casefold()
    words = [word for word in model.preprocessor.words if word in text]
    state = replace(
        state,
        model=replace(model, preprocessor=replace(model.preprocessor, words=words)),
        corrections=state.corrections.without(sorted(touched - {*state.groups.tolist()})),
    )
    found = (n for n in touched if state.headings[n].origin == "found")
    state = with_names(state.with_headings({n: state.headings[n]._replace(name="") for n in found}))
    return Groups._of(with_parents(state) if state.parents else state)
