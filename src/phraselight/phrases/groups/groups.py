"""What grouping returns."""

import html
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from phraselight.errors import UsageError, whole_number
from phraselight.files.replacing import forced
from phraselight.phrases.clustering.strays import OTHER
from phraselight.phrases.groups import assigning, editing, saving
from phraselight.phrases.groups.inputs import given_vectors, total_weights
from phraselight.phrases.groups.members import Heading, Member, Members, Summary
from phraselight.phrases.groups.model import Model
from phraselight.phrases.groups.sorting import Target
from phraselight.phrases.items import PictureName, collect
from phraselight.phrases.naming.names import distinct
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class Groups:
    """Named groups, and the group of each phrase. Made by `group`, or by `Groups.load`.

    A method takes a group by its index or its name. One that edits returns new `Groups`.
    """

    labels: tuple[int | None, ...]
    """Each phrase's group, as an index into `names`. A blank phrase has None."""
    names: tuple[str, ...]
    fits: tuple[float | None, ...] = field(repr=False)
    """How clearly each phrase belongs to its group: near 0 is doubtful, near 1 is sure."""
    examples: tuple[tuple[str, ...], ...] = field(repr=False)
    """A few typical phrases of each group."""
    _headings: tuple[Heading, ...] = field(repr=False)
    _members: Members = field(repr=False, compare=False)
    _model: Model = field(repr=False, compare=False)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many of `labels` each group has."""
        counts = Counter(self.labels)
        return tuple(counts[label] for label in range(len(self.names)))

    @property
    def other(self) -> int | None:
        """The group of what suits no other, if there is one. It is the last."""
        return editing.other_label(self._headings)

    @property
    def parent_names(self) -> tuple[str, ...]:
        """Empty unless there are two levels."""
        return tuple(dict.fromkeys(heading.parent for heading in self._headings if heading.parent))

    @property
    def parents(self) -> tuple[int, ...]:
        """Each group's parent, as an index into `parent_names`."""
        numbers = {name: number for number, name in enumerate(self.parent_names)}
        return tuple(numbers[heading.parent] for heading in self._headings if heading.parent)

    def summary(self) -> list[Summary]:
        """A row for each group, with examples from this list. `pandas.DataFrame` takes it."""
        members, sizes, count = self._members, self.sizes, len(self.names)
        examples, total = members.examples(count, members.items.sizes > 0), sum(sizes) or 1
        weights: Sequence[float | None] = [None] * count
        if members.weights is not None:
            weights = np.bincount(members.labels, members.weights, count).tolist()
        parents = self.parents or [None] * count
        return [
            Summary(
                group=n,
                name=self.names[n],
                size=sizes[n],
                share=sizes[n] / total,
                weight=weights[n],
                examples=examples[n] or self.examples[n],
                parent=parents[n],
                parent_name=self._headings[n].parent or None,
            )
            for n in range(count)
        ]

    def members(self, group: int | str | None = None) -> list[Member]:
        """The distinct phrases of this list, or of one group, the most doubtful first."""
        return self._with_rows().listed(None if group is None else self._label(group))

    def assign(
        self,
        phrases: Iterable[str],
        *,
        other: bool | None = None,
        weights: Iterable[float] | None = None,
        vectors: ArrayLike | None = None,
        contexts: Iterable[str] | None = None,
        pictures: Iterable[PictureName] | None = None,
        device: str | None = None,
        batch_size: int | None = None,
        ray: str | bool = False,
    ) -> "Groups":
        """The same groups, with the labels and fits of `phrases`. The groups do not move.

        With `other`, new phrases that suit no group go to a last one. That is the default if the
        groups have such a one. `weights` are only added up, for `summary`.
        """
        workers, model = Workers(device=device, ray=ray, batch_size=batch_size), self._model
        if model.takes_vectors != (vectors is not None):
            raise UsageError(
                "these groups were made from your own vectors, so give vectors for the new phrases."
                if model.takes_vectors
                else "these groups were not made from your own vectors, so leave those out."
            )
        model.embedder.check(pictures=pictures is not None, contexts=contexts is not None)
        items = collect(phrases, contexts=contexts, pictures=pictures, caseless=model.is_preset)
        headings, examples = self._current_headings(), self.examples
        if other and self.other is None:
            name = next(distinct([[OTHER]], self.names))
            headings.append(Heading(name, name if self.parents else "", "other"))
            examples += ((),)
        label = editing.other_label(headings)
        members, model = assigning.assign(
            self._members,
            model,
            items,
            total_weights(weights, items),
            given_vectors(vectors, items),
            other=label,
            collects=label is not None and (other is None or bool(other)),
            workers=workers,
        )
        return self._of(headings, members, model, examples)

    def rename(self, group: int | str, name: str) -> "Groups":
        label, headings = self._label(group), self._current_headings()
        headings[label] = headings[label].renamed(self._free(name, [label]))
        return replace(self, names=tuple(h.name for h in headings), _headings=tuple(headings))

    def move(self, phrases: str | Iterable[str], to: int | str) -> "Groups":
        """Put phrases into a group. A name that no group has makes one; an emptied group goes."""
        members, rows = self._with_rows(), set()
        for phrase in [phrases] if isinstance(phrases, str) else phrases:
            if not (found := isinstance(phrase, str) and members.items.find(phrase)):
                raise UsageError(f"{phrase!r} is in no group. Put it in one with assign first.")
            rows.update(found)
        target = (
            self._free(to) if isinstance(to, str) and self._named(to) is None else self._label(to)
        )
        if not rows:
            return self
        indices = np.array(sorted(rows))
        return self._edited(editing.move(self._current_headings(), members, indices, target))

    def merge(self, *groups: int | str, name: str | None = None) -> "Groups":
        """Put two or more groups into the first of them, which keeps its name or takes `name`."""
        labels = list(dict.fromkeys(map(self._label, groups)))
        if len(labels) < 2:
            raise UsageError("merge needs two or more different groups, as in merge(0, 3).")
        headings, first = self._current_headings(), labels[0]
        if name is not None:
            headings[first] = headings[first].renamed(self._free(name, labels))
        return self._edited(editing.merge(headings, self._with_rows(), labels))

    def split(self, group: int | str, k: int | None = 2) -> "Groups":
        """Part a group into `k`, or with None into as many as it clearly has. New ones go last."""
        k = None if k is None else whole_number("k", k, least=2)
        headings, members = self._current_headings(), self._with_rows()
        return self._edited(editing.split(headings, members, self._model, self._label(group), k))

    def regroup(self, *, k: int | None = None, detail: str | None = None) -> "Groups":
        """Find coarser or finer groups in the same phrases. Moves and given names carry over."""
        model, members = replace(self._model, threshold=None, rule=None), self._with_rows()
        target = Target.of(k, detail)
        return self._of(*editing.regroup(self._current_headings(), members, model, target), model)

    def report(
        self, path: str | os.PathLike[str], *, title: str = "Groups of phrases", force: bool = False
    ) -> None:
        """Write a page that shows the groups: one HTML file that works offline."""
        from phraselight.phrases.groups.report import write_report

        with forced(force):
            write_report(Path(path), title, self.members(), self.summary())

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the groups to a folder. To rename one, edit its name in groups.json there."""
        saved = (self.labels, self.fits, self.examples, self._current_headings())
        with forced(force):
            saving.save(Path(folder), saving.Saved(*saved, self._members, self._model))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "Groups":
        """Open what `save` wrote."""
        labels, fits, examples, headings, members, model = saving.load(Path(folder))
        names = tuple(heading.name for heading in headings)
        return cls(labels, names, fits, examples, tuple(headings), members, model)

    @classmethod
    def _of(
        cls,
        headings: Sequence[Heading],
        members: Members,
        model: Model,
        examples: tuple[tuple[str, ...], ...] | None = None,
    ) -> "Groups":
        rows, names = members.items.for_rows, tuple(heading.name for heading in headings)
        labels, fits = rows(members.labels.tolist()), rows(members.fits)
        examples = examples or members.examples(len(names))
        return cls(labels, names, fits, examples, tuple(headings), members, model)

    def _edited(self, edited: editing.Edited) -> "Groups":
        return self._of(*edited, replace(self._model, rule=None))

    def _current_headings(self) -> list[Heading]:
        return [old._replace(name=new) for old, new in zip(self._headings, self.names, strict=True)]

    def _with_rows(self) -> Members:
        if len(self._members.items.rows) != len(self.labels):
            raise UsageError(
                "these groups were saved by release 0.1, which did not record each row's phrase. "
                "First put the list into them, with assign."
            )
        return self._members

    def _named(self, name: str) -> int | None:
        folded = [known.casefold() for known in self.names]
        wanted = " ".join(name.split()).casefold()
        if name in self.names:
            return self.names.index(name)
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
        if not isinstance(name, str) or not name.strip():
            raise UsageError(f"a group's name must be some text, not {name!r}.")
        if self._named(name) not in (None, *owners):
            raise UsageError(
                f'there is already a group "{name}". Merge the two, or choose another.'
            )
        return " ".join(name.encode(errors="replace").decode().split())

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
