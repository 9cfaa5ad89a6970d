"""Listening on the loopback address."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from phraselight.app.guard import Guard
from phraselight.app.jobs import routing_warnings
from phraselight.app.routes import Api, site
from phraselight.app.store import Store, store_folder
from phraselight.app.uploads import copy_in
from phraselight.errors import PhraselightError


@dataclass(frozen=True)
class Running:
    address: str
    thread: threading.Thread


@contextmanager
def serving(file: Path | None = None, *, port: int = 0) -> Iterator[Running]:
    """Run the app until the block ends. Its address opens `file`."""
    store, token = Store(store_folder()), secrets.token_urlsafe(24)
    with _listener(port) as listener, TemporaryDirectory(prefix="phraselight-") as results:
        opening = f"#{copy_in(store, file)}" if file else ""
        port = listener.getsockname()[1]
        api = Api(store, Path(results))
        config = uvicorn.Config(
            Guard(site(api, token), port, token),
            lifespan="off",
            ws="none",
            log_level="critical",
            log_config=None,
            proxy_headers=False,
            server_header=False,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        with routing_warnings():
            thread.start()
            try:
                yield Running(f"http://127.0.0.1:{port}/{token}/{opening}", thread)
            finally:
                server.should_exit = server.force_exit = True
                api.jobs.stop()
                thread.join()


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise PhraselightError(
            f"port {port} is in use, or not allowed. Give another with --port, or 0 for a free one."
        ) from error
    # Otherwise a reply's body waits 40 ms for the receipt of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
