"""Writes a store of the app in today's format: python -m tests.stored.make_app FOLDER

Run it once for each new format. A stored folder is never made again. `make_app_coding` has the
work on codes.
"""

import os
import sys

from tests.app.captions import cues_of
from tests.app.conftest import App

OFFER = "Our spring sale ends on Friday, and the sale is online.\n"
TALK = "".join(
    f"{n}\n00:00:0{2 * n},000 --> 00:00:0{2 * n + 1},900\n{text}\n\n"
    for n, text in enumerate(["We bake fresh bred", "every day.", "Um.", "Come in and see."], 1)
)


def main(folder):
    os.environ["PHRASELIGHT_WORK"] = folder
    app = App()

    def take(work, *steps):
        for type, fields in (("open", {}), *steps):
            reply = app.act(work, type, **fields)
            assert "error" not in reply, reply
        return reply

    settings = [
        ("density", {"value": 0.3}),
        ("reset", {}),
        ("model", {"style": None}),
        ("density", {"value": 0}),
    ]
    take(
        app.add("offer.txt", OFFER),
        *settings,
        ("rule", {"word": "online", "rule": "always"}),
        ("restyle", {"look": {"style": "italic"}}),
        ("stress", {"words": [1], "stressed": True}),
    )

    talk = app.add("talk.srt", TALK, "captions")
    first, _, third, last = cues_of(take(talk, *settings))
    retyped = take(talk, ("retype", {"cue": first.id, "text": "We bake dark rye bred"}))
    take(
        talk,
        ("pin", {"cue": first.id, "words": [cues_of(retyped)[0].words[3].id], "stressed": True}),
        ("replace", {"old": "bred", "new": "bread"}),
        ("join", {"cue": first.id}),
        ("delete", {"cue": third.id}),
        ("split", {"cue": last.id, "word": last.words[2].id}),
        ("retime", {"cue": last.id, "start": 7.5, "end": 8.5}),
        ("rule", {"word": "see", "rule": "always"}),
        ("rule", {"word": "day", "rule": None}),
        ("restyle", {"look": {"preset": "boxed", "words": 2}}),
    )

    things = app.add("things.txt", "apple\npear\nOslo\nRome\nhammer\nsaw\n", "groups")
    phrases = take(things)["content"]["phrases"]
    take(
        things,
        ("code", {"names": ["fruits", "cities", "tools"], "other": False}),
        ("move", {"phrases": [phrases.index("hammer")], "to": "Odd"}),
        ("keep", {"phrases": [phrases.index("saw")]}),
        ("rename", {"group": "fruits", "name": "Mine"}),
        ("merge", {"group": "cities", "into": "Mine"}),
    )
    app.stop()


if __name__ == "__main__":
    main(sys.argv[1])
