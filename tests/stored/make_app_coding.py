"""Writes the app's coding work in today's format: python -m tests.stored.make_app_coding FOLDER

Run it once for each new format. A stored folder is never made again.
"""

import os
import sys

from tests.app.conftest import App

STEPS = [
    {"type": "configure", "setup": {"names": ["Food", "Staff", "Parking", "Noise"]}},
    {"type": "add", "name": "Lifts"},
    {"type": "correct", "row": 2, "codes": ["Lifts", "Noise"], "drawn": True},
    {"type": "correct", "row": 1, "codes": ["Parking"]},
    {"type": "learn"},
    {"type": "rename", "code": "Lifts", "name": "Access"},
    {"type": "merge", "code": "Parking", "into": "Access"},
    {"type": "remove", "code": "Noise"},
    {"type": "undo"},
]


def main(folder):
    os.environ["PHRASELIGHT_WORK"] = folder
    app = App()
    work = app.add("answers.txt", "Cold soup\nNo spaces\nThe lift squeaks\nRude nurse\n", "coding")
    for step in STEPS:
        assert "state" in app.act(work, **step), step
    app.stop()


if __name__ == "__main__":
    main(sys.argv[1])
