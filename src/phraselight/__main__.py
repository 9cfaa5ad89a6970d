"""The `phraselight` command's entry point."""

import os
import signal


def main() -> None:
    # Until the command takes over the signals, there is nothing to clean up after Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from phraselight.cli import main as command

    command.main()


if __name__ == "__main__":
    main()
