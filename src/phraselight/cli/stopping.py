"""Ctrl-C, a kill or a closed terminal ends a command at once, and leaves no unfinished file."""

import atexit
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import NoReturn

from phraselight.files.atomic import discard_drafts

GRACE = 1.0
"""The seconds that a command has to unwind."""

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_SHOW_CURSOR = b"\x1b[?25h"


@contextmanager
def stoppable() -> Iterator[None]:
    """Take over the process's signals, for good. Each unwinds the block, as Ctrl-C does."""
    received: list[int] = []

    def unwind(number: int, _: FrameType | None) -> None:
        received.append(number)
        # A second one would only break off the cleaning up.
        if len(received) == 1:
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    for number in _SIGNALS:
        # nohup, and a shell for its background jobs, ask for a signal to be ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)
    _start_watching()
    codes: list[int] = []
    # Registered first, it runs last, and spares the second or more that unloading torch takes.
    atexit.register(lambda: codes and _abandon(codes[0]))
    try:
        yield
    except BaseException as error:
        if not received:
            raise
        # A library that is interrupted while it loads may raise any error in its place.
        is_clean = isinstance(error, SystemExit) and not error.code
        codes.append(0 if is_clean else 128 + received[0])
        sys.exit(codes[0])


def _start_watching() -> None:
    """Python runs a handler only between native calls, and one of those can take minutes.

    It notes the signal on the wakeup socket at once, though, where a thread can see it.
    """
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
    if hasattr(os, "register_at_fork"):
        # A forked worker's signals are not ours.
        os.register_at_fork(after_in_child=lambda: signal.set_wakeup_fd(-1))

    def watch() -> None:
        with reader, writer:
            while (number := reader.recv(1)[0]) not in _SIGNALS:
                pass
            time.sleep(GRACE)
            _abandon(128 + number)

    threading.Thread(target=watch, name="stopping", daemon=True).start()


def _abandon(code: int) -> NoReturn:
    discard_drafts()
    with suppress(OSError):
        # A progress bar hides it.
        if os.isatty(2):
            os.write(2, _SHOW_CURSOR)
    os._exit(code)
