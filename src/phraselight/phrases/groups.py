"""What grouping returns."""

import html
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from phraselight.errors import UsageError
from phraselight.phrases import saving
from phraselight.phrases.items import PictureName, collect
from phraselight.phrases.model import Members, Model
from phraselight.runtime.workers import Workers

_COLUMNS = ("group", "name", "size", "examples")


@dataclass(frozen=True)
class Groups:
    """Named groups, and the group of each phrase. Made by `group`, or by `Groups.load`."""

    labels: tuple[int | None, ...]
    """Each phrase's group, as an index into `names`. A blank phrase has None."""
    names: tuple[str, ...]
    fits: tuple[float | None, ...] = field(repr=False)
    """How clearly each phrase belongs to its group: near 0 is doubtful, near 1 is sure."""
    examples: tuple[tuple[str, ...], ...] = field(repr=False)
    """A few typical phrases of each group."""
    _model: Model = field(repr=False, compare=False)
    _members: Members = field(repr=False, compare=False)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many of `labels` each group has."""
        counts = Counter(self.labels)
        return tuple(counts[label] for label in range(len(self.names)))

    def assign(
        self,
        phrases: Iterable[str],
        *,
        contexts: Iterable[str] | None = None,
        pictures: Iterable[PictureName] | None = None,
        device: str | None = None,
        batch_size: int | None = None,
        ray: str | bool = False,
    ) -> "Groups":
        """The same groups, with the labels and fits of `phrases`. The groups do not move."""
        workers = Workers(device=device, ray=ray, batch_size=batch_size)
        self._model.describer.check(pictures=pictures is not None, contexts=contexts is not None)
        items = collect(phrases, contexts=contexts, pictures=pictures)
        members = self._members
        known = {item: index for index, item in enumerate(members.items)}
        labels, fits = members.labels.tolist(), list(members.fits)
        if new := [index for index, item in enumerate(items.distinct) if item not in known]:
            model = self._model
            new_labels, new_fits = model.place(model.describe(items.only(new), workers), workers)
            known |= {items.distinct[index]: len(labels) + n for n, index in enumerate(new)}
            labels, fits = labels + new_labels.tolist(), fits + new_fits
        places = [known[item] for item in items.distinct]
        return replace(
            self,
            labels=items.for_rows([labels[place] for place in places]),
            fits=items.for_rows([fits[place] for place in places]),
        )

    def report(self, path: str | os.PathLike[str], *, title: str = "Groups of phrases") -> None:
        """Write a page that shows the groups: one HTML file that works offline."""
        from phraselight.phrases.report import write_report

        members = self._members
        if members.points is None:
            raise UsageError("saved groups hold no vectors to draw. Group the list again.")
        write_report(
            Path(path),
            title=title,
            phrases=[item.phrase for item in members.items],
            labels=members.labels.tolist(),
            names=self.names,
            sizes=self.sizes,
            fits=members.fits,
            vectors=members.points,
            pictures=members.pictures,
        )

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the groups to a folder. To rename one, edit its name in groups.json there."""
        saving.save(Path(folder), self._rows(), self._model, self._members, self.labels, self.fits)

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "Groups":
        """Open what `save` wrote."""
        return cls(**saving.load(Path(folder)))

    def _rows(self) -> list[dict[str, Any]]:
        rows = zip(range(len(self.names)), self.names, self.sizes, self.examples, strict=True)
        return [dict(zip(_COLUMNS, row, strict=True)) for row in rows]

    def _repr_html_(self) -> str:
        left = '<td style="text-align:left">'
        rows = "".join(
            f"<tr><td>{label}</td>{left}<b>{html.escape(name)}</b></td><td>{size:,}</td>"
            f"{left}{html.escape(', '.join(examples))}</td></tr>"
            for label, name, size, examples in map(dict.values, self._rows())
        )
        head = "".join(f"<th>{title}</th>" for title in _COLUMNS)
        # The classes keep a notebook from reading "$5 to $9" as maths.
        return f'<table class="tex2jax_ignore mathjax_ignore"><tr>{head}</tr>{rows}</table>'
