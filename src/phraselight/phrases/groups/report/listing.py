"""Groups as the page takes them: a list for each fact about the phrases."""

from collections.abc import Sequence
from typing import Any

from phraselight.phrases.groups.members import Member, Summary

DOUBTFUL = 0.2
"""A phrase whose fit is under this is worth a look."""


def in_page_order(members: Sequence[Member]) -> list[Member]:
    """No edit changes this order, so the page can know a phrase by its index."""
    return sorted(members, key=lambda member: member.phrase)


def phrase_facts(members: Sequence[Member], weight_name: str = "Weight") -> dict[str, Any]:
    is_weighted = any(member.weight is not None for member in members)
    return {
        "phrases": [member.phrase for member in members],
        "rows": [member.size for member in members],
        "weights": [member.weight or 0 for member in members] if is_weighted else None,
        "weightName": weight_name,
        "doubtful": DOUBTFUL,
    }


def group_facts(members: Sequence[Member], groups: Sequence[Summary]) -> dict[str, Any]:
    """What an edit may change. A phrase with no next-best group has -1."""
    parents = [group.parent_name for group in groups]
    return {
        "names": _distinct([group.name for group in groups]),
        "parents": parents if any(parents) else None,
        "labels": [member.group for member in members],
        "fits": [member.fit for member in members],
        "seconds": [-1 if m.next_group is None else m.next_group for m in members],
    }


def _distinct(names: Sequence[str]) -> list[str]:
    """The page knows a group by its name, and a saved folder may give two groups the same."""
    firsts = {name: label for label, name in reversed(list(enumerate(names)))}
    return [
        name if firsts[name] == label else f"{name} ({label})" for label, name in enumerate(names)
    ]
