"""Every run of Typst. Text reaches its templates as JSON, and so is never read as markup."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

import typst

from phraselight.errors import InputError
from phraselight.files.atomic import scratch_folder

TypstFormat = Literal["png", "svg", "pdf"]

_HERE = Path(__file__).parent


def measure(runs: list[dict[str, Any]], fonts: typst.Fonts) -> list[list[float]]:
    """The width of each run, and how far its ink rises and falls from the baseline."""
    with _failures():
        found = typst.query(
            _template("measure"),
            "<sizes>",
            field="value",
            one=True,
            font_paths=fonts,
            sys_inputs={"data": json.dumps(runs)},
        )
    # Typst frees what it remembers of old work when it compiles, and never when it is queried.
    typst.compile(b"", font_paths=fonts, format="svg")
    return list(json.loads(found))


def draw(document: dict[str, Any], kind: TypstFormat, fonts: typst.Fonts, folder: Path) -> bytes:
    """A PNG or an SVG of one page, or a PDF of any number. Typst can read only `folder`."""
    with _failures():
        drawn: bytes | list[bytes] = typst.compile(
            _template("draw"),
            root=folder,  # type: ignore[type-var]
            font_paths=fonts,
            format=kind,
            ppi=72,
            sys_inputs={"data": json.dumps(document)},
        )
    return drawn[0] if isinstance(drawn, list) else drawn


def can_draw(svg: bytes) -> bool:
    with scratch_folder() as folder, suppress(typst.TypstError):
        (folder / "logo.svg").write_bytes(svg)
        typst.compile(  # type: ignore[call-overload]
            b'#image("logo.svg", width: 1cm, height: 1cm)',
            root=folder,
            font_paths=typst.Fonts(False, False),
            format="pdf",
        )
        return True
    return False


@cache
def _template(name: str) -> bytes:
    return b"\n".join((_HERE / f"{part}.typ").read_bytes() for part in ("run", name))


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        raise InputError(
            f"the card cannot be drawn: {error.message}. Try another font or logo."
        ) from error
