"""Random sequences of edits, options, undo, reload and restart, sent through the server.

Each kind of work has a `User`, who knows what they have corrected and checks that it holds.
"""

import random
from abc import ABC, abstractmethod
from copy import deepcopy


class User(ABC):
    """`corrections` is plain data: the driver copies it at each edit, and restores it on undo."""

    corrections: object

    @abstractmethod
    def begin(self, app):
        """Add a file and take it to its first draft. Returns the work's id."""

    @abstractmethod
    def edit(self, rng, view):
        """Choose an action, such as {"type": "configure", ...}, and note it in `corrections`."""

    @abstractmethod
    def check(self, view, before, action):
        """Assert that every correction holds. `action` led here from the view `before`."""

    @abstractmethod
    def check_downloads(self, fetch, view):
        """Assert that the downloads equal the view. `fetch(what, format)` gives one's bytes."""


def _shown(view):
    return {key: view[key] for key in ("content", "state", "setup")}


def drive(app, user, seed, length=25):
    rng, work = random.Random(seed), user.begin(app)

    def send(action):
        view = app.act(work, **action)
        assert "state" in view, (seed, action, view)
        return view

    def check_downloads():
        user.check_downloads(lambda what, format: app.fetch(work, what=what, format=format), view)

    view = send({"type": "open"})
    history, position = [(view, deepcopy(user.corrections))], 0
    for _ in range(length):
        (move,) = rng.choices(("edit", "undo", "redo", "reload", "restart"), (14, 3, 2, 1, 1))
        if move == "edit":
            action = user.edit(rng, view)
            before, view = view, send(action)
            user.check(view, before, action)
            position += 1
            history[position:] = [(view, deepcopy(user.corrections))]
            continue
        if move == "restart":
            check_downloads()
            app.start()
        position = max(0, min(len(history) - 1, position + {"undo": -1, "redo": 1}.get(move, 0)))
        if move != "undo" or history[position][0] is not view:
            view = send({"type": move if move in ("undo", "redo") else "open"})
        assert _shown(view) == _shown(history[position][0]), (seed, move)
        view, user.corrections = history[position][0], deepcopy(history[position][1])
    check_downloads()
