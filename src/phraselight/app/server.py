"""Listening on the loopback address."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from phraselight.app.guard import Guard
from phraselight.app.jobs import routing_notes
from phraselight.app.routes import Api, add_work, site
from phraselight.app.store import Store, check_size, store_folder
from phraselight.errors import InputError, PhraselightError, spell
from phraselight.files.atomic import scratch_folder


@dataclass(frozen=True)
class Running:
    address: str
    thread: threading.Thread


@contextmanager
def serving(file: Path | None = None, *, port: int = 0) -> Iterator[Running]:
    """Run the app until the block ends. Its address opens `file`."""
    store, token = Store(store_folder()), secrets.token_urlsafe(24)
    with _listener(port) as listener, scratch_folder() as results:
        store.sweep()
        opening = f"#{_copy_in(store, file)}" if file else ""
        port = listener.getsockname()[1]
        api = Api(store, results)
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
        with routing_notes():
            thread.start()
            try:
                yield Running(f"http://127.0.0.1:{port}/{token}/{opening}", thread)
            finally:
                server.should_exit = server.force_exit = True
                api.jobs.stop()
                thread.join()


def _copy_in(store: Store, file: Path) -> str:
    if not file.is_file():
        fault = "is a folder" if file.is_dir() else "is not a file that exists"
        raise InputError(f"{file} {fault}. Name a file, or none to choose one on the page.")
    name = file.name.encode(errors="replace").decode()
    check_size(name, file.stat().st_size)
    with file.open("rb") as original:
        return add_work(store, name, iter(lambda: original.read(1 << 20), b""))


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise PhraselightError(
            f"port {port} is in use, or not allowed. Give another with {spell('port')}, "
            "or 0 for a free one.",
            option="port",
        ) from error
    # Otherwise a reply's body waits 40 ms for the receipt of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
