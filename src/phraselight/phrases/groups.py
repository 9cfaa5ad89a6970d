"""What grouping returns."""

import html
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from phraselight.phrases import saving
from phraselight.phrases.items import Items, PictureName, collect
from phraselight.phrases.sorter import Sorter
from phraselight.runtime.workers import Workers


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
    _sorter: Sorter = field(repr=False, compare=False)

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
        self._sorter.describer.check(pictures=pictures is not None, contexts=contexts is not None)
        return self._assign(collect(phrases, contexts=contexts, pictures=pictures), workers)

    def _assign(self, items: Items, workers: Workers) -> "Groups":
        labels, fits = self._sorter.place(items, workers)
        return replace(
            self,
            labels=items.for_rows(labels.tolist()),
            fits=items.for_rows([round(fit, 3) for fit in fits.tolist()]),
        )

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the groups to a folder. To rename one, edit its name in groups.json there."""
        stored = saving.Stored(self.labels, self.names, self.fits, self.examples, self._sorter)
        saving.save(stored, self.sizes, Path(folder))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "Groups":
        """Open what `save` wrote."""
        return cls(*saving.load(Path(folder)))

    def _repr_html_(self) -> str:
        left = '<td style="text-align:left">'
        rows = "".join(
            f"<tr><td>{label}</td>{left}<b>{html.escape(name)}</b></td><td>{size:,}</td>"
            f"{left}{html.escape(', '.join(examples))}</td></tr>"
            for label, (name, size, examples) in enumerate(
                zip(self.names, self.sizes, self.examples, strict=True)
            )
        )
        head = "".join(f"<th>{title}</th>" for title in ("group", "name", "size", "examples"))
        # The classes keep a notebook from reading "$5 to $9" as maths.
        return f'<table class="tex2jax_ignore mathjax_ignore"><tr>{head}</tr>{rows}</table>'
