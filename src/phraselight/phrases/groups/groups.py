"""What grouping returns."""

import html
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from phraselight.errors import UsageError, spell, whole_number
from phraselight.files.archives import unpacked
from phraselight.files.replacing import forced
from phraselight.options import with_keywords
from phraselight.phrases.clustering.codebook import Into
from phraselight.phrases.clustering.neighbours import Indices, Mask
from phraselight.phrases.groups import assigning, editing, regrouping, saving, summary
from phraselight.phrases.groups.drafting import Target
from phraselight.phrases.groups.inputs import listed
from phraselight.phrases.groups.options import AssignOptions, GroupOptions
from phraselight.phrases.groups.state import Examples, State
from phraselight.phrases.groups.summary import Member, Summary
from phraselight.phrases.items import PictureName, collect, tidy


@dataclass(frozen=True)
class Groups:
    """Named groups, and the group of each phrase. Made by `group`, or by `Groups.load`.

    A method takes a group by its index or its name. One that edits returns new `Groups`. An edit
    changes only what it names, and lasts through `regroup`, `assign` and `save`.
    """

    labels: tuple[int | None, ...]
    """Each phrase's group, as an index into `names`. A blank phrase has None."""
    names: tuple[str, ...]
    fits: tuple[float | None, ...] = field(repr=False)
    """How clearly each phrase belongs to its group: near 0 is doubtful, near 1 is sure."""
    examples: Examples = field(repr=False)
    """A few typical phrases of each group."""
    _state: State = field(repr=False, compare=False)
    _loaded: tuple[bytes, ...] = field(default=(), repr=False, compare=False)
    """The digests of the files that these groups came from, which saving them may replace."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many of `labels` each group has."""
        sizes = np.bincount(self._state.labels, self._state.members.items.sizes, len(self.names))
        return tuple(map(int, sizes))

    @property
    def other(self) -> int | None:
        """The group of what suits no other, if there is one. It is the last."""
        return self._state.other

    @property
    def parent_names(self) -> tuple[str, ...]:
        """Empty unless there are two levels."""
        return tuple(dict.fromkeys(self._state.parents))

    @property
    def parents(self) -> tuple[int, ...]:
        """Each group's parent, as an index into `parent_names`."""
        return tuple(map(self.parent_names.index, self._state.parents))

    @property
    def segments(self) -> tuple[str, ...]:
        """The different values that were given as `segment`."""
        segments = self._state.members.segments
        return segments.names if segments else ()

    def summary(self, segment: object = None) -> list[Summary]:
        """A row for each group, in the list or in one segment. `pandas.DataFrame` takes it."""
        state = self._state
        rows = summary.summarise(state, summary.whole_groups(state), self._rows_of(segment))
        if segment is not None:
            return rows
        pairs = zip(rows, self.examples, strict=True)
        return [
            row if row.size and state.members.has_rows else row._replace(examples=examples)
            for row, examples in pairs
        ]

    def new_topics(self) -> list[Summary]:
        """After `assign`, a row for each topic that several phrases in "other" share."""
        return summary.summarise(self._state, summary.new_topics(self._state))

    def members(self, group: int | str | None = None) -> list[Member]:
        """The distinct phrases of this list, or of one group, the most doubtful first."""
        label = None if group is None else self._label(group)
        return summary.listed_members(self._with_rows(), label)

    @with_keywords(AssignOptions)
    def assign(
        self,
        phrases: Iterable[str],
        *,
        weights: Iterable[float] | None = None,
        segment: Iterable[object] | None = None,
        vectors: ArrayLike | None = None,
        contexts: Iterable[str] | None = None,
        pictures: Iterable[PictureName] | None = None,
        **keywords: Any,
    ) -> "Groups":
        """The same groups, with the labels and fits of `phrases`. The groups do not move.

        With `other`, new phrases that suit no group go to a last one. That is the default if the
        groups have such a one. `weights` and `segment` are only counted, for `summary`.
        """
        options = AssignOptions(**keywords)
        model = replace(self._state.model, workers=options.workers)
        if model.takes_vectors != (vectors is not None):
            raise UsageError(
                "these groups were made from your own vectors, so give vectors for the new phrases."
                if model.takes_vectors
                else "these groups were not made from your own vectors, so leave those out."
            )
        model.embedder.check(pictures=pictures is not None, contexts=contexts is not None)
        items = collect(phrases, contexts=contexts, pictures=pictures, caseless=model.caseless)
        members = listed(items, weights, segment, vectors)
        state = assigning.assign(replace(self._state, model=model), members, other=options.other)
        return self._of(state, self._loaded, (*self.examples, ())[: len(state.ids)])

    def rename(self, group: int | str, name: str) -> "Groups":
        label = self._label(group)
        state = editing.rename(self._state, label, self._free(name, [label]))
        return replace(self, names=state.names, _state=state)

    def move(self, phrases: str | Iterable[str], to: int | str) -> "Groups":
        """Put phrases into a group. A name that no group has makes one; an emptied group goes."""
        rows, is_new = self._items_of(phrases), isinstance(to, str) and self._named(to) is None
        target = self._free(str(to)) if is_new else self._label(to)
        return self._after(editing.move(self._state, rows, target)) if len(rows) else self

    def keep(self, phrases: str | Iterable[str]) -> "Groups":
        """Say that phrases are in the right groups. They stay there, and teach `regroup`."""
        return self._after(editing.keep(self._state, self._items_of(phrases)))

    def merge(self, *groups: int | str, name: str | None = None) -> "Groups":
        """Put two or more groups into the first of them, which keeps its name or takes `name`."""
        labels = list(dict.fromkeys(map(self._label, groups)))
        if len(labels) < 2:
            raise UsageError("merge needs two or more different groups, as in merge(0, 3).")
        state = self._with_rows()
        if name is not None:
            state = editing.rename(state, labels[0], self._free(name, labels))
        return self._after(editing.merge(state, labels))

    def split(self, group: int | str, k: int | None = 2) -> "Groups":
        """Part a group into `k`, or with None into as many as it clearly has. New ones go last."""
        k = None if k is None else whole_number("k", k, least=2)
        return self._after(editing.split(self._with_rows(), self._label(group), k))

    def regroup(
        self,
        *,
        k: int | None = None,
        detail: str | None = None,
        into: Into | None = None,
        other: bool | None = None,
        levels: int | None = None,
    ) -> "Groups":
        """Sort the same phrases again, keeping every correction and learning from them.

        The options are `group`'s. Without `k`, `detail` or `into`, the groups stay, and phrases
        move between them as the corrections suggest. `other` and `levels` stay unless given.
        """
        other = self.other is not None if other is None else other
        if levels is None:
            levels = 2 if self.parents and into is None else 1
        options = GroupOptions(k=k, detail=detail, into=into, other=other, levels=levels)
        return self._after(regrouping.regroup(self._with_rows(), Target.of(options)))

    def report(
        self, path: str | os.PathLike[str], *, title: str = "Groups of phrases", force: bool = False
    ) -> None:
        """Write a page that shows the groups: one HTML file that works offline."""
        from phraselight.phrases.groups.report import write_report

        with forced(force):
            write_report(Path(path), title, self._with_rows())

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the groups to a folder. To rename one, edit its name in groups.json there."""
        with forced(force):
            saving.save(Path(folder), self._state, self.examples, self._loaded)

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "Groups":
        """Open what `save` wrote, or a zip file of it."""
        with unpacked(Path(folder)) as saved:
            return cls._of(*saving.load(saved))

    @classmethod
    def _of(
        cls, state: State, loaded: tuple[bytes, ...] = (), examples: Examples | None = None
    ) -> "Groups":
        rows = state.members.items.for_rows
        labels, fits = rows(state.labels.tolist()), rows(state.fits)
        return cls(labels, state.names, fits, examples or state.examples(), state, loaded)

    def _after(self, state: State) -> "Groups":
        return self._of(state, self._loaded)

    def _with_rows(self) -> State:
        if not self._state.members.has_rows:
            raise UsageError(
                "these groups were saved in a format that did not record each row's phrase. "
                "First put the list into them, with assign."
            )
        return self._state

    def _rows_of(self, segment: object) -> Mask | None:
        segments = self._state.members.segments
        if segment is not None and not segments:
            message = f"these groups have no segments. Give each row's with {spell('segment')}."
            raise UsageError(message, option="segment")
        return segments.mask(segment) if segments and segment is not None else None

    def _items_of(self, phrases: str | Iterable[str]) -> Indices:
        items, found = self._with_rows().members.items, set()
        for phrase in [phrases] if isinstance(phrases, str) else phrases:
            if not (own := isinstance(phrase, str) and items.find(phrase)):
                raise UsageError(f"{phrase!r} is in no group. Put it in one with assign first.")
            found.update(own)
        return np.array(sorted(found), np.intp)

    def _named(self, name: str) -> int | None:
        folded, wanted = [known.casefold() for known in self.names], tidy(name).casefold()
        return folded.index(wanted) if wanted in folded else None

    def _label(self, group: int | str) -> int:
        label = self._named(group) if isinstance(group, str) else group
        if (
            isinstance(label, bool)
            or not isinstance(label, Integral | int)
            or not 0 <= int(label) < len(self.names)
        ):
            shown = ", ".join(self.names[:20]) + ", …" * (len(self.names) > 20)
            raise UsageError(
                f"there is no group {group!r}. Give a number from 0 to {len(self.names) - 1}, "
                f"or one of: {shown}."
            )
        return int(label)

    def _free(self, name: str, owners: Sequence[int] = ()) -> str:
        if not isinstance(name, str) or not tidy(name):
            raise UsageError(f"a group's name must be some text, not {name!r}.")
        if self._named(name) not in (None, *owners):
            raise UsageError(
                f'there is already a group "{name}". Merge the two, or choose another.'
            )
        return tidy(name)

    def _repr_html_(self) -> str:
        left = '<td style="text-align:left">'
        rows = "".join(
            f"<tr><td>{row.group}</td>{left}<b>{html.escape(row.name)}</b></td>"
            f"<td>{row.size:,}</td>{left}{html.escape(', '.join(row.examples))}</td></tr>"
            for row in self.summary()
        )
        head = "".join(f"<th>{title}</th>" for title in ("group", "name", "size", "examples"))
        # The classes keep a notebook from reading "$5 to $9" as maths.
        return f'<table class="tex2jax_ignore mathjax_ignore"><tr>{head}</tr>{rows}</table>'
