"""Writes a store of the app in today's format: python -m tests.stored.make_app FOLDER

Run it once for each new format. A stored folder is never made again.
"""

import json
import os
import sys

from tests.app.conftest import App

OFFER = (
    "1\n00:00:01,000 --> 00:00:04,000\nOur spring sale ends on Friday, and the sale is online.\n"
)
SAID = "We bake fresh bread daily.".split()
TALK = {
    "segments": [
        {
            "text": " ".join(SAID),
            "words": [{"word": f" {w}", "start": n, "end": n + 1} for n, w in enumerate(SAID)],
        }
    ]
}


def main(folder):
    os.environ["PHRASELIGHT_WORK"] = folder
    app = App()

    def take(work, *steps):
        for type, fields in (("open", {}), *steps):
            assert "error" not in (reply := app.act(work, type, **fields)), reply

    take(
        app.add("offer.srt", OFFER),
        ("density", {"value": 0.3}),
        ("reset", {}),
        ("model", {"style": None}),
        ("density", {"value": 0}),
        ("rule", {"word": "online", "rule": "always"}),
        ("rule", {"word": "ends", "rule": "never"}),
        ("restyle", {"look": {"style": "italic"}}),
        ("stress", {"words": [1], "stressed": True}),
        ("stress", {"words": [5], "stressed": True}),
        ("undo", {}),
    )
    take(
        app.add("talk.json", json.dumps(TALK)),
        ("density", {"value": 0}),
        ("retype", {"passage": 0, "text": "We bake rye bread daily."}),
        ("stress", {"words": [2], "stressed": True}),
        ("restyle", {"look": {"preset": "boxed"}}),
    )
    things = app.add("things.txt", "apple\npear\nOslo\nRome\nhammer\nsaw\n", "groups")
    hammer = app.act(things, "open")["content"]["phrases"].index("hammer")
    take(
        things,
        ("code", {"names": ["fruits", "cities", "tools"], "other": False}),
        ("move", {"phrases": [hammer], "to": "Odd"}),
        ("rename", {"group": "fruits", "name": "Mine"}),
        ("merge", {"group": "cities", "into": "Mine"}),
    )
    app.stop()


if __name__ == "__main__":
    main(sys.argv[1])
