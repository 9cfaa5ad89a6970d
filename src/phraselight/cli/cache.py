"""`phraselight cache`"""

import shutil
from pathlib import Path

import typer

from phraselight.cli.terminal import say

cache = typer.Typer(
    help="Show or clear the cache of pictures, vectors and transcripts.",
    invoke_without_command=True,
)


def _contents() -> dict[str, list[Path]]:
    """Only what Phraselight puts there: PHRASELIGHT_CACHE may name a folder with other files."""
    from phraselight.pictures.store import cached_folders
    from phraselight.runtime.cache import cache_folder, shelf_files

    return {
        "pictures": cached_folders(),
        "vectors": shelf_files("vectors"),
        "transcripts": [*shelf_files("transcripts"), *cache_folder().glob("arrays.sqlite")],
    }


def _size(paths: list[Path]) -> str:
    files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
    return f"{sum(file.stat().st_size for file in files) / 1e6:,.1f} MB"


@cache.callback()
def _default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        info()


@cache.command()
def info() -> None:
    """Show where the cache is, and its size."""
    from phraselight.runtime.cache import cache_folder

    typer.echo(f"folder:      {cache_folder()}")
    for name, paths in _contents().items():
        typer.echo(f"{name + ':':<12} {_size(paths)}")


@cache.command()
def clear() -> None:
    """Delete the cached pictures, vectors and transcripts. Downloaded models and data stay."""
    paths = [path for paths in _contents().values() for path in paths]
    size = _size(paths)
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    say(f"Cleared {size}.")
