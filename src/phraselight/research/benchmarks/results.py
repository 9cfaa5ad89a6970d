"""Benchmark results as tables: printed as Markdown, and saved as JSON."""

import json
import math
import platform
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from phraselight.files.replacing import write_bytes
from phraselight.research.results import Cell, Figure, ResultTable
from phraselight.runtime.threads import cores

FORMAT = 1

_LIBRARIES = ("numpy", "onnxruntime", "scikit-learn", "torch", "transformers")


def as_text(table: ResultTable) -> str:
    """The title, an aligned Markdown table and the notes, without a final line end."""
    lines = [[_shown(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [
        any(isinstance(row[column], int | float | Figure) for row in table.rows)
        for column in range(len(widths))
    ]
    layout = list(zip(widths, numeric, strict=True))
    lines.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in layout])
    body = []
    for line in lines:
        cells = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, (width, right) in zip(line, layout, strict=True)
        )
        body.append(f"| {' | '.join(cells)} |")
    return "\n\n".join(filter(None, [table.title, "\n".join(body), "\n".join(table.notes)]))


def write_results(path: Path, tables: Sequence[ResultTable]) -> None:
    """Save unrounded figures, with the releases and the hardware that gave them."""
    record = {
        "format": FORMAT,
        "version": version("phraselight"),
        "python": platform.python_version(),
        "libraries": _libraries(),
        "hardware": hardware(),
        "tables": [
            {
                "title": table.title,
                "columns": list(table.columns),
                "rows": [[_stored(cell) for cell in row] for row in table.rows],
                "notes": list(table.notes),
            }
            for table in tables
        ],
    }
    # NumPy's float32 is no Python float, so it reaches `default`.
    write_bytes(
        path, f"{json.dumps(record, indent=2, ensure_ascii=False, default=float)}\n".encode()
    )


def hardware() -> dict[str, str | int]:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).partition(":")[2].strip()
    system = f"{platform.system()} {platform.machine()}"
    return {"processor": processor, "cores": cores(), "system": system}


def _libraries() -> dict[str, str]:
    found = {}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


def _stored(cell: Cell) -> str | float | Mapping[str, float] | None:
    if isinstance(cell, Figure):
        return cell.value
    return cell if cell is None or isinstance(cell, str) or math.isfinite(cell) else None


def _shown(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return cell.text
    if _stored(cell) is None:
        return "-"
    if isinstance(cell, str):
        return " ".join(cell.split()).replace("|", "\\|")
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"
