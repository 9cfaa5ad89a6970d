"""`phraselight app`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from phraselight.cli.terminal import say


def app(
    file: Annotated[Path | None, Argument(help="A file to open at once.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Review and correct a draft in your browser."""
    import threading
    import webbrowser

    from phraselight.app.server import serving

    with suppress(KeyboardInterrupt), serving(file, port=port) as running:
        say("Phraselight is at this address. Ctrl-C stops it, and your corrections are kept.")
        typer.echo(running.address)
        if not no_browser:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(running.address,), daemon=True).start()
        # On Windows, a wait without an end does not notice Ctrl-C.
        while running.thread.is_alive():
            running.thread.join(0.5)
